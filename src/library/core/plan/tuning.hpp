#pragma once

// The constants for choosing a start. ../tuning.hpp explains the units in their names, and
// prices.hpp has what lost frames are worth.

#include <cstddef>
#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::core::tuning::start {

/// No frame waits longer than this beyond what the settings ask for. The API promises it.
inline constexpr Ns kLongestWait = 250 * kMillisecond;
/// Two starts are at most this many refreshes, or capped frames, apart unless a stage is busy. Too
/// high drains a full queue in one long sleep, which a game on its own clock sees as a hitch; under
/// 2 cannot drain it at all.
inline constexpr double kLongestGapFrames = 2.5;

/// The least slack before a vblank, and before a busy stage or a variable display. Too low misses
/// when work that never varies meets a late wake-up; all of it is latency.
inline constexpr double kLeastVblankSlackNs = 100'000;
inline constexpr double kLeastStageSlackNs = 60'000;
/// Under a cap or in a mailbox the slack is at most this. A frame that is ready a whole period
/// early would be shown out of cadence, or would replace the one before it.
inline constexpr double kLongestEarlySlackPeriods = 0.8;
/// GPU time that was only inferred may hide a delay that does not occupy the GPU, so it gets this
/// share of a frame as more slack. Too low idles the GPU.
inline constexpr double kInferredGpuSlackShare = 0.25;

/// Each 1 of resilience multiplies the price of a lost frame by this, as pacer.h promises.
inline constexpr double kResiliencePriceFactor = 256;
/// The slack that resilience 1 keeps against hitches that have not happened yet.
inline constexpr double kFullResilienceSlackFrames = 2;
/// The default fixed lead is Unreal's: this many periods, plus the slack. pacer.h promises both.
inline constexpr double kDefaultLeadPeriods = 2;
inline constexpr Ns kDefaultLeadSlack = 10 * kMillisecond;

/// Work this close to the frame time may run over it for several frames in a row. We start early
/// enough to absorb that for this many. Too low misses vblanks near the budget; too high keeps a
/// queue there.
inline constexpr double kNearBudgetErrors = 2;
inline constexpr double kNearBudgetFrames = 12;

/// A mailbox is fed freely once that is better than aiming by this much, and aimed at again once it
/// is no better. Too low spends power on frames that nobody sees; too high adds latency.
inline constexpr double kMailboxPreferenceNs = 400'000;

/// A cap within this share of a whole fraction of the refresh rate takes that fraction. It is just
/// enough for 30 on a 59.94 Hz display; more would change the rate that was asked for.
inline constexpr double kCapSnapShare = 0.00105;
/// The same for a swap interval, whose period may have been stated in whole hertz.
inline constexpr double kSwapSnapShare = 0.02;

}  // namespace tactus::core::tuning::start

/// Errors are kept in "scales": multiples of the typical error at their time.
namespace tactus::core::tuning::slack {

/// The scale mixes a quick and a slow mean of the errors' size. Too much of the quick one tightens
/// the slack after a few calm frames; too little is slow to widen it.
inline constexpr double kQuickErrorGain = 0.15;
inline constexpr double kSlowErrorGain = 0.012;
inline constexpr double kQuickErrorShare = 0.35;
/// Spikes come in calm scenes too, so this share of a frame's work is added. Too low misses after
/// each calm spell.
inline constexpr double kWorkShare = 0.012;
/// How fast the mean work follows, and the multiple of it that one frame's work is clipped to. Too
/// high lets one spike widen the slack.
inline constexpr double kWorkGain = 0.3;
inline constexpr double kLargestWorkRiseFactor = 1.5;
/// An error is clipped to this before it moves the scale, for the same reason.
inline constexpr double kLargestErrorScales = 5;
/// The scale is at least this, so that it is never 0.
inline constexpr double kLeastScaleNs = 10'000;
/// The scale before any frame, and then the first errors as a share of the work. Too low misses at
/// the start; too high begins with more latency.
inline constexpr double kFirstScaleNs = 500'000;
inline constexpr double kFirstErrorShare = 0.03;
/// The quick mean is at most this share of the work, and the slow one this many times the quick.
/// Too high keeps a loading screen's errors after it ends.
inline constexpr double kLargestErrorShare = 0.4;
inline constexpr double kLargestSlowErrorFactor = 4;

/// The histogram has kBins bins from kFirstEdgeScales up. Each is kLeastBinScales wide, or
/// kBinWidthShare of its lower edge if that is more. Too coarse rounds the slack up; too few cannot
/// cover the large spikes.
inline constexpr std::size_t kBins = 48;
inline constexpr float kFirstEdgeScales = -2;
inline constexpr float kLeastBinScales = 0.25F;
inline constexpr float kBinWidthShare = 0.1F;
/// An error also counts for others within this share of it. Spikes are too few to take literally,
/// so too low misses the next one that is slightly larger.
inline constexpr double kBlurShare = 0.3;
/// How many frames the histogram remembers. Too low forgets rare spikes; too high keeps old scenes.
inline constexpr double kMemoryFrames = 2000;
/// It begins as the heavy tail that games have, (1 + error / width) to the minus power, which
/// counts as this many frames. Too little misses until spikes are seen; too much wastes latency.
inline constexpr double kPriorFrames = 60;
inline constexpr double kPriorWidthScales = 1.5;
inline constexpr double kPriorPower = 4;

}  // namespace tactus::core::tuning::slack

