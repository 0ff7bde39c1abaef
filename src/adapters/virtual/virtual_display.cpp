#include "adapters/virtual/virtual_display.hpp"
#include "library/platform/thread.hpp"

#include <tactus/clock.h>

#include <algorithm>
#include <chrono>

namespace tactus::adapters {
namespace {

constexpr Ns kLongestGpuWork = 60 * kSecond;
/// Two for each frame in flight and one for each image, and the frames that a compositor holds.
constexpr std::size_t kMostEvents =
    (4 + TACTUS_MAX_GENERATED_FRAMES) * model::SwapChain::kMaxFramesInFlight;

model::DisplaySpec spec_of(const tactus_virtual_display_config& config) {
  return {.kind = config.kind,
          .period_ns = period_of(config.refresh_hz),
          .first_vblank = tactus_now(),
          .latch = config.latch_ns,
          .max_hold = config.max_hold_ns,
          .swap_interval = static_cast<int>(config.swap_interval)};
}

/// What a window system would say of every present to such a display.
tactus_presentation facts_of(const tactus_virtual_display_config& config) {
  const bool immediate = config.kind == TACTUS_DISPLAY_IMMEDIATE;
  const bool composed = config.composed != 0;
  const bool variable = config.kind == TACTUS_DISPLAY_VARIABLE;
  return {.time_quality = TACTUS_TIME_HARDWARE,
          .mode = immediate ? TACTUS_PRESENT_MODE_IMMEDIATE : TACTUS_PRESENT_MODE_FIFO,
          .sync = immediate && !composed ? TACTUS_SYNC_TORN : TACTUS_SYNC_VBLANK,
          .route = composed ? TACTUS_ROUTE_COPIED : TACTUS_ROUTE_DIRECT,
          .refresh_kind = variable ? TACTUS_REFRESH_VARIABLE : TACTUS_REFRESH_FIXED,
          .refresh_period_ns = to_ns(period_of(config.refresh_hz))};
}

}  // namespace

/// Any thread that waits also delivers what falls due, so that none waits for another to wake.
/// Reported times are the model's: waking late delays a report but does not alter it.
template <typename Condition>
void VirtualDisplay::deliver_until(std::unique_lock<std::mutex>& lock, Condition done) {
  while (!done()) {
    if (events_.empty()) {
      changed_.wait(lock);
    } else if (const Ns left = events_.front().time - tactus_now(); left > 0) {
      changed_.wait_for(lock, std::chrono::nanoseconds(left));
    } else {
      deliver(events_.front());
      events_.erase(events_.begin());
      changed_.notify_all();
    }
  }
}

VirtualDisplay::VirtualDisplay(const tactus_virtual_display_config& config, tactus_pacer* pacer)
    : pacer_(pacer),
      max_in_flight_(config.frames_in_flight),
      facts_(facts_of(config)),
      swap_chain_(spec_of(config), config.composed != 0) {
  events_.reserve(kMostEvents);
  tactus_report_refresh(pacer, facts_.refresh_period_ns);
  thread_ = platform::start_thread([this] {
    std::unique_lock lock(mutex_);
    deliver_until(lock, [this] { return stopping_; });
  });
}

VirtualDisplay::~VirtualDisplay() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void VirtualDisplay::acquire() {
  std::unique_lock lock(mutex_);
  acquire_locked(lock);
}

void VirtualDisplay::acquire_locked(std::unique_lock<std::mutex>& lock) {
  deliver_until(lock, [this] { return in_flight_ < max_in_flight_; });
  ++in_flight_;
  ++unpresented_;
}

void VirtualDisplay::present(std::uint64_t frame_id, Ns gpu_work) {
  std::unique_lock lock(mutex_);
  if (unpresented_ == 0) acquire_locked(lock);
  --unpresented_;

  const Ns gpu_begin = std::max(tactus_now(), gpu_free_);
  gpu_free_ = gpu_begin + std::clamp<Ns>(gpu_work, 0, kLongestGpuWork);
  if (gpu_work > 0) schedule({gpu_free_, Event::kGpuDone, frame_id, gpu_begin});
  const std::uint32_t generated = tactus_pacer_get_config(pacer_.get()).generated_frames;
  for (std::uint32_t image = 0; image <= generated; ++image) {
    const bool rendered = image == generated;
    const Ns time = tactus_next_present(pacer_.get(), frame_id, image, gpu_free_);
    const model::Presented presented =
        rendered ? swap_chain_.present(time) : swap_chain_.present_generated(time);
    if (presented.replaces_previous) discard_previous(presented.flip);
    // In this order, the pacer hears of a flip before the thread that waited for it goes on.
    schedule({presented.displayed, Event::kDisplayed, frame_id, 0, image, !rendered});
    if (rendered) schedule({presented.flip, Event::kFlip, frame_id});
  }
  lock.unlock();
  changed_.notify_all();
}

void VirtualDisplay::finish() {
  std::unique_lock lock(mutex_);
  deliver_until(lock, [this] { return events_.empty(); });
}

void VirtualDisplay::schedule(const Event& event) {
  events_.insert(std::ranges::upper_bound(events_, event.time, {}, &Event::time), event);
}

/// The previous frame's display is the last event: it was due a refresh after `time` or later.
void VirtualDisplay::discard_previous(Ns time) {
  Event event = events_.back();
  events_.pop_back();
  event.time = time;
  event.kind = Event::kDiscarded;
  schedule(event);
}

void VirtualDisplay::deliver(const Event& event) {
  switch (event.kind) {
    case Event::kGpuDone:
      return tactus_report_stage(pacer_.get(), event.frame_id, TACTUS_STAGE_GPU, event.gpu_begin,
                                 event.time);
    case Event::kDisplayed:
    case Event::kDiscarded: {
      tactus_presentation presentation = facts_;
      presentation.frame_id = event.frame_id;
      presentation.discarded = event.kind == Event::kDiscarded ? 1 : 0;
      presentation.image = event.image;
      presentation.generated = event.generated ? 1 : 0;
      presentation.display_ns = event.time;
      return tactus_report_presentation(pacer_.get(), &presentation);
    }
    case Event::kFlip:
      --in_flight_;
  }
}

}  // namespace tactus::adapters
