#include "library/core/display/vsync_clock.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace tactus::core {
namespace {

constexpr std::size_t kRefitInterval = 32;
constexpr int kStraysToUnlock = 6;      // Of the last twelve timestamps.
constexpr double kLongestCoast = 1000;  // Periods; after more, the phase is anyone's guess.
constexpr int kDriftsToUnlock = 8;
constexpr double kLeastDrift = 2 * kMicrosecond;
constexpr double kCoarsestTimer = 1100 * kMicrosecond;
constexpr double kLongestTrustedRatio = 1.0015;
constexpr std::uint64_t kHalfwayMemory = 128;
constexpr double kLongestCreep = 1.015;
constexpr double kNoisy = 0.05;  // Periods of lateness.
constexpr double kLeastTolerance = 100 * kMicrosecond;

}  // namespace

void VsyncClock::set_hint(double period, bool trusted) {
  hint_trusted_ = trusted;
  if (period == hint_) return;
  hint_ = period;
  if (period == 0) return;
  if (locked_ && !as_advertised()) unlock();
  if (!locked_) grid_.period = period;
}

double VsyncClock::tolerance() const {
  return std::min(3 * lateness_ + timer_error(), 0.55 * grid_.period);
}

/// Vblanks that a millisecond timer drives or stamps can stay on a false grid until it ticks.
double VsyncClock::timer_error() const {
  return std::min(kCoarsestTimer, 0.19 * grid_.period);
}

bool VsyncClock::observe(Ns time) {
  slip_ = 0;
  if (time_count_ > 0 && time <= times_[time_count_ - 1]) {
    // A little behind is a repeat or out of order. Far behind, it is the history that is wrong.
    if (times_[time_count_ - 1] - time < kLongestRefresh) {
      const auto late =
          static_cast<double>(locked_ ? time - grid_.time_of(grid_.nearest(time)) : 0);
      return locked_ && std::abs(late) <= tolerance();
    }
    unlock();
  }
  remember(time);
  ++observed_;
  if (!locked_) {
    grid_.origin = time;
    acquire();
    return locked_;
  }
  const bool fits = follow(time);
  // Very noisy timestamps fit a wrong grid for a while, so the advertised one gets another chance.
  if (locked_ && !as_advertised() && lateness_ > kNoisy * grid_.period) acquire();
  return fits;
}

void VsyncClock::unlock() {
  locked_ = false;
  time_count_ = 0;
}

void VsyncClock::coarsen(std::int64_t factor) {
  grid_ = {grid_.time_of(vblanks_[vblank_count_ - 1].number),
           grid_.period * static_cast<double>(factor)};
  first_period_ = grid_.period;
  vblanks_[0] = {0, grid_.origin};
  vblank_count_ = 1;
}

std::int64_t VsyncClock::common_step() const {
  if (!locked_ || vblank_count_ < kRemembered) return 1;
  std::int64_t step = 0;
  for (std::size_t i = vblank_count_ - kRemembered + 1; i < vblank_count_ && step != 1; ++i) {
    step = std::gcd(step, vblanks_[i].number - vblanks_[i - 1].number);
  }
  return grid_.period * static_cast<double>(step) <= kLongestRefresh ? step : 1;
}

bool VsyncClock::as_advertised() const {
  return std::abs(hint_ - grid_.period) < kHintTolerance * grid_.period;
}

void VsyncClock::remember(Ns time) {
  if (time_count_ == times_.size()) {
    std::shift_left(times_.begin(), times_.end(), 1);
    --time_count_;
  }
  times_[time_count_++] = time;
}

void VsyncClock::acquire() {
  // A display that has no grid should not pay for the search on every frame.
  if (time_count_ == times_.size() && observed_ % 8 != 0) return;
  const std::span times(times_.data(), time_count_);
  std::array<Vblank, kRemembered> numbered;
  auto found = find_grid_near(hint_, times, numbered);
  if (!found && !locked_) found = find_grid(times, numbered);
  if (!found) return;
  // Whole milliseconds fit many fine grids, but no display is faster than its window system says.
  if (hint_trusted_ && found->grid.period < (1 - 2 * kHintTolerance) * hint_) return;
  std::copy_n(numbered.begin(), found->count, vblanks_.begin());
  grid_ = found->grid;
  lateness_ = found->lateness;
  vblank_count_ = found->count;
  first_period_ = grid_.period;
  bound_by_hint();
  offsets_ = {};
  strays_ = 0;
  drift_ = 0;
  locked_ = true;
}

bool VsyncClock::follow(Ns time) {
  const Vblank latest = vblanks_[vblank_count_ - 1];
  if (static_cast<double>(time - latest.time) > kLongestCoast * grid_.period) {
    shift(time - grid_.time_of(latest.number + 1), 1);
  }
  const std::int64_t number = grid_.stamped(time);
  const auto late = static_cast<double>(time - grid_.time_of(number));
  if (number <= latest.number && time - times_[time_count_ - 2] < kShortestRefresh / 2) {
    return false;  // The rest of a batch.
  }

  if (halfway_again(late)) {
    halve_period();
    return false;
  }

  const bool fits = number > latest.number && late <= tolerance() && late >= -timer_error();
  strays_ = ((strays_ << 1U) | (fits ? 0U : 1U)) & 0xfffU;
  if (drifted(late) || std::popcount(strays_) >= kStraysToUnlock) {
    // Only the latest timestamps are of the new mode.
    const std::size_t kept = std::min<std::size_t>(time_count_, kStraysToUnlock);
    std::shift_left(times_.begin(), times_.begin() + time_count_, time_count_ - kept);
    time_count_ = kept;
    locked_ = false;
    return false;
  }
  offsets_[observed_ % kOffsets] = late;
  if (follow_phase_jump()) {
    if (number > latest.number) accept({number, time}, lateness_);
    return false;
  }
  if (fits) accept({number, time}, late);
  return fits;
}

