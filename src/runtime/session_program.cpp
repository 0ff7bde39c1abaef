// The session's part in <tactus/auto.h>.

#include <tactus/clock.h>

#include <utility>

#include "runtime/session.hpp"

namespace tactus::runtime {

tactus_frame Session::wait_for_program(const Call& call) {
  std::unique_lock lock(mutex_);
  const bool seen = sees_presents(call.time);
  if (!seen) frames_.clear();
  // Unlike a vendor's hook, this is never called twice for a frame, so each call gets a new one.
  needs_frame({.extension = Treatment::kAtProgramCall,
               .device = target_ ? target_->device : nullptr,
               .low_latency = true,
               .call = call});
  const tactus_frame frame = seen ? begin_frame(lock, call, {}) : begin_unseen_frame(lock);
  unclaimed_frame_.reset();
  return frame;
}

tactus_frame Session::claim_frame() {
  std::unique_lock lock(mutex_);
  const Call call{tactus_now(), std::this_thread::get_id()};
  if (!sees_presents(call.time)) return begin_unseen_frame(lock);
  // The wait may have been left for an input call that has not come, or nothing was presented.
  const bool awaits_poll = known(std::exchange(awaiting_poll_since_, kUnknown));
  if (!awaits_poll && unclaimed_frame_) return *std::exchange(unclaimed_frame_, std::nullopt);
  frames_.clear();
  const tactus_frame frame = begin_frame(lock, call, {});
  unclaimed_frame_.reset();
  return frame;
}

void Session::mark_for_program(Mark mark, std::uint64_t tag) {
  std::unique_lock lock(mutex_);
  const void* device = target_ ? target_->device : nullptr;
  lock.unlock();
  this->mark(device, 0, mark, tag);
}

Session::Sight Session::sight() {
  const std::lock_guard lock(mutex_);
  return {target_ && sees_presents(tactus_now()) ? target_->api : nullptr, presents_ > 0, adapter_};
}

bool Session::sees_presents(Ns now) const {
  return target_ && now - last_present_ < kIdleTarget;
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
