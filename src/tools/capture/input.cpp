#include "tools/capture/input.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cstring>
#include <new>

#include "tools/capture/capture.hpp"
#include "tools/text/printable.hpp"

namespace tactus::capture {
namespace {

constexpr std::size_t kReadBytes = 64 << 10;

}  // namespace

/// What libarchive reads. zlib unpacks gzip, since only it verifies the checksum, and passes
/// anything else through.
struct Input::Source {
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file{nullptr, gzclose};
  std::array<char, kReadBytes> bytes;

  static la_ssize_t read(archive* reader, void* self, const void** block) {
    Source& source = *static_cast<Source*>(self);
    *block = source.bytes.data();
    const int size = gzread(source.file.get(), source.bytes.data(), kReadBytes);
    int status = Z_OK;
    gzerror(source.file.get(), &status);
    if (status == Z_OK) return size;
    archive_set_error(
        reader, EIO, "%s",
        status == Z_ERRNO ? std::strerror(errno) : "its gzip data is damaged or cut short");
    return ARCHIVE_FATAL;
  }
};

Input::Input(std::function<int()> open, std::uintmax_t size) : open_(std::move(open)), size_(size) {
  rewind();
}

void Input::rewind() {
  archive_.reset(archive_read_new(), archive_read_free);
  const int descriptor = open_();
  if (descriptor < 0) throw Unreadable(std::strerror(errno));
  source_ = std::make_shared<Source>();
  source_->file.reset(gzdopen(descriptor, "rb"));
  if (!archive_ || !source_->file) throw std::bad_alloc();
  // Not "all", with which a file's first bytes could start another program.
  for (const auto support : {archive_read_support_filter_zstd, archive_read_support_filter_xz,
                             archive_read_support_filter_bzip2, archive_read_support_format_zip,
                             archive_read_support_format_raw, archive_read_support_format_empty}) {
    support(archive_.get());
  }
  check(archive_read_open(archive_.get(), source_.get(), nullptr, Source::read, nullptr));
  ended_ = !next_file();
}

void Input::check(int status) const {
  if (status >= ARCHIVE_WARN) return;
  const char* detail = archive_error_string(archive_.get());
  throw Unreadable(fmt::format("cannot be read or unpacked: {}",
                               detail != nullptr ? printable(detail) : "it is damaged"));
}

bool Input::next_file() {
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return false;
    check(status);
    const char* name = archive_entry_pathname(entry);
    const bool finder_data = name != nullptr && std::string_view(name).starts_with("__MACOSX/");
    if (archive_entry_filetype(entry) == AE_IFREG && !finder_data) return true;
  }
}

std::string_view Input::next() {
  while (!ended_) {
    const void* bytes = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    const int status = archive_read_data_block(archive_.get(), &bytes, &size, &offset);
    check(status == ARCHIVE_WARN ? ARCHIVE_FAILED : status);  // A wrong checksum only warns.
    if (size > 0) return {static_cast<const char*>(bytes), size};
    ended_ = status == ARCHIVE_EOF;
    if (ended_ && next_file()) {
      throw Error("is a spreadsheet or an archive of several files; save it as CSV, or unpack it");
    }
  }
  return {};
}

double Input::whole_over_read() const {
  const auto read = gzoffset(source_->file.get());
  if (ended_ || size_ == 0 || read <= 0) return 1;
  return static_cast<double>(size_) / static_cast<double>(read);
}

Input open_file(const std::filesystem::path& path) {
  const bool standard_input = path == "-";
  std::error_code not_regular;
  if (!standard_input && std::filesystem::is_directory(path, not_regular)) {
    throw Error("is a folder, not a file");
  }
  const std::uintmax_t size = std::filesystem::file_size(path, not_regular);
  const auto open = [standard_input, name = path.string()] {
    return standard_input ? dup(STDIN_FILENO) : ::open(name.c_str(), O_RDONLY | O_CLOEXEC);
  };
  return {open, standard_input || not_regular ? 0 : size};
}

Input open_bytes(std::string_view bytes) {
  const auto open = [bytes] {
    const int file = memfd_create("capture", MFD_CLOEXEC);
    if (pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes)) return file;
    close(file);
    return -1;
  };
  return {open, bytes.size()};
}

}  // namespace tactus::capture
