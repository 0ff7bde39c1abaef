#include "library/core/display/vsync_clock.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "library/base/invariant.hpp"

namespace tactus::core {

void VsyncClock::set_hint(double period, bool advertised) {
  hint_is_advertised_ = advertised;
  if (period == hint_) return;
  hint_ = period;
  if (period == 0) return;
  if (locked_ && !matches_hint()) unlock();
  if (!locked_) grid_.period = period;
}

/// How late a timestamp may be and still count as on the grid.
double VsyncClock::tolerance() const {
  using namespace tuning::clock;
  return std::min(kToleranceLatenesses * lateness_ + timer_error(),
                  kLargestTolerancePeriods * grid_.period);
}

double VsyncClock::timer_error() const {
  using namespace tuning::clock;
  return std::min(kTimerErrorNs, kLargestTimerErrorPeriods * grid_.period);
}

bool VsyncClock::observe(Ns time) {
  phase_jump_ = 0;
  if (time_count_ > 0 && time <= times_[time_count_ - 1]) {
    // A little behind is a repeat or out of order. Far behind, it is the history that is wrong.
    if (times_[time_count_ - 1] - time < kLongestRefresh) {
      return locked_ && std::abs(time - grid_.time_of(grid_.nearest(time))) <= to_ns(tolerance());
    }
    unlock();
  }
  keep(time);
  ++observed_;
  if (!locked_) {
    grid_.origin = time;
    search();
    return locked_;
  }
  const bool on_grid = follow(time);
  const bool noisy = lateness_ > tuning::clock::kNoisyLatenessPeriods * grid_.period;
  if (locked_ && noisy && !matches_hint()) search();
  assert_invariant(!locked_ || (vblank_count_ > 0 && grid_.period > 0));
  return on_grid;
}

void VsyncClock::unlock() {
  locked_ = false;
  time_count_ = 0;
}

void VsyncClock::drop_unseen_vblanks() {
  if (!locked_ || vblank_count_ < kKeptTimestamps) return;
  std::int64_t step = 0;
  for (std::size_t i = vblank_count_ - kKeptTimestamps + 1; i < vblank_count_ && step != 1; ++i) {
    step = std::gcd(step, vblanks_[i].number - vblanks_[i - 1].number);
  }
  const double period = grid_.period * static_cast<double>(step);
  if (step <= 1 || period > kLongestRefresh) return;
  grid_ = {grid_.time_of(vblanks_[vblank_count_ - 1].number), period};
  first_fitted_period_ = period;
  vblanks_[0] = {0, grid_.origin};
  vblank_count_ = 1;
}

void VsyncClock::keep(Ns time) {
  if (time_count_ == times_.size()) {
    std::shift_left(times_.begin(), times_.end(), 1);
    --time_count_;
  }
  times_[time_count_++] = time;
}

/// Looks for the hinted grid first, and for any other only if there is none in use.
void VsyncClock::search() {
  if (time_count_ == times_.size() && observed_ % tuning::clock::kSearchIntervalTimestamps != 0) {
    return;
  }
  const std::span times(times_.data(), time_count_);
  std::array<Vblank, kKeptTimestamps> numbered;
  auto found = find_grid_near(hint_, times, numbered);
  if (!found && !locked_) found = find_grid(times, numbered);
  if (!found) return;
  // Whole milliseconds fit many fine grids, but no display is faster than its window system says.
  const double shortest = (1 - tuning::clock::kOtherModeShare) * hint_;
  if (hint_is_advertised_ && found->grid.period < shortest) return;

  std::copy_n(numbered.begin(), found->count, vblanks_.begin());
  vblank_count_ = found->count;
  grid_ = found->grid;
  lateness_ = found->lateness;
  first_fitted_period_ = grid_.period;
  bound_by_advertised_period();
  recent_lateness_ = {};
  recent_off_grid_ = 0;
  drifting_timestamps_ = 0;
  locked_ = true;
}

/// Takes a timestamp while locked, and returns whether it lies on the grid.
bool VsyncClock::follow(Ns time) {
  using namespace tuning::clock;
  const Vblank latest = vblanks_[vblank_count_ - 1];
  if (static_cast<double>(time - latest.time) > kLongestSilencePeriods * grid_.period) {
    shift(time - grid_.time_of(latest.number + 1), 1);
  }
  const std::int64_t number = grid_.number_of_timestamp(time);
  const auto late = static_cast<double>(time - grid_.time_of(number));
  const bool is_new = number > latest.number;
  const bool rest_of_a_batch = !is_new && time - times_[time_count_ - 2] < kShortestRefresh / 2;
  if (rest_of_a_batch) return false;
  if (shows_double_rate(late)) {
    halve_period();
    return false;
  }

  const bool on_grid = is_new && late <= tolerance() && late >= -timer_error();
  recent_off_grid_ = ((recent_off_grid_ << 1U) | (on_grid ? 0U : 1U)) & ((1U << kRecent) - 1);
  if (has_drifted(late) || std::popcount(recent_off_grid_) >= kOffGridTimestampsToUnlock) {
    // Only the latest timestamps are of the new mode, so the search begins from those.
    const std::size_t kept = std::min<std::size_t>(time_count_, kOffGridTimestampsToUnlock);
    std::shift_left(times_.begin(), times_.begin() + time_count_, time_count_ - kept);
    time_count_ = kept;
    locked_ = false;
    return false;
  }
  recent_lateness_[observed_ % kRecent] = late;
  if (follow_phase_jump()) {
    if (is_new) add_to_fit({number, time}, lateness_);
    return false;
  }
  if (on_grid) add_to_fit({number, time}, late);
  return on_grid;
}

void VsyncClock::add_to_fit(const Vblank& vblank, double late) {
  using namespace tuning::clock;
  if (vblank_count_ == vblanks_.size()) {
    std::shift_left(vblanks_.begin(), vblanks_.end(), kRefitVblanks);
    vblank_count_ -= kRefitVblanks;
  }
  vblanks_[vblank_count_++] = vblank;
  const double clipped = std::min(std::abs(late), kToleranceLatenesses * lateness_ + kNoiseNs);
  lateness_ += kLatenessGain * (clipped - lateness_);
  if (late < 0) grid_.origin += to_ns(late);  // No timestamp comes before its vblank.
  const bool few = vblank_count_ >= kFirstRefitVblanks && vblank_count_ < kRefitVblanks;
  if (few || late < -kNoiseNs || vblank_count_ % kRefitVblanks == 0) refit();
}

/// Timestamps that fall just between our vblanks are vblanks too: the display is twice as fast.
bool VsyncClock::shows_double_rate(double late) {
  using namespace tuning::clock;
  const double half = grid_.period / 2;
  const bool precise = lateness_ < kNoisyLatenessPeriods * half && half > kShortestRefresh;
  const bool halfway = std::abs(late - half) < kHalfwayLatenesses * lateness_ + kHalfwayNoiseNs;
  if (hint_is_advertised_ || !precise || !halfway) return false;
  return observed_ - std::exchange(observed_at_last_halfway_, observed_) < kHalfwayMemoryTimestamps;
}

void VsyncClock::halve_period() {
  first_fitted_period_ = grid_.period /= 2;
  for (Vblank& vblank : std::span(vblanks_).first(vblank_count_)) vblank.number *= 2;
  recent_lateness_ = {};
  recent_off_grid_ = 0;
}

/// Noise goes both ways, but a slightly different rate moves every timestamp the same way. A
/// millisecond timer also makes them later and later, but by no more than its error.
bool VsyncClock::has_drifted(double late) {
  using namespace tuning::clock;
  int& run = drifting_timestamps_;
  if (late < -kLeastDriftStepNs) {
    run = std::min(run, 0) - 1;
  } else if (late > recent_lateness_[(observed_ - 1) % kRecent] + kLeastDriftStepNs) {
    run = std::max(run, 0) + 1;
  } else {
    run = 0;
  }
  return run <= -kDriftingTimestampsToUnlock ||
         (run >= kDriftingTimestampsToUnlock && late > kTimerErrorNs);
}

/// Timestamps that agree with each other but not with the grid mean that its phase has moved. A
/// large jump shows in a few of them, and a small one in all the recent ones. Unless the period is
/// advertised, a small one is left to the fit, as it may be a slightly different rate.
bool VsyncClock::follow_phase_jump() {
  using namespace tuning::clock;
  double least = recent_lateness_[observed_ % kRecent];
  double most = least;
  for (std::size_t count = 2; count <= kRecent; ++count) {
    const double late = recent_lateness_[(observed_ + kRecent + 1 - count) % kRecent];
    least = std::min(least, late);
    most = std::max(most, late);
    if (least <= kNoiseNs && most >= -timer_error()) return false;  // One of them is on time.
    const double scatter = most - least;
    const bool large =
        count == kJumpTimestamps && (least > tolerance() || most < -timer_error()) &&
        scatter < kToleranceLatenesses * lateness_ + kJumpScatterShare * std::abs(least) + kNoiseNs;
    const bool small = hint_is_advertised_ && count == kRecent && least > scatter + kNoiseNs;
    if (!large && !small) continue;
    phase_jump_ = to_ns(least);
    shift(phase_jump_, count);
    if (small) lateness_ = std::min(lateness_, scatter / 2);
    recent_off_grid_ &= ~((1U << count) - 1);
    recent_lateness_ = {};
    return true;
  }
  return false;
}

/// Moves the grid, and the history from before the jump with it, so that it still gives the period.
void VsyncClock::shift(Ns by, std::size_t timestamps_since) {
  const Ns jump = times_[time_count_ - std::min(timestamps_since, time_count_)];
  grid_.origin += by;
  for (Vblank& vblank : std::span(vblanks_).first(vblank_count_)) {
    if (vblank.time < jump) vblank.time += by;
  }
}

/// A compositor whose clock waits for late frames would confirm any longer period that we paced to.
void VsyncClock::bound_by_advertised_period() {
  const double longest = (1 + tuning::clock::kLongerThanAdvertisedShare) * hint_;
  const bool other_mode = grid_.period > (1 + tuning::clock::kOtherModeShare) * hint_;
  if (!hint_is_advertised_ || grid_.period <= longest || other_mode) return;
  grid_ = {0, longest};
  Ns origin = kNever;
  for (const Vblank& vblank :
       std::span(vblanks_).first(vblank_count_).last(std::min(vblank_count_, kRecent))) {
    origin = std::min(origin, vblank.time - grid_.time_of(vblank.number));
  }
  grid_.origin = origin;
}

void VsyncClock::refit() {
  const std::span vblanks = std::span(vblanks_).first(vblank_count_);
  if (vblanks.size() < 2) return;
  const std::int64_t latest = vblanks.back().number;
  for (Vblank& vblank : vblanks) vblank.number -= latest;
  grid_ = lower_envelope(vblanks);
  bound_by_advertised_period();
  const double longest = (1 + tuning::clock::kLongerThanFirstFitShare) * first_fitted_period_;
  if ((!matches_hint() && grid_.period > longest) || !possible_period(grid_.period)) {
    grid_.period = hint_;
    unlock();
  }
}

}  // namespace tactus::core