namespace tactus::core::tuning::safety {

/// The share of the frame rate that our waits may cost over time. Too low gives up latency that a
/// noisy game would gladly pay for; too high is a loss that players notice.
inline constexpr double kAllowedLossShare = 0.035;
/// Allowance that is not used is saved, up to this much time. Too low adds latency after each
/// missed vblank; too high lets a fault run for longer.
inline constexpr double kSavedAllowanceFrames = 10;
/// Frames start earlier by this share of the time lost beyond the allowance. Too low loses more
/// before it stops; too high swings between full and no pacing.
inline constexpr double kGiveBackShare = 0.5;
/// How far ahead an unpaced game could have run, which is what lets it absorb a spike. Too low
/// overlooks frames that a deep queue would have saved; too high blames us for every hitch.
inline constexpr double kDeepestQueueFrames = 3;
/// A debt is cancelled if the frame time falls to this share. Too high lets a harm go on through
/// ordinary changes of scene.
inline constexpr double kNewSceneShare = 1.0 / 3;
/// How fast the frame time and the mean wait follow.
inline constexpr double kMeanGain = 1.0 / 16;

/// While frames are being lost, a mean wait under this share of a frame is not worth having, so we
/// stand aside. Too high gives up real gains; too low costs frames for nothing.
inline constexpr double kWorthlessHoldShare = 0.1;
/// We also stand aside if this much time is lost beyond the allowance.
inline constexpr double kLargestDebtFrames = 6;
/// We stand aside for this long, and twice as long each further time, up to the longest. Too low
/// keeps repeating a harm; too high is slow to help once the game has changed.
inline constexpr std::uint64_t kFirstRestFrames = 60;
inline constexpr std::uint64_t kLongestRestFrames = 3840;

/// The status says "standing aside" once no frame has been held for this long. Too low flickers.
inline constexpr std::uint64_t kIdleFrames = 60;

}  // namespace tactus::core::tuning::safety

namespace tactus::core::tuning::trial {

/// Each spell begins with this many frames that are not counted, while the queue fills or drains.
/// Too few judge one way of pacing by the other's frames.
inline constexpr std::uint64_t kSettlingFrames = 12;
/// Too few frames in a spell decide by noise; too many make the trial itself noticeable.
inline constexpr std::uint64_t kSpellFrames = 32;
/// Pacing is stopped if it costs this share of the frame rate, or adds this much latency. Too low
/// stops it for noise; too high lets a harm go on.
inline constexpr double kClearLossShare = 0.07;
inline constexpr double kClearLatencyRiseNs = 300'000;
/// The rest after a trial is multiplied each time the verdict stays, up to the longest. Too short
/// spends much of the time the wrong way; too long is slow to see that the game has changed.
inline constexpr std::uint64_t kFirstRestFrames = 600;
inline constexpr std::uint64_t kRestFactor = 4;
inline constexpr std::uint64_t kLongestRestFrames = 15'000;
/// The rest ends early once frames are this much slower than in any trial that pacing passed, and
/// slow ones outnumber the others by this many. Too low runs trials for noise; too high lets a loss
/// in a heavy scene last the whole rest.
inline constexpr double kUntriedShare = 0.2;
inline constexpr int kUntriedFrames = 16;
/// There is doubt only if our waits, and the time that the reports cannot vouch for, are each at
/// least this share of a frame. Too low runs trials where no harm could matter.
inline constexpr double kDoubtShare = 0.05;

}  // namespace tactus::core::tuning::trial

namespace tactus::core::tuning::present {

/// An image is released this many periods before the latch of its vblank. Too high shows it a
/// vblank early if the latch is shorter than learned; too low misses if it is longer, or a sleep
/// ends late.
inline constexpr double kReleasePeriods = 0.75;
/// A hold on a present may use up this share of the next frame's slack. More costs frames where one
/// thread does both; less lets frames be shown early.
inline constexpr double kNextSlackShare = 0.5;
/// With no vblank to miss, a late frame is only uneven, so the slack lets this share of frames be
/// late, and is at most this share of a frame's time. Less is less even; more is all latency.
inline constexpr double kLateForTurnShare = 0.015;
inline constexpr double kLongestTurnSlackShare = 0.4;
/// With no period stated, a grid slower than this (47 Hz) is taken for a swap chain that keeps the
/// swap interval itself. Too low ignores a swap interval on a slow display.
inline constexpr double kSlowestDisplayNs = 21'300'000;
/// The GPU time to aim at leaves this many of its typical errors of the frame time, and at least
/// this share. Too little lets a queue form; too much wastes resolution.
inline constexpr double kGpuTargetErrors = 4;
inline constexpr double kGpuTargetSpareShare = 0.05;

}  // namespace tactus::core::tuning::present

namespace tactus::core::tuning::even_rate {

/// The rate drops after this many frames in a row did not fit. Too few drop it for a burst of
/// spikes.
inline constexpr int kFramesToDrop = 12;
/// It returns after this many fitted within this share of the faster rate's time. Too few or too
/// high go back and forth, which looks worse than either rate.
inline constexpr int kFramesToReturn = 20;
inline constexpr double kReturnShare = 0.95;
/// Work within this multiple of the faster rate's time is tried there after so many frames, doubled
/// for each try that failed. Each failure is kFramesToDrop uneven frames.
inline constexpr double kTryShare = 1.3;
inline constexpr int kFirstTryFrames = 300;
inline constexpr int kMostFailedTries = 5;
inline constexpr double kLargestDivisor = 8;
/// The margin for noise is at most this share of the work. Too high drops a rate that could be
/// held.
inline constexpr double kLargestMarginShare = 0.1;

}  // namespace tactus::core::tuning::even_rate
