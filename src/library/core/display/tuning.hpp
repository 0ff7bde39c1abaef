#pragma once

// The constants for learning about the display. ../tuning.hpp explains the units in their names,
// and clock_tuning.hpp has the vsync clock's.

#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::core::tuning::flips {

/// Times that differ by less than this are taken to be equal, beyond the timestamps' own lateness.
/// Too low takes noise for evidence; too high overlooks evidence on a fast display.
inline constexpr Ns kSameTime = 300 * kMicrosecond;
/// The same for a timestamp from the display's hardware.
inline constexpr Ns kSameHardwareTime = 50 * kMicrosecond;
/// How well the grid itself is known. Too high hides a variable display's slightly late flips.
inline constexpr Ns kGridPrecision = 20 * kMicrosecond;
/// The timestamps' lateness counts this many times over. Too low takes late timestamps for moved
/// vblanks.
inline constexpr double kNoiseLatenesses = 4;

/// The shortest wait from ready to displayed grows by this each frame, so that it is forgotten. Too
/// high loses it while frames are queued; too low keeps one from before a change of mode.
inline constexpr Ns kShortestWaitGrowth = 2 * kMicrosecond;
/// How fast the usual wait follows. Too high passes noise on to the predicted display times.
inline constexpr double kWaitGain = 1.0 / 16;
/// Flips this far past a variable display's shortest period, this many in a row, were not held back
/// by it. Too low or too few take our own slack for the display's delay, which then keeps growing.
inline constexpr double kPastCeilingShare = 0.01;
inline constexpr int kPastCeilingFlips = 6;
/// Each further one lets the shortest wait grow by this. Too high takes a queue in front of a
/// display that has become slower for its delay.
inline constexpr Ns kPastCeilingWaitGrowth = 20 * kMicrosecond;

/// A fitted period that has grown by this share, plus this multiple of how late timestamps
/// typically are, shows that the vblanks follow our frames. Too low takes a better fit for that;
/// too high loses as much frame rate.
inline constexpr double kPeriodGrowthShare = 0.002;
inline constexpr double kPeriodGrowthLatenesses = 0.05;

/// One torn flip makes the display count as immediate for this long. Too low flaps where only some
/// flips tear; too high is slow to see vsync come back on.
inline constexpr int kTearingMemoryFlips = 60;
/// The vblank counter gives a period after this many flips that agree on it to within the share.
/// Too few take a variable display's steady pace for its period.
inline constexpr int kCountedFlips = 8;
inline constexpr double kCountedPeriodShare = 0.1;

}  // namespace tactus::core::tuning::flips

namespace tactus::core::tuning::kind {

/// The kind changes after this many signs of the other kind with none of its own between. Too low
/// flaps on chance; too high keeps a wrong kind where late frames are rare.
inline constexpr int kSignsToChange = 2;
/// This many flips in a row off any grid are one sign that there is none. Too low gives up on a
/// noisy fixed display before the clock can lock.
inline constexpr int kOffGridFlips = 48;
/// With nothing better to go by, this many in a row on a grid are one sign of a fixed display.
/// Steady work makes a grid on any display, so too low flaps.
inline constexpr int kOnGridFlips = 64;

}  // namespace tactus::core::tuning::kind

namespace tactus::core::tuning::limit {

/// A measurement takes this many flips in a row, each within the share of the first. Too few take
/// chance for a limit; too many leave the queue full for longer at each start.
inline constexpr int kMeasuredFlips = 8;
inline constexpr double kSteadyShare = 0.15;
/// Noisy timestamps take more flips, until the mean interval is good to this share. Too high can
/// take the display for another mode than the one that we were told.
inline constexpr double kPrecisionShare = 0.01;
/// A wait by us of up to this share of the interval cannot have caused it, if the frame then also
/// waited for the display. Too high learns a limit from our own waiting.
inline constexpr double kNegligibleHoldShare = 0.1;
/// Frames that wait this share of an interval longer than they need prove that the display set the
/// interval. It must not be under a half: a frame that merely skips a vblank waits up to that.
inline constexpr double kQueuedShare = 0.5;
/// This share is enough to confirm a period that we were told. Too low takes noise for a queue; too
/// high leaves a short queue in place on a variable display.
inline constexpr double kBrieflyQueuedShare = 0.1;

/// How fast the mean interval between flips follows. Too high drops a true limit for one late
/// timestamp; too low holds a game to a wrong one for longer.
inline constexpr double kIntervalGain = 1.0 / 16;
/// A limit is dropped once flips come this much faster. Too low drops a true one for noise.
inline constexpr double kDisprovedShare = 0.03;
/// A limit that only we measured is measured again once frames have become this much lighter, in
/// case heavy frames caused it. Too low fills the queue at each change of scene.
inline constexpr double kLighterWorkShare = 0.25;
/// How fast the work that this is judged by follows. Too high takes noise for a lighter scene.
inline constexpr double kWorkGain = 1.0 / 8;

/// Frames that are each just in time would never show that the refresh rate has doubled, so this
/// often one starts half a period early. Too low adds latency; too high is slow to notice.
inline constexpr std::uint64_t kProbeIntervalFrames = 240;
/// A busy stage needs several early frames in a row to gain half a period. More than this many are
/// not tried: such a game could hardly use a faster display.
inline constexpr std::uint64_t kLongestProbeFrames = 4;
/// A probe found a faster display if it was shown this much early. Too low takes noise for that.
inline constexpr double kProbeEarlyPeriods = 0.15;

}  // namespace tactus::core::tuning::limit

