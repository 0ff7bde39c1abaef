#include "runtime/log.hpp"

#include <sys/file.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "runtime/files.hpp"
#include "runtime/settings.hpp"

namespace tactus::runtime {
namespace {

/// "game.csv", then "game.PID.csv", then "game.PID-2.csv": containers can repeat a process id.
std::string log_name(int attempt) {
  std::filesystem::path path = settings().log;
  if (attempt == 0) return path;
  std::string suffix = std::to_string(getpid());
  if (attempt > 1) suffix += '-' + std::to_string(attempt);
  return path.replace_filename(path.stem().string() + '.' + suffix + path.extension().string());
}

}  // namespace

/// Takes the first name whose file is free: new, empty, or the earlier recording that `tactus run`
/// found there. A file that another process is still recording to is locked.
Log::Log(tactus_pacer* pacer, const std::string& program) {
  if (settings().log.empty()) return;
  try {
    for (int attempt = 0; attempt < 1000; ++attempt) {
      path_ = log_name(attempt);
      const File& file = locked_file_.emplace(path_, O_WRONLY | O_CREAT);
      if (!file.is_open()) throw std::system_error(errno, std::generic_category());
      if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) continue;
      const bool is_earlier_run = attempt == 0 && version_of(file) == settings().log_replaces;
      if (!is_earlier_run && lseek(file.number(), 0, SEEK_END) > 0) continue;
      recorder_ = std::make_unique<record::Recorder>(pacer, path_.c_str(),
                                                     record::CsvFormatter(program, getpid()));
      return;
    }
    throw std::system_error(EEXIST, std::generic_category());
  } catch (const std::exception& error) {
    problem_ = error.what();
    locked_file_.reset();
  }
}

void Log::add(const tactus_frame_times& frame, record::StartKind start_kind) {
  if (recorder_) recorder_->push(frame, start_kind);
}

void Log::close() {
  if (!recorder_) return;
  recorder_->close();
  flock(locked_file_->number(), LOCK_UN);  // A forked child that lives on shares the lock.
}

std::string Log::line() const {
  if (path_.empty()) return "";
  if (!recorder_) return "  No log: cannot write " + path_ + ": " + problem_ + ".\n";
  const std::uint64_t lost = recorder_->status().lost_frames;
  return "  Log: " + path_ +
         (lost > 0 ? " (" + std::to_string(lost) + " frames could not be written)\n" : "\n");
}

}  // namespace tactus::runtime
