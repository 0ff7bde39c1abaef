#pragma once

// The constants for delta time. ../tuning.hpp explains the units in their names. "Debt" is real
// time less game time.

#include <cstddef>
#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::core::tuning::delta {

/// The first frame's delta if no rate is known. Any error in it is never owed.
inline constexpr Ns kFirstDelta = kSecond / 60;
/// Without a grid, display times are guesses, and the debt that they leave is repaid over this
/// long. Too low turns their noise into jitter; too high lets game time wander.
inline constexpr std::int64_t kRepayGuessFrames = 48;
/// Game time may run this share of the pass-through threshold ahead of the predicted display. At 1,
/// latency on top would break the promise of staying within the threshold.
inline constexpr double kFurthestAheadShare = 0.5;
/// A delta that is cut to let real time catch up keeps this share. Too low looks like a freeze.
inline constexpr double kShortestCutShare = 0.25;

/// The smoother repays its debt over this long, with the same costs.
inline constexpr std::int64_t kRepaySmoothedFrames = 32;
/// It snaps a delta this close to whole refreshes. Too high runs the game fast or slow by as much.
inline constexpr std::int64_t kSnapPercent = 1;
/// The most frames that a pipeline is given to fill, at the start or after a hitch. Too low takes
/// those quick frames for a higher rate; too high is slow to follow a real one.
inline constexpr std::size_t kRefillFrames = 10;

/// The usual delta is a mean of this many frames, with this many at each end pulled in to the rest.
/// Too few frames pass jitter on; too few outliers let a hitch lengthen it.
inline constexpr std::size_t kWindowFrames = 32;
inline constexpr std::size_t kOutlierFrames = 4;
/// A frame this much longer than usual is left out of the usual delta as far as short frames after
/// it make up for it. The user's hitch rules are separate. Too low does that to ordinary jitter.
inline constexpr std::int64_t kHitchPercent = 25;
/// A change of rate this large is believed after a few frames, and a smaller one after more. A
/// frame this close to the old rate also undoes a recent slowdown. It is under 20 so that 48 to 60
/// fps counts as large through noise. Too low or too few frames follow jitter; too high runs at the
/// wrong speed for longer.
inline constexpr std::int64_t kLargeChangePercent = 13;
inline constexpr std::size_t kConfirmLargeChangeFrames = 3;
inline constexpr std::size_t kConfirmSmallChangeFrames = 8;
/// Frames within this of the latest are of its rate. Too high mixes two rates into the new mean.
inline constexpr std::int64_t kAlikePercent = 25;
/// Longer frames count as this long, which keeps sums far from overflow.
inline constexpr Ns kLongestUsualDelta = 60 * kSecond;

}  // namespace tactus::core::tuning::delta

namespace tactus::core::tuning::fixed_step {

/// While frames are within this share of a step of a whole number of steps, each gets that number.
/// The picture runs fast or slow by the difference; too low lets the count flicker.
inline constexpr double kLargestMismatchShare = 0.03;
/// How fast that difference follows. Too high lets one odd frame release the count.
inline constexpr double kMismatchGain = 1.0 / 32;
/// The count is kept even if that leaves this share of a step too much or too little unstepped. Too
/// low lets jitter change the count; too high lets the picture lag.
inline constexpr double kLeewayShare = 0.25;

}  // namespace tactus::core::tuning::fixed_step
