#include "runtime/input_finder.hpp"

#include <algorithm>
#include <utility>

namespace tactus::runtime {
namespace {

/// The wait moves to the input call after this many frames began with one. With too few, a game
/// that polls only now and then would have frames with no wait.
constexpr int kFramesToTrustPolls = 8;
/// Work up to this long is only a loop's and a toolkit's own steps.
constexpr Ns kOverhead = 300 * kMicrosecond;
/// A poll with less than this share of the work after it came after the drawing.
constexpr double kLatePollShare = 0.1;

}  // namespace

InputFinder::Input InputFinder::observe(std::span<const Pause> pauses, Ns previous_present,
                                        Ns present) {
  Ns work = present - previous_present;
  for (const Pause& pause : pauses) work -= pause.length();

  // The input is read at the last moment that still has most of the work ahead of it.
  Ns early_poll = kUnknown;
  Ns late_poll = kUnknown;
  Ns early_sleep = kUnknown;
  Ns before = 0;
  Ns resumed = previous_present;
  for (const Pause& pause : pauses) {
    before += pause.begin - std::exchange(resumed, pause.end);
    const Ns after = work - before;
    if (pause.kind == Pause::Kind::kInput) {
      if (before <= std::max(after, kOverhead)) {
        early_poll = pause.end;
      } else if (after < to_ns(kLatePollShare * static_cast<double>(work))) {
        late_poll = pause.end;
      }
    } else if (pause.is_sleep()) {
      const bool counts = pause.length() > kOverhead && after > kOverhead;
      if (counts && before <= after) early_sleep = pause.end;
    }
  }

  frames_polled_first_ =
      known(early_poll) ? std::min(frames_polled_first_ + 1, kFramesToTrustPolls) : 0;
  const Ns previous_late_poll = std::exchange(poll_before_present_, late_poll);
  if (known(early_poll)) return {early_poll, InputBasis::kSeen};
  if (known(previous_late_poll)) return {previous_late_poll, InputBasis::kSeen};
  if (known(early_sleep)) return {early_sleep, InputBasis::kOwnSleep};
  return {};
}

bool InputFinder::polls_before_work() const {
  return frames_polled_first_ == kFramesToTrustPolls;
}

}  // namespace tactus::runtime
