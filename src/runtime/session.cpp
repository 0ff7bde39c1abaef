#include "runtime/session.hpp"

#include <tactus/clock.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <future>
#include <utility>

#include "library/platform/other_clock.hpp"
#include "library/platform/thread.hpp"
#include "runtime/live/hud.hpp"
#include "runtime/settings.hpp"

namespace tactus::runtime {
namespace {

constexpr int kPresentsWithoutHook = 8;  // Frame generation presents several for each.
constexpr std::uint64_t kStatusInterval = 16;

/// Whether get() has made the session. After that it cannot be forbidden.
constinit std::atomic<bool> session_exists = false;

/// Spares a game that polls many times in a frame from taking our lock each time.
constinit thread_local bool next_poll_begins_frame = false;

/// The pacer may have stood aside for a frame that we left to it.
Treatment treatment_of(const tactus_frame_times& frame, Treatment intended) {
  switch (frame.reason) {
    case TACTUS_REASON_COSTS_FRAME_RATE:
      return Treatment::kCostsFrameRate;
    case TACTUS_REASON_NO_LATENCY_GAIN:
    case TACTUS_REASON_IDS_BEHIND:
      return Treatment::kNoLatencyGain;
    default:
      return intended;
  }
}

Ns total_of(std::span<const Pause> pauses, Pause::Kind kind) {
  Ns total = 0;
  for (const Pause& pause : pauses) total += pause.kind == kind ? pause.length() : 0;
  return total;
}

Pause longest_sleep_in(std::span<const Pause> pauses) {
  Pause longest;
  for (const Pause& pause : pauses) {
    if (pause.is_sleep() && pause.length() > longest.length()) longest = pause;
  }
  return longest;
}

/// The frame as if it had begun when the game read its input.
tactus_frame_times counted_from(Ns input, tactus_frame_times frame) {
  if (!known(input)) return frame;
  frame.start_ns = input;
  for (tactus_stage_times& stage : frame.stages) {
    if (!known(stage.end_ns)) continue;
    stage.begin_ns = std::max(stage.begin_ns, input);
    stage.end_ns = std::max(stage.end_ns, input);
    stage.work_ns = std::min(stage.work_ns, stage.end_ns - stage.begin_ns);
  }
  return frame;
}

}  // namespace

Call asking_call() {
  return {tactus_now(), std::this_thread::get_id(), platform::read_clock(CLOCK_THREAD_CPUTIME_ID)};
}

Session* Session::get() {
  static Session* const instance = []() -> Session* {
    const tactus_pacer_config config = tactus_pacer_default_config();
    tactus_pacer* pacer = nullptr;
    try {
      if (starter() == Starter::kNobody) return nullptr;
      if (tactus_pacer_create(&config, &pacer) != TACTUS_OK) return nullptr;
      session_exists = true;
      return new Session(pacer);
    } catch (const std::exception&) {
      return nullptr;
    }
  }();
  if (instance == nullptr) return nullptr;
  const pid_t presenter = instance->presenter_;
  return presenter == 0 || presenter == getpid() ? instance : nullptr;
}

bool Session::forbid() {
  if (!session_exists) set_starter(Starter::kNobody);
  return !session_exists;
}

Session::Session(tactus_pacer* pacer)
    : pacer_(pacer),
      frames_(pacer),
      programs_config_(tactus_pacer_get_config(pacer)),
      controls_(settings()) {}

Session::Present Session::before_present(const Target& target, Tag tag) {
  const std::lock_guard lock(mutex_);
  const Call call{tactus_now(), std::this_thread::get_id()};
  const Ns previous_present = last_present_;
  if (!follow(target, call.time)) return {};
  program_calls_since_present_ = 0;
  if (presents_++ == 0) {
    presenter_ = getpid();
    begin_accounts(target.api);
    // Nobody saw the first frame start.
    if (!hook_) open_frame(tactus_begin_frame(pacer_, call.time), call, {});
  }
  if (const Ns unheld_start = std::exchange(awaiting_poll_since_, kUnknown); known(unheld_start)) {
    open_frame(tactus_begin_frame(pacer_, unheld_start), call, {});  // The poll did not come.
  }
  const std::span<const Pause> pauses = collect_pauses(previous_present);
  const bool hidden_vsync = !target.vsync && hidden_vsync_.recognised();
  if (is_later_image(pauses, previous_present)) {
    if (target.gate_number != 0) present_at_gate(target.gate_number);
    return {true, presented_frame_, hidden_vsync};
  }
  const Ns handed_over = end_work_behind_gate(pauses, previous_present);
  const FrameTracker::Presented frame = frames_.present({handed_over, call.thread}, tag);
  presented_frame_ = frame.id;
  if (frame.id == 0 && hook_) generation_.expect_first_image();
  if (frame.id != 0) {
    if (known(previous_present)) study_frame(frame.id, pauses, previous_present);
    // OpenGL, which has no device, does not show us its submissions.
    consult_guard(frame.id, target.device != nullptr && !frame.submitted_work);
  }
  if (target.gate_number != 0) present_at_gate(target.gate_number);
  return {true, frame.id, hidden_vsync, longest_sleep_in(pauses)};
}

std::uint64_t Session::after_present(const tactus_adapter_status& adapter) {
  std::unique_lock lock(mutex_);
  const Call call{tactus_now(), std::this_thread::get_id()};
  note_pause(Pause::Kind::kPresent, last_present_);
  frames_.present_returned(call.time);
  adapter_ = adapter;
  if (journal_ && target_ && presents_ % kStatusInterval == 1) {
    journal_->note(tactus_pacer_status(pacer_).limit, adapter,
                   {.width = target_->width,
                    .height = target_->height,
                    .vsync = target_->vsync || hidden_vsync_.recognised(),
                    .max_fps = max_fps()});
  }
  if (hook_ && ++presents_since_hook_ <= kPresentsWithoutHook) return 0;
  hook_.reset();
  if (gate_.in_use() || !generation_.frame_is_complete()) return 0;
  frames_.clear();
  next_poll_begins_frame = inputs_.polls_before_work();
  if (!next_poll_begins_frame) return begin_frame(lock, call, {}).id;
  awaiting_poll_since_ = call.time;
  return 0;
}

std::uint64_t Session::before_poll() {
  if (!std::exchange(next_poll_begins_frame, false)) return 0;
  std::unique_lock lock(mutex_);
  if (!known(std::exchange(awaiting_poll_since_, kUnknown))) return 0;
  return begin_frame(lock, {tactus_now(), std::this_thread::get_id()}, {}).id;
}

void Session::forget(const void* device, std::uint64_t handle) {
  const std::lock_guard lock(mutex_);
  if (target_ && concerns_target(device, handle)) target_.reset();
  presented_.notify_all();
}

std::uint64_t Session::submit(const void* device, Tag tag) {
  const std::lock_guard lock(mutex_);
  if (!concerns_target(device, 0)) return 0;
  if (gate_.in_use()) last_submit_ = tactus_now();
  return frames_.submit(tag);
}

void Session::wait_for_input(const InputRequest& request) {
  std::unique_lock lock(mutex_);
  if (needs_frame(request)) begin_frame(lock, request.call, request.tag);
}

bool Session::input_is_due(const InputRequest& request) {
  const std::unique_lock beginning(beginning_, std::try_to_lock);
  if (!beginning) return false;
  const std::lock_guard lock(mutex_);
  if (!needs_frame(request)) return true;
  configure();
  const Ns now = tactus_now();
  if (tactus_next_start(pacer_, now) > now) return false;
  open_frame(tactus_begin_frame(pacer_, now), request.call, request.tag);
  return true;
}

void Session::mark(const void* device, std::uint64_t handle, Mark mark, std::uint64_t tag) {
  const std::lock_guard lock(mutex_);
  if (!hook_ || !concerns_target(device, handle)) return;
  // Only a mark that ends a stage needs them. The others are left for the present to study.
  if (mark == Mark::kSimulationEnd) collect_pauses();
  frames_.mark(mark, tag, tactus_now());
}

bool Session::follow(const Target& target, Ns now) {
  const bool rival = !concerns_target(target.device, target.handle);
  if (rival && rank_of(target) <= rank_of(*target_) && now - last_present_ < kIdleTarget) {
    return false;
  }
  if (target.gate_number == 0 && gate_.in_use()) gate_ = {};
  if (rival || !target_ || target.vsync) hidden_vsync_ = {};
  target_ = target;
  last_present_ = now;
  return true;
}

bool Session::concerns_target(const void* device, std::uint64_t handle) const {
  return !target_ || (target_->device == device && (handle == 0 || target_->handle == handle));
}

bool Session::needs_frame(const InputRequest& request) {
  if (!concerns_target(request.device, request.handle)) return false;
  if (!hook_) frames_.clear();
  hook_ = request;
  presents_since_hook_ = 0;
  awaiting_poll_since_ = kUnknown;
  // With no frame under way, they are left for the next present to study.
  if (known(frames_.oldest_start())) collect_pauses();
  watch_this_thread();
  return frames_.ask(request.call, request.tag);
}

std::span<const Pause> Session::collect_pauses(Ns since) {
  watch_this_thread();
  std::span<const Pause> pauses = take_pauses();
  for (const Pause& pause : pauses) {
    if (pause.kind == Pause::Kind::kInput) continue;  // Reading input is work.
    frames_.waited(std::this_thread::get_id(), pause.begin, pause.end);
  }
  while (!pauses.empty() && pauses.front().begin < since) pauses = pauses.subspan(1);
  return pauses;
}

bool Session::is_later_image(std::span<const Pause> pauses, Ns previous_present) {
  if (!known(previous_present)) return false;
  // A translator's presenting thread shows nothing of the game's work.
  FrameGeneration::Present present{.has_hook = hook_.has_value(),
                                   .work = last_present_ - previous_present,
                                   .polled = target_->gate_number != 0};
  for (const Pause& pause : pauses) {
    present.work -= pause.length();
    present.polled = present.polled || pause.kind == Pause::Kind::kInput;
  }
  return generation_.observe(present) > 0;
}

void Session::study_frame(std::uint64_t id, std::span<const Pause> pauses, Ns previous_present) {
  if (!target_->vsync) {
    hidden_vsync_.observe({.interval = last_present_ - previous_present,
                           .waited = total_of(pauses, Pause::Kind::kEvent) +
                                     total_of(pauses, Pause::Kind::kSwapchain),
                           .refresh_period = adapter_.refresh_period_ns,
                           .discarded_so_far = tactus_pacer_stats(pacer_).discarded_frames,
                           .interval_was_set = target_->interval_was_set});
  }
  if (hook_ || gate_.in_use()) return;
  FrameNote note = notes_.get(id);
  note.input = inputs_.observe(pauses, previous_present, last_present_);
  note.own_sleep = total_of(pauses, Pause::Kind::kTimer);
  thread_local const bool is_main_thread = gettid() == getpid();
  if (note.input.basis != InputBasis::kSeen && !is_main_thread) {
    note.input.basis = InputBasis::kOtherThread;
  }
  notes_.set(id, note);
}

api::Sink Session::sink() {
  return {[](void* self, const auto* frame) { static_cast<Session*>(self)->receive(*frame); },
          this};
}

/// A program that calls us itself leaves no files and prints nothing, unless the player asked for
/// it.
void Session::begin_accounts(const char* api) try {
  go_live(api);
  if (settings().enabled) journal_ = std::make_unique<Journal>(pacer_, api);
  api::add_sink(*pacer_, sink());
  if (!journal_) return;
  std::atexit([] {
    if (Session* session = get()) session->finish();
  });
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): pacing needs no journal.
}

