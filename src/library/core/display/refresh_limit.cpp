#include "library/core/display/refresh_limit.hpp"

#include <algorithm>
#include <cmath>

#include "library/base/invariant.hpp"
#include "library/core/display/grid.hpp"
#include "library/core/display/tuning.hpp"

namespace tactus::core {

void RefreshLimit::set_stated(double period) {
  if (period == stated_period_) return;
  stated_period_ = period;
  const bool measured = state_ == State::kConfirmed || state_ == State::kMeasured;
  if (measured && same_mode(period_, period)) {
    enter(State::kConfirmed, period);
  } else {
    enter(period > 0 ? State::kStated : State::kUnknown, period);
  }
}

void RefreshLimit::restore_stated() {
  if (state_ == State::kUnknown && stated_period_ > 0) enter(State::kStated, stated_period_);
}

void RefreshLimit::forget() {
  enter(State::kUnknown, 0);
}

void RefreshLimit::enter(State state, double period) {
  assert_invariant((state == State::kUnknown) == (period == 0));
  state_ = state;
  period_ = period_when_set_ = mean_interval_ = period;
  work_when_measured_ = mean_work_;
  run_ = {};
}

bool RefreshLimit::observe(const Flip& flip, Ns shortest_wait, bool display_is_fixed) {
  using namespace tuning::limit;
  mean_work_ += kWorkGain * (static_cast<double>(flip.work) - mean_work_);
  if (state_ != State::kUnknown) look_for_disproof(flip);

  extend_run(flip, shortest_wait);
  const bool precise = run_.scatter <= to_ns(kPrecisionShare * static_cast<double>(run_.duration));
  if (run_.flips < kMeasuredFlips || !precise) return false;
  const double interval = run_.interval();
  const bool proven = display_set_the_pace(flip, display_is_fixed) && possible_period(interval);
  run_ = {};
  if (!proven) return false;
  // A stated period may be rounded, but it bounds the measurement: noise cannot lengthen it.
  if (same_mode(interval, stated_period_)) {
    enter(State::kConfirmed, std::min(interval, stated_period_));
  } else {
    enter(State::kMeasured, interval);
  }
  return true;
}

void RefreshLimit::look_for_disproof(const Flip& flip) {
  using namespace tuning::limit;
  mean_interval_ += kIntervalGain * (static_cast<double>(flip.interval) - mean_interval_);
  period_ = std::min(period_, mean_interval_);
  const bool flips_are_faster = period_ < (1 - kDisprovedShare) * period_when_set_;
  const bool frames_are_lighter = mean_work_ < (1 - kLighterWorkShare) * work_when_measured_;
  if (flips_are_faster || (state_ == State::kMeasured && frames_are_lighter)) forget();
}

void RefreshLimit::extend_run(const Flip& flip, Ns shortest_wait) {
  using namespace tuning::limit;
  const auto interval = static_cast<double>(flip.interval);
  const bool stretched_by_us =
      flip.held_for_a_rate && flip.held > to_ns(kNegligibleHoldShare * interval);
  // Off a grid, a frame that was shown at once came late by itself, however evenly.
  const bool stretched_by_work =
      flip.vblanks == 0 && flip.first_frame_wait - shortest_wait < tuning::flips::kSameHardwareTime;
  if (stretched_by_us || stretched_by_work) {
    run_ = {};
    return;
  }
  // Behind a queue the display sets every interval, so there only the timestamps are uneven.
  const bool behind_queue = flip.vblanks == 0 && run_.flips > 0 &&
                            std::min(run_.least_time_queued, flip.wait - shortest_wait) >
                                to_ns(kQueuedShare * run_.interval());
  const bool even = std::abs(flip.interval - run_.first_interval) <= to_ns(kSteadyShare * interval);
  if (!even && !behind_queue) run_ = {.first_interval = flip.interval};
  run_.scatter = std::max(run_.scatter, std::abs(flip.interval - run_.first_interval));
  ++run_.flips;
  run_.duration += flip.interval;
  run_.least_time_queued = std::min(run_.least_time_queued, flip.wait - shortest_wait);
  run_.most_time_queued = std::max(run_.most_time_queued, flip.first_frame_wait - shortest_wait);
}

bool RefreshLimit::display_set_the_pace(const Flip& flip, bool display_is_fixed) const {
  using namespace tuning::limit;
  // A queue in front of an unreported GPU would look like one in front of the display.
  if (!flip.gpu_reported && !display_is_fixed) return false;
  const double interval = run_.interval();
  if (run_.most_time_queued > to_ns(kQueuedShare * interval)) return true;

  // A short swap chain leaves no room for a long queue. A short one is enough to confirm what we
  // were told.
  return same_mode(interval, stated_period_) &&
         run_.least_time_queued > to_ns(kBrieflyQueuedShare * interval);
}

}  // namespace tactus::core
