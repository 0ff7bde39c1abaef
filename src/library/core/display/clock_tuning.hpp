#pragma once

// The constants for finding and following a grid of vblanks. ../tuning.hpp explains the units in
// their names. A timestamp's "lateness" is how long after its vblank it is.

#include <array>
#include <cstddef>
#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::core::tuning::grid {

/// How far two periods may differ and still be the same display mode. Too low refuses a hint that
/// was rounded to whole hertz; too high lets a wrong period cost that share of the frame rate.
inline constexpr double kSameModeShare = 0.02;
/// A fitted period may be this far outside 1 ms to 1 s. Too low loses a 1,000 Hz display to noise.
inline constexpr double kPeriodRangeShare = 0.1;

/// A grid is accepted if this many timestamps are each at most this late. Few timestamps fit by
/// chance, so they must fit closely. Too strict never locks on a noisy source; too loose locks on a
/// display that has no grid.
struct FitTest {
  std::size_t timestamps;
  double lateness_periods;
};
inline constexpr std::array kFitTests{FitTest{6, 0.05}, FitTest{12, 0.22}, FitTest{32, 0.44}};
/// One timestamp in this many may be later still. Too low locks by chance.
inline constexpr std::size_t kTimestampsPerOutlier = 10;
/// A period that we chose to fit, with no hint, gets this share of that lateness, for the same
/// reason.
inline constexpr double kUnhintedLatenessShare = 0.7;
/// Without a hint, the shortest gap between flips may be up to this many vblanks. Too high fits a
/// fine grid to anything.
inline constexpr int kMostVblanksPerGap = 3;
/// Gaps from this share of a short gap to the next are averaged into a first guess at the period.
/// Too wide takes in gaps of two vblanks; too narrow leaves out noisy ones.
inline constexpr double kShortestAlikeGapShare = 0.6;
inline constexpr double kLongestAlikeGapShare = 1.45;
/// Timestamps closer than this were delivered in one batch, and only the first is used. Too high
/// drops the one after a very late timestamp.
inline constexpr double kBatchPeriods = 0.25;
/// While numbering timestamps, this share of one's lateness is expected of the next. Too low
/// misnumbers the one after a very late timestamp.
inline constexpr double kCarriedLatenessShare = 0.5;
/// Timestamps are late, never early, so they are moved back this much before rounding to a vblank.
/// Too low gives a very late one to the next vblank.
inline constexpr double kExpectedLatenessPeriods = 0.2;

}  // namespace tactus::core::tuning::grid

namespace tactus::core::tuning::clock {

/// The period is fitted to this many vblanks. Too few leave it noisy; more cost time.
inline constexpr std::size_t kFittedVblanks = 128;
/// It is fitted again this often, and on every vblank from kFirstRefitVblanks until then. Too high
/// lets the phase drift between fits.
inline constexpr std::size_t kRefitVblanks = 32;
inline constexpr std::size_t kFirstRefitVblanks = 8;
/// Without a grid, we search for one at every this many timestamps. Too low slows the calls on a
/// display that has none.
inline constexpr std::uint64_t kSearchIntervalTimestamps = 8;

/// How fast the typical lateness follows. Too high makes the tolerance jump about.
inline constexpr double kLatenessGain = 1.0 / 16;
/// A timestamp is on the grid if it is within this many typical latenesses, plus a timer's error,
/// up to the largest tolerance. Too low unlocks on noise; too high overlooks a change of mode.
inline constexpr double kToleranceLatenesses = 3;
inline constexpr double kLargestTolerancePeriods = 0.55;
/// Some servers drive or stamp their vblanks with a millisecond timer. Too low unlocks on those.
/// On a fast display the allowance is less, or any timestamp would fit.
inline constexpr double kTimerErrorNs = 1'100'000;
inline constexpr double kLargestTimerErrorPeriods = 0.19;
/// Differences under this are noise from any source. Too low refits and shifts the grid constantly.
inline constexpr double kNoiseNs = 100'000;
/// Timestamps that are typically this late can fit a wrong grid, so the hint is tried again. Half
/// of it is precise enough to show vblanks between ours. Too high keeps a wrong grid.
inline constexpr double kNoisyLatenessPeriods = 0.05;

/// The grid is dropped when this many of the recent timestamps are off it. Too low drops it for a
/// burst of late ones; too high plans on a dead grid for longer after a change of mode.
inline constexpr std::size_t kRecentTimestamps = 12;
inline constexpr int kOffGridTimestampsToUnlock = 6;
/// It is also dropped when this many in a row move away from it, each by at least the step. Too low
/// drops it for noise; too high misses frames after a small change of rate.
inline constexpr int kDriftingTimestampsToUnlock = 8;
inline constexpr double kLeastDriftStepNs = 2'000;
/// After a silence this long, the phase is taken from the next timestamp. Too high keeps a phase
/// that has drifted.
inline constexpr double kLongestSilencePeriods = 1000;

/// This many timestamps that are off the grid by the same amount show a jump in phase. Too low
/// moves the grid for a burst of late ones. They may differ by this share of the jump, plus noise.
inline constexpr std::size_t kJumpTimestamps = 3;
inline constexpr double kJumpScatterShare = 0.25;
/// A timestamp is halfway between vblanks to within this many latenesses plus the noise. Too wide
/// takes a late one for that.
inline constexpr double kHalfwayLatenesses = 2;
inline constexpr double kHalfwayNoiseNs = 50'000;
/// Two timestamps halfway between our vblanks, at most this far apart, halve the period. Too high
/// halves it for two chance delays.
inline constexpr std::uint64_t kHalfwayMemoryTimestamps = 128;

/// A fit this far from an advertised period is not a noisy fit of it, but another mode. Too low
/// stops the advertised period from bounding a first, rough fit.
inline constexpr double kOtherModeShare = 0.04;
/// Where flips follow our own pace, a fit confirms any period and grows ever longer. So it may
/// exceed an advertised period, or else the first fit, by only these shares. What they allow can be
/// lost from the frame rate; too low misses a display that is truly a little slow.
inline constexpr double kLongerThanAdvertisedShare = 0.0015;
inline constexpr double kLongerThanFirstFitShare = 0.015;

}  // namespace tactus::core::tuning::clock