/// A signal handler may call exit() on a thread that holds one of our locks, so the work is given
/// to another thread, and a limited time. There a closed pipe cannot kill the game, either.
void Session::finish() try {
  std::packaged_task<void()> work([this] {
    api::remove_sink(*pacer_, sink());
    finished_ = true;
    remove_hud();
    journal_->finish();
  });
  const std::future<void> done = work.get_future();
  platform::start_thread(std::move(work)).detach();
  done.wait_for(std::chrono::seconds(2));
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the last saved summary stays.
}

void Session::consult_guard(std::uint64_t presented_id, bool rendered_ahead) {
  tactus_frame_times frame;
  if (tactus_pacer_frame_times(pacer_, presented_id, &frame) != TACTUS_OK) return;
  guard_.observe(frame.start_ns, frame.held_ns > 0, rendered_ahead && !hook_);
}

tactus_frame Session::begin_frame(std::unique_lock<std::mutex>& lock, const Call& call, Tag tag) {
  const bool hooked = hook_.has_value();
  const bool unheld = hidden_vsync_.wants_unheld_frame() && !is_capped_to_display();
  configure();
  lock.unlock();
  const std::lock_guard beginning(beginning_);
  const Ns asked = tactus_now();
  const tactus_frame frame = unheld ? tactus_begin_frame(pacer_, asked) : tactus_wait_frame(pacer_);
  note_pause(Pause::Kind::kHold, asked);
  lock.lock();
  if (hooked != hook_.has_value()) {  // The game turned to its hook meanwhile.
    tactus_report_discarded(pacer_, frame.id);
  } else {
    open_frame(frame, call, tag);
  }
  return frame;
}

void Session::open_frame(const tactus_frame& frame, const Call& call, Tag tag) {
  Treatment paced = inputs_.polls_before_work() ? Treatment::kAtInput : Treatment::kAtPresent;
  InputBasis basis = InputBasis::kStart;
  if (hook_) {
    paced = hook_->extension;
    basis = InputBasis::kSeen;
    generation_.hook_called();
  } else if (gate_.in_use()) {
    paced = Treatment::kAtGate;
    if (target_ && target_->has_own_pacer) basis = InputBasis::kBeforeOtherPacer;
  }
  notes_.set(frame.id,
             {.treatment = reason_not_to_pace().value_or(paced), .input = {.basis = basis}});
  frames_.begin(frame, call, tag);
  latest_frame_ = frame;
  latest_was_claimed_ = false;
}

void Session::receive(const tactus_frame_times& frame) {
  if (!known(frame.present_begin_ns)) return;
  FrameNote note = notes_.get(frame.id);
  note.treatment = treatment_of(frame, note.treatment);
  const tactus_frame_times counted = counted_from(note.input.time, frame);
  recent_.add(counted, note);
  if (journal_) journal_->add(counted, note);
}

}  // namespace tactus::runtime
