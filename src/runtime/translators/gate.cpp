#include "runtime/translators/gate.hpp"

#include <algorithm>
#include <utility>

namespace tactus::runtime {
namespace {

/// DXGI allows no more frames ahead than this.
constexpr std::uint64_t kDeepest = 16;

/// A present is awaited for this many usual intervals, within these limits. It is the length of the
/// hitch if the game needed the signal after all; less takes more slow frames for such stalls.
constexpr Ns kPatienceIntervals = 3;
constexpr Ns kLeastPatience = 25 * kMillisecond;
constexpr Ns kMostPatience = 250 * kMillisecond;
constexpr Ns kIntervalMemoryFrames = 16;

/// Each stall adds this much suspicion and each frame takes one away, so the third within about 600
/// frames ends holding. It is tried again after a rest, which doubles each time.
constexpr int kSuspicionOfStall = 600;
constexpr int kMostSuspicion = 1200;
constexpr std::uint64_t kFirstRestFrames = 1000;
constexpr std::uint64_t kLongestRestFrames = 32'000;

/// If holding ends within so many frames of starting, it is what made the frames too slow to hold.
/// It then stays off for as long, doubled each further time.
constexpr std::uint64_t kBriefHoldingFrames = 60;

/// A present this soon after a wait of the presenting thread was held up by that wait.
constexpr Ns kCatchUpTime = 1500 * kMicrosecond;
/// After a longer wait there is more to catch up on: a part in this many of the wait is added.
constexpr Ns kWaitPerCatchUp = 3;
/// While the end of the work is hidden, the guess shrinks by this factor in each frame. Frames then
/// start later, until it shows again.
constexpr double kHiddenWorkFactor = 0.85;

}  // namespace

bool Gate::in_use() const {
  return signals_ != 0 && presents_ <= signals_ + kDeepest + 1 && !is_resting();
}

bool Gate::present(std::uint64_t number, Ns now) {
  if (number != presents_ + 1) *this = {};  // Another device's.
  presents_ = number;
  if (known(last_present_)) {
    const Ns interval = std::min(now - last_present_, kMostPatience);
    usual_interval_ += (interval - usual_interval_) / kIntervalMemoryFrames;
  }
  last_present_ = now;

  // A game that presents as soon as we give way was waiting for us. A slow frame ends at any time.
  const Ns gave_way = std::exchange(gave_way_, kUnknown);
  const bool stalled = known(gave_way) && now - gave_way < work_ + kCatchUpTime;
  suspicion_ = stalled ? suspicion_ + kSuspicionOfStall : std::max(0, suspicion_ - 1);
  if (suspicion_ > kMostSuspicion) {
    suspicion_ = 0;
    rest_frames_ = std::clamp(2 * rest_frames_, kFirstRestFrames, kLongestRestFrames);
    rest_until_present_ = presents_ + rest_frames_;
  }

  if (!in_use()) {
    depth_ = 0;
    return false;
  }
  if (presents_ > signals_ + depth_ + 1) depth_ = presents_ - signals_ - 1;
  if (presents_ > signals_ + depth_ || beginning_after_ != 0) return false;
  begun_after_ = presents_;
  return true;
}

Gate::Step Gate::step_for(std::uint64_t signal, bool holds_resources) {
  if (!holds_resources) rest_until_present_ = 0;
  if (signal <= signals_ || !in_use() || beginning_after_ != 0) return Step::kLetThrough;
  if (presents_ < signal + depth_) {
    const bool holds = holds_signals() && presents_ != give_way_at_;
    return holds ? Step::kAwaitPresent : Step::kLetThrough;
  }
  if (begun_after_ == presents_) return Step::kLetThrough;
  beginning_after_ = presents_;
  return Step::kBeginFrame;
}

Ns Gate::patience() const {
  return std::clamp(kPatienceIntervals * usual_interval_, kLeastPatience, kMostPatience);
}

void Gate::ran_out_of_patience(std::uint64_t signal, bool holds_resources, Ns now) {
  // If the frame was only slow, the game will get ahead of a signal, and the depth grows back.
  depth_ = presents_ - std::min(signal, presents_);
  give_way_at_ = presents_;
  if (holds_resources) gave_way_ = now;
}

void Gate::let_through(std::uint64_t signal) {
  signals_ = std::max(signals_, signal);
}

void Gate::frame_began() {
  beginning_after_ = 0;
  begun_after_ = presents_;
}

void Gate::note_frame(bool wants_hold) {
  const bool was_engaged = frames_since_wanted_ < kIdleFrames;
  if (wants_hold && presents_ >= idle_until_present_) {
    if (!was_engaged) engaged_at_ = presents_;
    frames_since_wanted_ = 0;
  } else if (was_engaged && ++frames_since_wanted_ == kIdleFrames) {
    const bool brief = presents_ - engaged_at_ < kBriefHoldingFrames;
    idle_frames_ =
        brief ? std::clamp(2 * idle_frames_, kBriefHoldingFrames, kLongestRestFrames) : 0;
    idle_until_present_ = presents_ + idle_frames_;
  }
}

Ns Gate::end_of_work(Ns start, Ns resumed, Ns present) {
  const bool hidden = resumed > start + kCatchUpTime &&
                      present - resumed < kCatchUpTime + (resumed - start) / kWaitPerCatchUp;
  const Ns guess = to_ns(kHiddenWorkFactor * static_cast<double>(work_));
  work_ = hidden ? std::min(guess, present - start) : present - start;
  return start + work_;
}

}  // namespace tactus::runtime
