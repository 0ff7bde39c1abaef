#include "runtime/journal.hpp"

#include <chrono>
#include <utility>

#include "library/platform/thread.hpp"
#include "runtime/files.hpp"
#include "runtime/plain_text.hpp"
#include "runtime/settings.hpp"
#include "runtime/variables.hpp"

namespace tactus::runtime {

Journal::Journal(tactus_pacer* pacer, const char* api)
    : program_(program_name_for_a_line()),
      api_(api),
      title_(program_ + " (" + api + ", process " + std::to_string(getpid()) + ")"),
      log_(pacer, program_),
      saver_(platform::start_thread([this] { save_every_second(); })) {}

void Journal::add(const tactus_frame_times& frame, const FrameNote& note) {
  const bool from_input = note.input.basis == InputBasis::kSeen;
  log_.add(frame, from_input ? record::StartKind::kHook : record::StartKind::kPresent);
  const std::lock_guard lock(mutex_);
  summary_.add(frame, note);
}

void Journal::note(tactus_limit limit, const tactus_adapter_status& adapter,
                   const Conditions& conditions) {
  const std::lock_guard lock(mutex_);
  summary_.note(limit, adapter, conditions);
}

void Journal::finish() {
  {
    const std::lock_guard lock(mutex_);
    finished_ = true;
  }
  finished_changed_.notify_one();
  saver_.join();
  log_.close();
  write_text(STDERR_FILENO, save(true));
}

void Journal::save_every_second() try {
  std::unique_lock lock(mutex_);
  auto interval = std::chrono::milliseconds(200);  // Even a brief run should leave a summary.
  while (!finished_changed_.wait_for(lock, interval, [this] { return finished_; })) {
    interval = std::chrono::seconds(1);
    lock.unlock();
    save(false);
    lock.lock();
  }
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the game matters more.
}

std::string Journal::save(bool last) {
  std::unique_lock lock(mutex_);
  const Summary summary = summary_;
  lock.unlock();
  const std::string& folder = settings().state_folder;
  const RunFigures figures = summary.figures(api_);
  const std::string observed = folder.empty() ? "" : read_text(folder + '/' + observed_name());
  const std::string verdict = verdict_lines(figures, summary.outcome(), parse_figures(observed));
  std::string text =
      without_controls(summary.text(title_, verdict) + log_.line() + settings().problems);

  const bool has_news = std::exchange(saved_frames_, summary.frames()) != summary.frames();
  if (has_news || last) {
    const File last_words(settings().last_words, O_WRONLY | O_TRUNC);
    if (!last) write_text(last_words.number(), text);
  }
  if (has_news) {
    keep_text(folder, kSummaryName, text);
    if (summary.is_observed_run()) keep_text(folder, observed_name(), format_figures(figures));
  }
  return text;
}

}  // namespace tactus::runtime
