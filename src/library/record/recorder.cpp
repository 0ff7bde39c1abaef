#include "library/record/recorder.hpp"

#include <cerrno>
#include <chrono>
#include <system_error>
#include <utility>

#include "library/platform/thread.hpp"

#ifdef _WIN32
#include <share.h>

#include <filesystem>
#endif

namespace tactus::record {
namespace {

constexpr auto kWriteInterval = std::chrono::milliseconds(50);
constexpr std::size_t kWriteSize = 64 * 1024;

/// Child processes do not inherit the file.
std::FILE* create_file(const char* path) {
#ifdef _WIN32
  const std::filesystem::path wide(reinterpret_cast<const char8_t*>(path));
  return _wfsopen(wide.c_str(), L"wbN", _SH_DENYWR);
#else
  return std::fopen(path, "wbe");
#endif
}

}  // namespace

Recorder::Recorder(tactus_pacer* pacer, const char* path, CsvFormatter formatter)
    : pacer_(pacer), file_(create_file(path)), formatter_(std::move(formatter)) {
  // Without a buffer, each write is of whole rows, and a forked child has nothing to flush.
  if (!file_ || std::setvbuf(file_.get(), nullptr, _IONBF, 0) != 0 ||
      !write(CsvFormatter::header())) {
    throw std::system_error(errno, std::generic_category(), path);
  }
  waiting_.reserve(kBacklog);
  batch_.reserve(kBacklog);
  text_.reserve(kWriteSize + CsvFormatter::kLongestRow);
  writer_ = platform::start_thread([this] { write_until_closed(); });
}

void Recorder::push(const tactus_frame_times& frame, StartKind start_kind) {
  const std::lock_guard lock(mutex_);
  if (waiting_.size() < kBacklog && status_.result == TACTUS_OK && !closing_) {
    waiting_.push_back({frame, start_kind});
  } else {
    ++status_.lost_frames;
  }
}

void Recorder::close() {
  {
    const std::lock_guard lock(mutex_);
    if (std::exchange(closing_, true)) return;
  }
  closing_changed_.notify_one();
  writer_.join();
  const bool closed = std::fclose(file_.release()) == 0;
  const std::lock_guard lock(mutex_);
  if (!closed) status_.result = TACTUS_ERROR_IO;
}

tactus_recorder_status Recorder::status() {
  const std::lock_guard lock(mutex_);
  return status_;
}

void Recorder::write_until_closed() {
  std::unique_lock lock(mutex_);
  for (bool last = false; !last;) {
    last = closing_changed_.wait_for(lock, kWriteInterval, [this] { return closing_; });
    batch_.swap(waiting_);
    const bool healthy = status_.result == TACTUS_OK;
    lock.unlock();
    const std::size_t written = healthy && !batch_.empty() ? write_batch() : 0;
    lock.lock();
    status_.written_frames += written;
    status_.lost_frames += batch_.size() - written;
    if (written < batch_.size()) status_.result = TACTUS_ERROR_IO;
    batch_.clear();
  }
}

std::size_t Recorder::write_batch() {
  const tactus_status status = tactus_pacer_status(pacer_);
  std::size_t written = 0;
  for (std::size_t row = 0; row < batch_.size(); ++row) {
    formatter_.append_row(text_, batch_[row].frame, batch_[row].start_kind, status);
    if (text_.size() < kWriteSize && row + 1 < batch_.size()) continue;
    if (!write(text_)) break;
    text_.clear();
    written = row + 1;
  }
  return written;
}

bool Recorder::write(std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), file_.get()) == text.size();
}

}  // namespace tactus::record
