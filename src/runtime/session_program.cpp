// The session's part in <tactus/auto.h>.

#include <tactus/clock.h>

#include <utility>

#include "runtime/session.hpp"

namespace tactus::runtime {
namespace {

/// A program that asks again for its frame this long after it began is taken to have skipped the
/// present. Too short splits a slow frame in two; too long gives a hidden game one delta many
/// times.
constexpr Ns kLongestClaimedFrame = 250 * kMillisecond;

}  // namespace

tactus_frame Session::wait_for_program(const Call& call) {
  std::unique_lock lock(mutex_);
  // With more frames than any pipeline holds, the program is hidden or draws in some unseen way.
  const bool seen = ++program_calls_since_present_ <= FrameTracker::kDeepestPipeline;
  if (!seen) frames_.clear();
  // Unlike a vendor's hook, this is never called twice for a frame, so each call gets a new one.
  needs_frame({.extension = Treatment::kAtProgramCall,
               .device = target_ ? target_->device : nullptr,
               .low_latency = true,
               .call = call});
  const tactus_frame frame = seen ? begin_frame(lock, call, {}) : begin_unseen_frame(lock);
  latest_frame_ = frame;
  return frame;
}

tactus_frame Session::claim_frame() {
  std::unique_lock lock(mutex_);
  const Call call{tactus_now(), std::this_thread::get_id()};
  // The wait may have been left for an input call that has not come.
  if (known(std::exchange(awaiting_poll_since_, kUnknown))) begin_frame(lock, call, {});
  const bool was_claimed = std::exchange(latest_was_claimed_, true);
  if (latest_frame_ &&
      (hook_ || !was_claimed || call.time - latest_frame_->start_ns < kLongestClaimedFrame)) {
    return *latest_frame_;
  }
  latest_frame_.reset();
  frames_.clear();
  return begin_unseen_frame(lock);
}

void Session::mark_for_program(Mark mark, std::uint64_t tag) {
  std::unique_lock lock(mutex_);
  const void* device = target_ ? target_->device : nullptr;
  lock.unlock();
  this->mark(device, 0, mark, tag);
}

Session::Sight Session::sight() {
  const std::lock_guard lock(mutex_);
  const bool is_presenting = target_ && tactus_now() - last_present_ < kIdleTarget;
  return {is_presenting ? target_->api : nullptr, presents_ > 0, adapter_};
}

/// Nothing is reported of such a frame. The pacer then only smooths its delta time and keeps a cap.
tactus_frame Session::begin_unseen_frame(std::unique_lock<std::mutex>& lock) {
  configure();
  lock.unlock();
  const std::lock_guard beginning(beginning_);
  const tactus_frame frame = tactus_wait_frame(pacer_);
  lock.lock();
  return frame;
}

}  // namespace tactus::runtime