void VsyncClock::accept(const Vblank& vblank, double late) {
  if (vblank_count_ == vblanks_.size()) {
    std::shift_left(vblanks_.begin(), vblanks_.end(), kRefitInterval);
    vblank_count_ -= kRefitInterval;
  }
  vblanks_[vblank_count_++] = vblank;
  lateness_ += (std::min(std::abs(late), 3 * lateness_ + kLeastTolerance) - lateness_) / 16;
  if (late < 0) grid_.origin += to_ns(late);
  const bool young = vblank_count_ >= 8 && vblank_count_ < kRefitInterval;
  if (young || late < -kLeastTolerance || vblank_count_ % kRefitInterval == 0) refit();
}

/// Timestamps that fall just between our vblanks are vblanks too: the display is twice as fast.
bool VsyncClock::halfway_again(double late) {
  const bool precise = lateness_ < kNoisy * grid_.period / 2 && grid_.period > 2 * kShortestRefresh;
  const bool halfway = std::abs(late - grid_.period / 2) < 2 * lateness_ + kLeastTolerance / 2;
  if (hint_trusted_ || !precise || !halfway) return false;
  return observed_ - std::exchange(last_halfway_, observed_) < kHalfwayMemory;
}

void VsyncClock::halve_period() {
  first_period_ = grid_.period /= 2;
  for (Vblank& vblank : std::span(vblanks_).first(vblank_count_)) vblank.number *= 2;
  offsets_ = {};
  strays_ = 0;
}

/// Noise does not keep to one direction; a slightly different rate does. So does a coarse timer,
/// but only until it ticks.
bool VsyncClock::drifted(double late) {
  const bool later = late > offsets_[(observed_ - 1) % offsets_.size()] + kLeastDrift;
  const bool earlier = late < -kLeastDrift;
  drift_ = earlier ? std::min(drift_, 0) - 1 : (later ? std::max(drift_, 0) + 1 : 0);
  return drift_ <= -kDriftsToUnlock || (drift_ >= kDriftsToUnlock && late > kCoarsestTimer);
}

/// Timestamps that agree with each other but not with the grid mean that its phase has moved.
/// A large jump shows in three of them, a small one in twelve. Without a trusted hint, small
/// ones are left to the fit: they may be a coarse timer's ticks, or a slightly different rate.
bool VsyncClock::follow_phase_jump() {
  double least = offsets_[observed_ % kOffsets];
  double most = least;
  for (std::size_t count = 2; count <= kOffsets; ++count) {
    const double offset = offsets_[(observed_ + kOffsets + 1 - count) % kOffsets];
    least = std::min(least, offset);
    most = std::max(most, offset);
    if (least <= kLeastTolerance && most >= -timer_error()) return false;
    const bool large = count == 3 && (least > tolerance() || most < -timer_error()) &&
                       most - least < 3 * lateness_ + std::abs(least) / 4 + kLeastTolerance;
    const bool slight =
        hint_trusted_ && count == kOffsets && least > most - least + kLeastTolerance;
    if (!large && !slight) continue;
    slip_ = to_ns(least);
    shift(slip_, count);
    if (slight) lateness_ = std::min(lateness_, (most - least) / 2);
    strays_ &= ~((1U << count) - 1);
    offsets_ = {};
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
void VsyncClock::bound_by_hint() {
  const double longest = hint_ * kLongestTrustedRatio;
  if (!hint_trusted_ || grid_.period <= longest || grid_.period > hint_ * (1 + 2 * kHintTolerance))
    return;
  const std::span latest =
      std::span(vblanks_).first(vblank_count_).last(std::min(vblank_count_, kOffsets));
  grid_ = {0, longest};
  Ns origin = kNever;
  for (const Vblank& vblank : latest)
    origin = std::min(origin, vblank.time - grid_.time_of(vblank.number));
  grid_.origin = origin;
}

void VsyncClock::refit() {
  const std::span vblanks = std::span(vblanks_).first(vblank_count_);
  if (vblanks.size() < 2) return;
  const std::int64_t latest = vblanks.back().number;
  for (Vblank& vblank : vblanks) vblank.number -= latest;
  grid_ = lower_envelope(vblanks);
  bound_by_hint();
  // Where flips follow our own pacing, the fit confirms any period and creeps ever longer.
  const bool crept = !as_advertised() && grid_.period > first_period_ * kLongestCreep;
  if (crept || grid_.period < 0.9 * kShortestRefresh || grid_.period > 1.1 * kLongestRefresh) {
    grid_.period = hint_;
    unlock();
  }
}

}  // namespace tactus::core