namespace tactus::core::tuning::mailbox {

/// Each discard adds this to a score, up to the highest. The swap chain counts as a mailbox above
/// the threshold. Too low a threshold takes a discard at a resize for a mailbox; too high a top
/// score leaves a queue full for longer after a change to FIFO.
inline constexpr double kDiscardScore = 12;
inline constexpr double kHighestScore = 64;
inline constexpr double kMailboxScore = 16;
/// A displayed frame takes 1 off the score. One that we aimed at a vblank takes only this, as it
/// would not be discarded anyway. Too high forgets a mailbox while pacing works.
inline constexpr double kAimedFrameScore = 0.01;

}  // namespace tactus::core::tuning::mailbox

namespace tactus::core::tuning::latch {

/// The estimate rests this far above the longest margin that missed. Too low misses again; all of
/// it is latency.
inline constexpr double kClearanceNs = 250'000;
/// Where the latch includes unreported GPU work it varies as work does, so it gets this share more.
inline constexpr double kUnreportedWorkShare = 0.055;
/// No latch is longer. It bounds what nonsense reports can add to a frame's lead.
inline constexpr double kLongestNs = 250'000'000;

/// A miss this soon after another means that the latch is longer. A lone one may be a compositor's
/// stall. Too high takes two stalls for a latch; too low never learns one that is missed rarely.
inline constexpr std::uint64_t kRepeatedMissFrames = 100;
/// The shortest margin that has made it grows by this each frame, so that it is forgotten. Too low
/// takes the misses of a slightly longer latch for stalls.
inline constexpr double kClosestHitGrowthNs = 2'000;

/// While rising, each miss multiplies the step by this, up to the largest. Too low costs more
/// misses; too high overshoots.
inline constexpr double kRiseFactor = 3;
inline constexpr double kLargestRisePeriods = 0.5;
/// Rising ends after this many hits in a row. Too low ends it before the new estimate has been
/// tried.
inline constexpr std::uint64_t kRisingHitFrames = 8;
/// How fast the overshoot is given back. Too high falls well past the true latch before a miss is
/// reported; too low wastes latency.
inline constexpr double kSettlingGain = 0.04;

/// Only a miss can show that a latch is still there. It is first tested after this long, and each
/// time that it is confirmed the interval is multiplied, up to the longest. Each test costs a
/// vblank; between tests, a latch that has gone costs its length in latency.
inline constexpr double kFirstTestFrames = 200;
inline constexpr double kTestIntervalFactor = 4;
inline constexpr double kLongestTestFrames = 20'000;
/// A latch under a period has less to gain, so that interval is then multiplied by how many
/// times shorter it is, up to this. Too low costs vblanks for a fraction of a millisecond.
inline constexpr double kShortLatchIntervalFactor = 6;
/// A test lowers the estimate by the first step, then by that times the factor each frame, up to
/// the largest. Too slow delays the gain; too fast passes the latch by far, and misjudges it.
inline constexpr double kFirstTestStepNs = 15'000;
inline constexpr double kTestStepFactor = 1.15;
inline constexpr double kLargestTestStepPeriods = 1.0 / 16;

/// A latch this much longer than one that held before means that a compositor has cut in. It is
/// likely to leave again, so it is tested sooner.
inline constexpr double kCutInPeriods = 0.75;
/// Its tests are this share of its stay apart, from kFirstTestFrames up to the longest. Too high
/// keeps whole refreshes of latency after it has left; too low stutters while it stays.
inline constexpr double kCutInTestShare = 1.0 / 12;
inline constexpr double kLongestCutInTestFrames = 450;
/// After this long it is taken to be staying, and is tested like any other latch.
inline constexpr std::uint64_t kLongestCutInFrames = 150'000;

}  // namespace tactus::core::tuning::latch
