#include "layer/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <filesystem>
#include <system_error>
#include <utility>

#include "feedback/common/thread.hpp"
#include "layer/settings.hpp"
#include "layer/variables.hpp"

namespace tactus::layer {
namespace {

class Descriptor {
 public:
  Descriptor(const std::string& path, int flags)
      : number_(open(path.c_str(), flags | O_WRONLY | O_CLOEXEC | O_NONBLOCK, 0666)) {}
  ~Descriptor() {
    if (is_open()) close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

bool write_text(int descriptor, const std::string& text) {
  return write(descriptor, text.data(), text.size()) == static_cast<ssize_t>(text.size());
}

/// Under Wine the name is a Windows path.
std::string program_name() {
  std::string name = program_invocation_name;
  name.erase(0, name.find_last_of("/\\") + 1);
  std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, '_');
  return name.substr(0, 128);
}

/// "game.csv", then "game.PID.csv", then "game.PID-2.csv": containers can repeat a process id.
std::string log_name(int attempt) {
  std::filesystem::path path = settings().log;
  if (attempt == 0) return path;
  std::string suffix = std::to_string(getpid());
  if (attempt > 1) suffix += '-' + std::to_string(attempt);
  return path.replace_filename(path.stem().string() + '.' + suffix + path.extension().string());
}

}  // namespace

Journal::Journal(tactus_pacer* pacer, const char* api)
    : pacer_(pacer),
      program_(program_name()),
      title_(program_ + " (" + api + ", process " + std::to_string(getpid()) + ")") {
  // Started from such a thread, the recorder's own takes none of the game's signals either.
  if (!settings().log.empty()) feedback::start_thread([this] { open_log(); }).join();
  saver_ = feedback::start_thread([this] { save_every_second(); });
}

/// Takes the first name whose file is new or empty. The lock lasts until the header is written.
void Journal::open_log() try {
  for (int attempt = 0; attempt < 1000; ++attempt) {
    log_path_ = log_name(attempt);
    const Descriptor file(log_path_, O_CREAT);
    if (!file.is_open()) throw std::system_error(errno, std::generic_category());
    if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) continue;
    if (lseek(file.number(), 0, SEEK_END) > 0) continue;
    recorder_ = std::make_unique<record::Recorder>(pacer_, log_path_.c_str(),
                                                   record::CsvFormatter(program_, getpid()));
    return;
  }
  throw std::system_error(EEXIST, std::generic_category());
} catch (const std::exception& error) {
  log_problem_ = error.what();
}

void Journal::add(const tactus_frame_times& frame, Treatment treatment,
                  record::StartKind start_kind) {
  if (recorder_) recorder_->push(frame, start_kind);
  const std::lock_guard lock(mutex_);
  summary_.add(frame, treatment);
}

void Journal::note(const tactus_adapter_status& status) {
  const std::lock_guard lock(mutex_);
  adapter_ = status;
}

void Journal::finish() {
  {
    const std::lock_guard lock(mutex_);
    finished_ = true;
  }
  finished_changed_.notify_one();
  saver_.join();
  if (recorder_) recorder_->close();
  const std::string summary = text();
  save(summary, true);
  write_text(STDERR_FILENO, summary);
}

void Journal::save_every_second() try {
  std::unique_lock lock(mutex_);
  auto interval = std::chrono::milliseconds(200);  // Even a brief run should leave a summary.
  while (!finished_changed_.wait_for(lock, interval, [this] { return finished_; })) {
    interval = std::chrono::seconds(1);
    lock.unlock();
    save(text(), false);
    lock.lock();
  }
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the game matters more.
}

std::string Journal::text() {
  const tactus_status pacer = tactus_pacer_status(pacer_);
  std::unique_lock lock(mutex_);
  const Summary summary = summary_;
  const tactus_adapter_status adapter = adapter_;
  lock.unlock();
  const std::string& problem = settings().problem;
  return summary.text(title_, pacer, adapter) + log_line() +
         (problem.empty() ? "" : "  " + problem + '\n');
}

std::string Journal::log_line() {
  if (log_path_.empty()) return "";
  if (!recorder_) return "  No log: cannot write " + log_path_ + ": " + log_problem_ + ".\n";
  const std::uint64_t lost = recorder_->status().lost_frames;
  return "  Log: " + log_path_ +
         (lost > 0 ? " (" + std::to_string(lost) + " frames could not be written)\n" : "\n");
}

void Journal::save(const std::string& text, bool last) {
  std::unique_lock lock(mutex_);
  const bool has_news = std::exchange(saved_frames_, summary_.frames()) != summary_.frames();
  lock.unlock();
  if (has_news || last) {
    const Descriptor last_words(settings().last_words, O_TRUNC);
    if (last_words.is_open() && !last) write_text(last_words.number(), text);
  }
  const std::string& folder = settings().state_folder;
  if (!has_news || folder.empty()) return;

  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
  const std::string path = folder + '/' + kSummaryName;
  const std::string draft = path + '.' + std::to_string(getpid());
  const Descriptor file(draft, O_CREAT | O_TRUNC);
  if (!write_text(file.number(), text) || rename(draft.c_str(), path.c_str()) != 0) {
    unlink(draft.c_str());
  }
}

}  // namespace tactus::layer
