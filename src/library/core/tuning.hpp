#pragma once

// The constants for taking reports in. Each folder has a tuning.hpp like this one for its own.
//
// In all of them, a constant of type Ns is a time, and the others end in their unit. A "Share" is a
// fraction of what its comment names. A "Gain" is how far a running average moves towards each new
// value, so it remembers about 1 / gain frames.

#include <cstddef>
#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::core::tuning::reports {

/// How many frames the log holds; the API promises this many. Each takes about 800 bytes.
inline constexpr std::uint64_t kLoggedFrames = 128;
/// A report is awaited for this long, and a kind of report missing as long has stopped. Too low
/// drops late reports at high frame rates; too high goes on planning from a source that has gone.
inline constexpr std::uint64_t kAwaitedFrames = 24;
/// The same for a flip that later frames' discards have overtaken, which in a mailbox may be
/// dozens. It must be under kLoggedFrames.
inline constexpr std::uint64_t kAwaitedInMailboxFrames = 120;
/// A report is lost once this many later frames have had theirs. Too low loses reports that are
/// only out of order; too high delays all learning after each lost one.
inline constexpr std::uint64_t kReorderingFrames = 4;
/// No frame is finished before this many have begun, so that we have seen which kinds of report the
/// engine makes. Too low finishes the first frames without their GPU times.
inline constexpr std::uint64_t kFirstFrames = 8;
/// A stage that goes unreported this long is worked out from the other reports. Too low replaces
/// reports that are only late with guesses.
inline constexpr std::uint64_t kUnreportedFrames = 8;

/// How long before its frame's start a report may lie: a GPU's clock is only calibrated. Too low
/// refuses true reports.
inline constexpr Ns kClockError = 2 * kMillisecond;
/// How long after its frame's start a report may lie. Too low refuses a loading frame's reports.
inline constexpr Ns kLongestFrame = 10 * kSecond;
/// Some APIs give a flip's time ahead of it. A report further ahead than this is put by until we
/// are next told the time. Too high lets one wrong time stall the game.
inline constexpr Ns kFurthestAhead = 250 * kMillisecond;
/// How many such reports of each kind can be put by. Any more are believed at once, so too few let
/// a burst of wrong times through.
inline constexpr std::size_t kDeferredReports = 16;
/// If the engine's time goes back by this much, all that was planned from it is dropped. Too low
/// forgets the forecasts whenever two threads' clock readings cross.
inline constexpr Ns kClockReset = kSecond;

/// A sleep that ends later than this was stalled by something other than our wait. Too low
/// overlooks what a coarse timer costs; too high blames us for a debugger's pause.
inline constexpr Ns kLongestOversleep = 16 * kMillisecond;

/// A stage that begins this soon after some event is taken to have waited for it. Too low counts
/// waiting as work, which fills the queue; too high overlooks a little unreported work.
inline constexpr Ns kThreadWakeTime = 250 * kMicrosecond;
/// Frame ids are called one behind after this many frames in a row look so. Too low stops pacing
/// for a coincidence.
inline constexpr int kIdsBehindFrames = 24;

/// The live averages are 0.9 of their last value, as stats.h promises.
inline constexpr std::int64_t kLiveAverageFrames = 10;
/// The status blames the slowest stage for the frame rate, without knowing the display, if its work
/// is this share of the frame time. Too low blames a stage that is waiting for vsync.
inline constexpr double kBusyStageShare = 0.9;

}  // namespace tactus::core::tuning::reports
