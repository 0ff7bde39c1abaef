#include "library/core/plan/safety_net.hpp"

#include <algorithm>

#include "library/base/invariant.hpp"

namespace tactus::core {

void SafetyNet::observe(const Frame& frame) {
  using namespace tuning::safety;
  const auto shortest =
      static_cast<double>(std::max(frame.shortest_interval, std::ranges::max(frame.busy_time)));
  frame_time_ = frame_time_ > 0 ? frame_time_ + kMeanGain * (shortest - frame_time_) : shortest;
  mean_held_ += kMeanGain * (static_cast<double>(frame.held) + 1 - mean_held_);

  // What was lost on a loading screen says nothing of the light frames after it.
  frame_time_in_debt_ = debt_ > 0 ? std::max(frame_time_in_debt_, frame_time_) : 0;
  if (frame_time_ < kNewSceneShare * frame_time_in_debt_) forgive();

  debt_ = std::max(debt_, -kSavedAllowanceFrames * frame_time_) + time_lost_in(frame) -
          kAllowedLossShare * static_cast<double>(frame.interval);
  update_state();
  if (state_ == State::kStandingAside) {
    trial_.interrupt();
  } else if (frame.interval > 0) {
    update_trial(frame);
  }
  assert_invariant(given_back() >= 0);
}

void SafetyNet::update_state() {
  using namespace tuning::safety;
  ++frames_in_state_;
  const State previous = state_;
  switch (state_) {
    case State::kPacing:
      if (debt_ > 0) state_ = State::kGivingBack;
      if (frames_in_state_ > kLongestRestFrames) rest_frames_ = 0;
      break;
    case State::kGivingBack:
      if (debt_ <= 0) {
        state_ = State::kPacing;
      } else if (debt_ >= kLargestDebtFrames * frame_time_ ||
                 mean_held_ < kWorthlessHoldShare * frame_time_) {
        state_ = State::kStandingAside;
        rest_frames_ = std::clamp(2 * rest_frames_, kFirstRestFrames, kLongestRestFrames);
      }
      break;
    case State::kStandingAside:
      if (frames_in_state_ >= rest_frames_ && debt_ <= 0) state_ = State::kPacing;
      break;
  }
  if (state_ != previous) frames_in_state_ = 0;
}

void SafetyNet::update_trial(const Frame& frame) {
  const Ns uncertain =
      frame.certain_busy_time < std::ranges::max(frame.busy_time)
          ? frame.interval - std::max(frame.certain_busy_time, frame.shortest_interval)
          : 0;
  mean_uncertain_time_ +=
      tuning::safety::kMeanGain * (static_cast<double>(uncertain) + 1 - mean_uncertain_time_);
  const double least = tuning::trial::kDoubtShare * frame_time_;
  const bool doubt = mean_held_ > least && (frame.latency_in_doubt || mean_uncertain_time_ > least);
  trial_.observe(frame.interval, frame.latency, doubt);
}

tactus_reason SafetyNet::reason_to_stand_aside() const {
  if (state_ == State::kStandingAside) return TACTUS_REASON_COSTS_FRAME_RATE;
  if (trial_.allows_pacing()) return TACTUS_REASON_UNKNOWN;
  switch (trial_.verdict()) {
    case Trial::Verdict::kCostsFrameRate:
      return TACTUS_REASON_COSTS_FRAME_RATE;
    case Trial::Verdict::kRaisesLatency:
      return TACTUS_REASON_NO_LATENCY_GAIN;
    case Trial::Verdict::kHelps:
      break;
  }
  return TACTUS_REASON_UNPACED_TRIAL;
}

/// Follows the frame through the pipeline, asking at each step how much sooner it could have got
/// there without our holds. The result is negative if it came sooner than some part can keep up.
double SafetyNet::time_lost_in(const Frame& frame) {
  const auto spare = [&](Ns needed) { return static_cast<double>(frame.interval - needed); };
  // Even the shortest hold can cost a whole vblank.
  if (frame.held > 0)
    start_ahead_by_ += static_cast<double>(std::max(frame.held, frame.vblank_period));
  // A stage gains by its idle time, but cannot get ahead of the one that feeds it.
  double ahead_by = start_ahead_by_;
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    ahead_by = stage_ahead_by_[stage] =
        std::min(ahead_by, stage_ahead_by_[stage] + spare(frame.busy_time[stage]));
  }
  const double lost = std::min(ahead_by, spare(frame.shortest_interval));

  // What did not reach the screen is a queue, which could absorb a later spike.
  const double deepest_queue = tuning::safety::kDeepestQueueFrames * frame_time_;
  start_ahead_by_ = std::min(start_ahead_by_ - lost, deepest_queue);
  for (double& stage : stage_ahead_by_) stage = std::min(stage - lost, deepest_queue);
  return lost;
}

void SafetyNet::forgive() {
  debt_ = std::min(debt_, 0.0);
  state_ = State::kPacing;
  rest_frames_ = 0;
}

}  // namespace tactus::core
