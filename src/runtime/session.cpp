#include "runtime/session.hpp"

#include <tactus/clock.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <future>

#include "library/platform/other_clock.hpp"
#include "library/platform/thread.hpp"
#include "runtime/settings.hpp"
#include "runtime/variables.hpp"

namespace tactus::runtime {
namespace {

constexpr Ns kShortestWait = 20 * kMicrosecond;  // Anything less did not block.
constexpr int kPresentsWithoutHook = 8;          // Frame generation presents several for each.
constexpr std::uint64_t kStatusInterval = 16;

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

double lower_cap(double one, double other) {
  return one > 0 && other > 0 ? std::min(one, other) : std::max(one, other);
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
      if (!settings().enabled || tactus_pacer_create(&config, &pacer) != TACTUS_OK) return nullptr;
      return new Session(pacer);
    } catch (const std::exception&) {
      return nullptr;
    }
  }();
  if (instance == nullptr) return nullptr;
  const pid_t presenter = instance->presenter_;
  return presenter == 0 || presenter == getpid() ? instance : nullptr;
}

Session::Session(tactus_pacer* pacer)
    : pacer_(pacer), frames_(pacer), config_(tactus_pacer_get_config(pacer)) {}

Session::Present Session::before_present(const Target& target, Tag tag) {
  const std::lock_guard lock(mutex_);
  Call call{tactus_now(), std::this_thread::get_id()};
  if (!follow(target, call.time)) return {};
  if (presents_++ == 0) {
    presenter_ = getpid();
    open_journal(target.api);
    // Nobody saw the first frame start.
    if (!hook_) open_frame(tactus_begin_frame(pacer_, call.time), call, {});
  }
  const FrameTracker::Presented frame = frames_.present(call, tag);
  // OpenGL, which has no device, does not show us its submissions.
  if (frame.id != 0) consult_guard(frame.id, target.device != nullptr && !frame.submitted_work);
  return {true, frame.id};
}

std::uint64_t Session::after_present(const tactus_adapter_status& adapter) {
  std::unique_lock lock(mutex_);
  const Call call{tactus_now(), std::this_thread::get_id()};
  frames_.present_returned(call.time);
  if (journal_ && presents_ % kStatusInterval == 1) {
    journal_->note(tactus_pacer_status(pacer_).limit, adapter);
  }
  if (hook_ && ++presents_since_hook_ <= kPresentsWithoutHook) return 0;
  hook_.reset();
  frames_.clear();
  return begin_frame(lock, call, {});
}

void Session::forget(const void* device, std::uint64_t handle) {
  const std::lock_guard lock(mutex_);
  if (target_ && concerns_target(device, handle)) target_.reset();
}

std::uint64_t Session::submit(const void* device, Tag tag) {
  const std::lock_guard lock(mutex_);
  return concerns_target(device, 0) ? frames_.submit(tag) : 0;
}

void Session::waited_since(Ns begin) {
  const Ns now = tactus_now();
  if (now - begin < kShortestWait) return;
  const std::lock_guard lock(mutex_);
  frames_.waited(std::this_thread::get_id(), begin, now);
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
  if (hook_ && concerns_target(device, handle)) frames_.mark(mark, tag, tactus_now());
}

bool Session::follow(const Target& target, Ns now) {
  const bool rival = !concerns_target(target.device, target.handle);
  if (rival && target.rank <= target_->rank && now - last_present_ < kIdleTarget) return false;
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
  return frames_.ask(request.call, request.tag);
}

void Session::open_journal(const char* api) try {
  journal_ = std::make_unique<Journal>(pacer_, api);
  tactus_pacer_set_sink(
      pacer_, [](void* self, const auto* frame) { static_cast<Session*>(self)->receive(*frame); },
      this);
  std::atexit([] {
    if (Session* session = get()) session->finish();
  });
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): pacing needs no journal.
}

/// A signal handler may call exit() on a thread that holds one of our locks, so the work is given
/// to another thread, and a limited time. There a closed pipe cannot kill the game, either.
void Session::finish() try {
  std::packaged_task<void()> work([this] {
    tactus_pacer_set_sink(pacer_, nullptr, nullptr);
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

std::optional<Treatment> Session::reason_not_to_pace() const {
  if (settings().observe) return Treatment::kObserved;
  if (driver_pacing_) return Treatment::kLeftToDriver;
  if (hook_ && !hook_->low_latency) return Treatment::kOptionOff;
  if (!guard_.allows_pacing()) return Treatment::kNoLatencyGain;
  return std::nullopt;
}

void Session::configure() {
  const tactus_mode mode = reason_not_to_pace() ? TACTUS_MODE_OFF : TACTUS_MODE_ADAPTIVE;
  double max_fps = lower_cap(settings().max_fps, hook_ ? hook_->max_fps : 0);
  if (max_fps > 0) max_fps = std::clamp(max_fps, kLowestFps, kHighestFps);
  tactus_display_kind display = config_.display.kind;
  if (target_) display = target_->vsync ? TACTUS_DISPLAY_AUTO : TACTUS_DISPLAY_IMMEDIATE;
  if (mode == config_.mode && max_fps == config_.max_fps && display == config_.display.kind) return;
  config_.mode = mode;
  config_.max_fps = max_fps;
  config_.display.kind = display;
  tactus_pacer_configure(pacer_, &config_);
}

std::uint64_t Session::begin_frame(std::unique_lock<std::mutex>& lock, const Call& call, Tag tag) {
  const bool hooked = hook_.has_value();
  configure();
  lock.unlock();
  const std::lock_guard beginning(beginning_);
  const tactus_frame frame = tactus_wait_frame(pacer_);
  lock.lock();
  if (hooked != hook_.has_value()) {  // The game turned to its hook meanwhile.
    tactus_report_discarded(pacer_, frame.id);
    return 0;
  }
  open_frame(frame, call, tag);
  return frame.id;
}

void Session::open_frame(const tactus_frame& frame, const Call& call, Tag tag) {
  const Treatment paced = hook_ ? hook_->extension : Treatment::kAtPresent;
  const Label label{reason_not_to_pace().value_or(paced),
                    hook_ ? record::StartKind::kHook : record::StartKind::kPresent};
  labels_[frame.id % labels_.size()].store(label, std::memory_order_relaxed);
  frames_.begin(frame, call, tag);
}

void Session::receive(const tactus_frame_times& frame) {
  if (!known(frame.present_begin_ns)) return;
  const Label label = labels_[frame.id % labels_.size()].load(std::memory_order_relaxed);
  journal_->add(frame, treatment_of(frame, label.treatment), label.start_kind);
}

}  // namespace tactus::runtime
