#include "library/core/display/latch_learner.hpp"

#include <algorithm>

#include "library/base/invariant.hpp"

namespace tactus::core {

void LatchLearner::hit(double margin) {
  using namespace tuning::latch;
  ++frames_in_state_;
  ++frames_since_miss_;
  closest_hit_ = std::min(closest_hit_ + kClosestHitGrowthNs, margin);
  if (frames_since_miss_ > kRepeatedMissFrames && state_ != State::kTesting) {
    shortest_held_latch_ = std::min(shortest_held_latch_, latch_);
  }
  const bool cut_in = missed_margin_ > shortest_held_latch_ + kCutInPeriods * period_;
  frames_since_cut_in_ = cut_in ? frames_since_cut_in_ + 1 : 0;

  // A hit far inside the margin that missed means that a compositor has left.
  if (margin < missed_margin_ - period_ / 2 && state_ != State::kTesting) {
    hold_above(std::max(0.0, missed_margin_ - period_));
  }
  if (margin > missed_margin_) latch_ = std::min(latch_, margin);

  switch (state_) {
    case State::kRising:
      if (frames_in_state_ >= kRisingHitFrames) enter(State::kSettling);
      break;
    case State::kSettling:
      latch_ -= kSettlingGain * (latch_ - missed_margin_);
      if (latch_ <= missed_margin_ + clearance()) hold_above(missed_margin_);
      break;
    case State::kHolding:
      if (static_cast<double>(frames_in_state_) > frames_until_test()) test_now();
      break;
    case State::kTesting:
      step_ = std::min(step_ * kTestStepFactor, kLargestTestStepPeriods * period_);
      latch_ = std::max(0.0, latch_ - step_);
      // The slack can hide a short latch for a while, so it has gone only after a long time at 0.
      if (static_cast<double>(frames_in_state_) > 2 * frames_until_test()) {
        test_interval_ = kFirstTestFrames;
        hold_above(0);
      }
      break;
  }
  assert_invariant(latch_ >= 0 && latch_ <= 2 * kLongestNs);
}

void LatchLearner::miss(double margin) {
  using namespace tuning::latch;
  margin = std::min(margin, kLongestNs);
  const bool testing = state_ == State::kTesting;
  if (margin <= (testing ? latch_ : missed_margin_)) return;  // The frame was simply late.

  const bool misses_keep_coming = frames_since_miss_ <= kRisingHitFrames;
  if (testing && margin < missed_margin_ + 2 * clearance()) {
    // The latch is still there. The test took steps, so it may lie two of them above this miss.
    if (margin > missed_margin_ - period_ / 2) {
      test_interval_ = std::min(kTestIntervalFactor * test_interval_, kLongestTestFrames);
    }
    hold_above(std::max(margin, std::min(margin + 2 * step_, missed_margin_)));
  } else if (margin < latch_) {
    // The estimate is long enough already, but must not settle below this.
    missed_margin_ = margin;
    latch_ = std::max(latch_, margin + clearance());
    return;
  } else if (margin < closest_hit_ && (state_ == State::kSettling || !misses_keep_coming)) {
    // It missed with less margin than any recent hit, so the latch caused it and not a stall.
    hold_above(margin);
  } else if (misses_keep_coming) {
    rise_above(std::min(margin, last_miss_));  // The latch is longer still.
  } else if (frames_since_miss_ <= kRepeatedMissFrames && margin < closest_hit_ + 2 * clearance()) {
    // A second miss close to the hits: the latch varies, or has grown a little.
    hold_above(std::max(missed_margin_, std::min(margin, last_miss_)));
  }
  last_miss_ = margin;
  frames_since_miss_ = 0;
}

void LatchLearner::raise_to(double latch) {
  using namespace tuning::latch;
  if (state_ == State::kTesting) {
    test_interval_ = std::min(kTestIntervalFactor * test_interval_, kLongestTestFrames);
  }
  const double higher = std::max(latch_, std::min(latch, kLongestNs));
  missed_margin_ = std::clamp(latch, 0.0, kLongestNs);
  latch_ = higher;
  enter(State::kSettling);
  frames_since_miss_ = 0;
}

void LatchLearner::test_now() {
  if (missed_margin_ == 0) return;
  enter(State::kTesting);
  step_ = tuning::latch::kFirstTestStepNs;
}

void LatchLearner::enter(State state) {
  state_ = state;
  frames_in_state_ = 0;
}

void LatchLearner::hold_above(double missed_margin) {
  missed_margin_ = missed_margin;
  latch_ = missed_margin > 0 ? missed_margin + clearance() : 0;
  enter(State::kHolding);
}

void LatchLearner::rise_above(double missed_margin) {
  using namespace tuning::latch;
  const double previous_step = state_ == State::kRising ? step_ : 0;
  step_ = std::min(kRiseFactor * previous_step + clearance(), kLargestRisePeriods * period_);
  if (missed_margin > missed_margin_ + period_ / 2) test_interval_ = kFirstTestFrames;
  missed_margin_ = std::max(missed_margin_, missed_margin);
  latch_ = std::min(std::max(latch_, missed_margin_) + step_, kLongestNs);
  closest_hit_ = kLongestNs;  // Those hits were under another latch.
  enter(State::kRising);
}

double LatchLearner::clearance() const {
  using namespace tuning::latch;
  return kClearanceNs + (includes_work_ ? kUnreportedWorkShare * latch_ : 0);
}

double LatchLearner::frames_until_test() const {
  using namespace tuning::latch;
  if (frames_since_cut_in_ > 0 && frames_since_cut_in_ < kLongestCutInFrames) {
    return std::clamp(kCutInTestShare * static_cast<double>(frames_since_cut_in_), kFirstTestFrames,
                      kLongestCutInTestFrames);
  }
  const double times_shorter = period_ / (missed_margin_ + clearance());
  return test_interval_ * std::clamp(times_shorter, 1.0, kShortLatchIntervalFactor);
}

}  // namespace tactus::core
