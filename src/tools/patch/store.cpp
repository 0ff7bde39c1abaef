#include "tools/patch/store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "tools/patch/refusal.hpp"

namespace tactus::patch {
namespace {

namespace fs = std::filesystem;

constexpr off_t kMaxFileSize = off_t{256} << 20;

template <typename Result>
Result checked(Result result, std::string_view action, const fs::path& path) {
  if (result >= 0) return result;
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          fmt::format("cannot {} {:?}", action, path.string()));
}

fs::path resolve(const fs::path& path) {
  std::error_code error;
  fs::path resolved = fs::canonical(path, error);
  if (error) throw std::system_error(error, fmt::format("cannot open {:?}", path.string()));
  return resolved;
}

struct stat status_of(const fs::path& path) {
  struct stat status{};
  checked(::lstat(path.c_str(), &status), "examine", path);
  return status;
}

// A backup that is a symbolic link could lead to the very file that is about to be replaced.
Bytes read_regular_file(const fs::path& path) {
  const struct stat status = status_of(path);
  if (!S_ISREG(status.st_mode)) {
    throw Refusal(reason::kNotAFile, "{:?} is not a regular file", path.string());
  }
  if (status.st_size > kMaxFileSize) {
    throw Refusal(reason::kFileTooLarge, "{:?} is over {} MiB", path.string(), kMaxFileSize >> 20);
  }
  return Descriptor(path, O_RDONLY).read(status.st_size);
}

// New contents for `file`, flushed, with its owner and mode, under a name that is gone afterwards.
// The name is fixed, so that the next run clears up after one that was killed.
class Draft {
 public:
  explicit Draft(const fs::path& file) : file_(file), path_(file.string() + ".tactus-tmp") {
    ::unlink(path_.c_str());
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { ::unlink(path_.c_str()); }

  const char* write(ByteView bytes) const {
    const Descriptor draft(path_, O_WRONLY | O_CREAT | O_EXCL);
    draft.write(bytes);
    draft.take_owner_and_mode(status_of(file_));
    draft.flush();
    return path_.c_str();
  }

 private:
  fs::path file_;
  fs::path path_;
};

}  // namespace

Descriptor::Descriptor(fs::path path, int flags)
    : path_(std::move(path)),
      number_(checked(::open(path_.c_str(), flags | O_CLOEXEC, 0600),
                      flags & O_CREAT ? "create" : "open", path_)) {}

Descriptor::~Descriptor() {
  ::close(number_);
}

void Descriptor::lock() const {
  checked(::flock(number_, LOCK_EX), "lock", path_);
}

Bytes Descriptor::read(size_t size) const {
  Bytes bytes(size);
  for (size_t done = 0; done < size;) {
    const ssize_t count = checked(::read(number_, &bytes[done], size - done), "read", path_);
    if (count == 0) throw Refusal(reason::kTruncatedFile, "it shrank while it was being read");
    done += count;
  }
  return bytes;
}

void Descriptor::write(ByteView bytes) const {
  while (!bytes.empty()) {
    bytes = bytes.subspan(checked(::write(number_, bytes.data(), bytes.size()), "write", path_));
  }
}

void Descriptor::take_owner_and_mode(const struct stat& model) const {
  // In this order, because a change of owner clears the set-user-ID bit.
  checked(::fchown(number_, model.st_uid, model.st_gid), "give the file's owner to", path_);
  checked(::fchmod(number_, model.st_mode & 07777), "give the file's mode to", path_);
}

void Descriptor::flush() const {
#ifdef F_FULLFSYNC  // On macOS, fsync stops at the drive's cache.
  if (::fcntl(number_, F_FULLFSYNC) == 0) return;
#endif
  checked(::fsync(number_), "flush", path_);
}

Store::Store(const fs::path& file)
    : file_(resolve(file)),
      backup_(file_.string() + ".bak"),
      folder_(file_.parent_path(), O_RDONLY | O_DIRECTORY) {
  folder_.lock();
}

Bytes Store::read_file() const {
  return read_regular_file(file_);
}

std::optional<Bytes> Store::read_backup() const {
  if (!fs::exists(fs::symlink_status(backup_))) return std::nullopt;
  return read_regular_file(backup_);
}

void Store::create_backup(ByteView bytes) const {
  // Unlike rename, link never replaces.
  checked(::link(Draft(file_).write(bytes), backup_.c_str()), "create", backup_);
  folder_.flush();
}

void Store::flush_backup() const {
  Descriptor(backup_, O_RDONLY).flush();
  folder_.flush();
}

void Store::replace_file(ByteView bytes) const {
  checked(::rename(Draft(file_).write(bytes), file_.c_str()), "replace", file_);
  folder_.flush();
}

}  // namespace tactus::patch
