#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>

#include "library/base/time.hpp"

namespace tactus::platform {

/// Tracks how late all but one sleep in `one_in` ends. Threads that race lose a sample and nothing
/// else.
class Oversleep {
 public:
  constexpr Oversleep(Ns first_guess, Ns most, Ns one_in)
      : margin_(static_cast<std::int32_t>(first_guess)), most_(most), one_in_(one_in) {}

  [[nodiscard]] Ns margin() const { return margin_.load(std::memory_order_relaxed); }

  void observe(Ns lateness) {
    if (lateness > most_) return;  // A stall, which no margin worth paying for would have covered.
    const Ns old = margin();
    const Ns rise = old / 4;
    const Ns moved = lateness > old ? old + rise : old - rise / one_in_;
    margin_.store(static_cast<std::int32_t>(std::clamp(moved, kMicrosecond, most_)),
                  std::memory_order_relaxed);
  }

 private:
  std::atomic<std::int32_t> margin_;
  Ns most_;
  Ns one_in_;
};

struct PlannedSleep {
  Ns until;
  bool nap;
};

/// Divides a wait into one long sleep, naps if there is time for them, and a brief spin. Where a
/// processor that has long been idle wakes slowly and unevenly, the long sleep ends well ahead. It
/// has no time to doze during a nap, so naps end promptly and leave little to spin for.
class SleepPlanner {
 public:
  static constexpr Ns kLongestNap = 150 * kMicrosecond;
  static constexpr Ns kShortestNap = 14 * kMicrosecond;  ///< Below this, a nap saves little.
  static constexpr Ns kLongestSleep = 3600 * kSecond;    ///< Fits every system's timeouts.
  static constexpr Ns kWrapUp = 2 * kMicrosecond;        ///< To restore the thread's settings.

  constexpr explicit SleepPlanner(Ns longest_spin)
      : long_(longest_spin / 2, longest_spin + kMillisecond, 20),
        nap_(longest_spin / 8, longest_spin, 20) {}

  /// The next sleep of a wait, or none when the rest should be spun. `now` is not negative.
  [[nodiscard]] std::optional<PlannedSleep> next(Ns now, Ns deadline) const {
    if (deadline <= now) return std::nullopt;
    const Ns left = deadline - now - kWrapUp;
    const Ns sleep = left - long_.margin();
    if (sleep > kLongestNap) return PlannedSleep{now + std::min(sleep, kLongestSleep), false};
    const Ns nap = std::max(sleep, left - nap_.margin());
    if (nap < kShortestNap) return std::nullopt;
    return PlannedSleep{now + std::min(nap, kLongestNap), true};
  }

  /// A sleep that ended early, as by a signal, teaches nothing.
  void learn(const PlannedSleep& sleep, Ns woke) {
    if (woke < sleep.until) return;
    (sleep.nap ? nap_ : long_).observe(woke - sleep.until);
    if (woke - sleep.until < kStall) return;
    if (woke - last_stall_.exchange(woke, std::memory_order_relaxed) < kSecond) {
      crowded_until_.store(woke + kCrowdedFor, std::memory_order_relaxed);
    }
  }

  /// Whether sleeps have lately had to queue for a core: two stalled within a second.
  [[nodiscard]] bool crowded(Ns now) const {
    return now < crowded_until_.load(std::memory_order_relaxed);
  }

 private:
  static constexpr Ns kStall = kMillisecond;
  static constexpr Ns kCrowdedFor = 60 * kSecond;

  std::atomic<Ns> last_stall_ = -kSecond;
  std::atomic<Ns> crowded_until_ = 0;
  Oversleep long_;
  Oversleep nap_;
};

}  // namespace tactus::platform
