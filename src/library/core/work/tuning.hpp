#pragma once

// The constants for forecasting work. ../tuning.hpp explains the units in their names.

#include <cstddef>
#include <cstdint>

#include "library/base/time.hpp"

/// A stage's "level" is its usual work. A "deviation" is the mean distance of frames from the
/// level.
namespace tactus::core::tuning::forecast {

/// How fast the level follows the work. Too high chases noise; too low lags behind a scene.
inline constexpr double kLevelGain = 0.12;
/// How fast the deviation and the typical error follow. Too low stays wide after a busy scene.
inline constexpr double kDeviationGain = 0.1;
/// The deviation that a stage begins with, as a share of its work. Too low clips real changes at
/// first; too high lets the first spike move the level.
inline constexpr double kFirstDeviationShare = 0.05;
/// The deviation is at least this, so that work that never varies can still move the level.
inline constexpr double kLeastDeviationNs = 5'000;
/// The deviation is at most this share of the work. Too high keeps a loading screen's for longer.
inline constexpr double kLargestDeviationShare = 0.5;
/// The typical error is at most this. Too high keeps a loading screen's errors for longer.
inline constexpr double kLargestErrorDeviations = 2;

/// Work further than this from the level is a spike, and is clipped to it. Too high lets one spike
/// lengthen the next forecasts; too low follows a change of scene slowly.
inline constexpr double kSpikeDeviations = 3;
/// If the middle one of three frames is this far away, the level jumps there. Too low takes two
/// spikes for a new scene; too high starts several frames late after a real step.
inline constexpr double kStepDeviations = 8;
/// The level also jumps if three frames are all under this share of it, as after a loading screen.
/// Too high takes noise for that; too low wastes latency after each load.
inline constexpr double kCollapseShare = 0.4;

/// How far one frame moves the regression's weights. Too high adds noise to every forecast.
inline constexpr double kWeightGain = 0.08;
/// Added to that at first, and multiplied by the decay each frame. Too low takes thousands of
/// frames to learn a pattern.
inline constexpr double kFirstExtraWeightGain = 0.3;
inline constexpr double kExtraWeightGainDecay = 0.997;
/// The error that the weights learn from is clipped here, so they fit the usual frame. Too high
/// lets spikes bend them.
inline constexpr double kLargestLearnedErrorDeviations = 0.7;
/// Added, times the deviation squared, to the size of the inputs. Too low makes a calm frame throw
/// the weights about.
inline constexpr double kInputSizeFloorFactor = 5;
/// An overrun is clipped to this before it is used as an input. Too high carries a spike on into
/// the next stage or frame.
inline constexpr double kLargestOverrunDeviations = 5;
/// The earlier stages' overrun is the best clue, and is scaled up so that its weight learns faster.
/// Too high starves the other weights.
inline constexpr double kUpstreamInputFactor = 3;
/// The same for the usual excess at this point of a cycle.
inline constexpr double kCycleInputFactor = 3;

}  // namespace tactus::core::tuning::forecast

namespace tactus::core::tuning::pattern {

/// The longest cycle that is looked for. Each frame costs a few instructions for each.
inline constexpr std::size_t kLongestCycleFrames = 63;
/// How fast the difference between frames a cycle apart follows. Too high finds cycles in noise.
inline constexpr double kDifferenceGain = 1.0 / 200;
/// A cycle is real if frames that far apart differ by under this share of what frames one further
/// or nearer do. Too high finds cycles in noise; too low misses a rare heavy frame.
inline constexpr double kCycleDifferenceShare = 0.85;
/// Another cycle must beat the one in use, or a shorter one, by this share. Too low swaps between a
/// cycle and its multiples, and starts again each time.
inline constexpr double kBetterCycleShare = 0.08;
/// A cycle must have had time to come round this often. Too low finds cycles in the first noise.
inline constexpr std::size_t kLeastSeenCycles = 4;
/// How often the cycle is chosen again. Too low costs time; too high finds it later.
inline constexpr std::uint64_t kSearchIntervalFrames = 16;
/// How fast the usual excess of each frame of the cycle follows. Too high adds noise to forecasts.
inline constexpr double kExcessGain = 0.08;
/// A frame of the cycle is heavy if it is this far above the level. Too low adds the noise of
/// earlier cycles to the forecast.
inline constexpr double kHeavyDeviations = 3.5;

}  // namespace tactus::core::tuning::pattern

namespace tactus::core::tuning::stages {

/// How fast the gaps and overlaps between stages follow. Too high adds noise to every start.
inline constexpr double kHandoffGain = 0.2;
/// One frame's gap is clipped to this multiple of the usual one, plus this time. Too high lets one
/// stall make the next frames start early.
inline constexpr double kLargestGapRiseFactor = 1.5;
inline constexpr Ns kLargestGapRise = 2 * kMillisecond;
/// A smaller overlap counts as none, which spares the usual engine some arithmetic.
inline constexpr double kNegligibleOverlapShare = 1e-4;
/// How many frames back a flip may have freed a buffer that a stage was waiting for. Too low counts
/// that wait as work.
inline constexpr std::uint64_t kSwapChainFrames = 3;

/// Two frames count as running side by side on one stage if they share this much time. Too low
/// takes a GPU clock's error for that.
inline constexpr Ns kLeastSharedTime = 30 * kMicrosecond;
/// While frames run side by side without waiting, we try this much more of a stage's work. Too high
/// overshoots into a queue; too low takes long to reach the full frame rate.
inline constexpr double kSharedTimeStepShare = 0.03;
/// How fast the share follows frames that did wait, and so show it exactly.
inline constexpr double kSharedTimeGain = 0.2;

/// With luck, a stage ends this many typical errors early. A vblank is given up only if even that
/// is too late. Too low gives up vblanks that could be made; too high leaves frames queued.
inline constexpr std::int64_t kBestCaseErrors = 4;

/// The frame after a slow one is harder to forecast. An overrun of this many typical errors doubles
/// its slack, and a smaller one adds in proportion. Too low adds latency after every noisy frame.
inline constexpr double kDoubleUncertaintyErrors = 8;

/// Silence means that a stage is still running only if its reports are known to come this soon. Too
/// high delays frames for reports that are merely late.
inline constexpr Ns kPromptReport = kMillisecond;
/// Reports are taken to be this late until they show otherwise.
inline constexpr Ns kFirstReportLag = 2 * kMillisecond;
/// How long one late report is remembered. Too low trusts an erratic source again too soon.
inline constexpr std::int64_t kReportLagMemoryFrames = 100;
/// A report this overdue is more likely lost than late. Too high stalls the game for a lost one.
inline constexpr Ns kLongestOverdue = 25 * kMillisecond;
/// An overdue stage is expected to go on in steps of its work over this, plus the least step. Small
/// steps keep a caller who asks again at each answer spinning; large ones idle the stage.
inline constexpr std::int64_t kOverdueStepsPerStage = 8;
inline constexpr Ns kLeastOverdueStep = 50 * kMicrosecond;

}  // namespace tactus::core::tuning::stages
