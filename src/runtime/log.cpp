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

/// Takes the first name whose file is new or empty. The lock lasts until the header is written.
Log::Log(tactus_pacer* pacer, const std::string& program) {
  if (settings().log.empty()) return;
  try {
    for (int attempt = 0; attempt < 1000; ++attempt) {
      path_ = log_name(attempt);
      const File file(path_, O_WRONLY | O_CREAT);
      if (!file.is_open()) throw std::system_error(errno, std::generic_category());
      if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) continue;
      if (lseek(file.number(), 0, SEEK_END) > 0) continue;
      recorder_ = std::make_unique<record::Recorder>(pacer, path_.c_str(),
                                                     record::CsvFormatter(program, getpid()));
      return;
    }
    throw std::system_error(EEXIST, std::generic_category());
  } catch (const std::exception& error) {
    problem_ = error.what();
  }
}

void Log::add(const tactus_frame_times& frame, record::StartKind start_kind) {
  if (recorder_) recorder_->push(frame, start_kind);
}

void Log::close() {
  if (recorder_) recorder_->close();
}

std::string Log::line() const {
  if (path_.empty()) return "";
  if (!recorder_) return "  No log: cannot write " + path_ + ": " + problem_ + ".\n";
  const std::uint64_t lost = recorder_->status().lost_frames;
  return "  Log: " + path_ +
         (lost > 0 ? " (" + std::to_string(lost) + " frames could not be written)\n" : "\n");
}

}  // namespace tactus::runtime
