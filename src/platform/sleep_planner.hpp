#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>

#include "core/time.hpp"

namespace tactus::platform {

/// Tracks how late all but one sleep in `one_in` ends. Each sample moves it by a small ratio, so a
/// stall of any length costs little. Threads that race lose a sample and nothing else.
class Oversleep {
 public:
  constexpr Oversleep(Ns first_guess, Ns most, Ns one_in)
      : margin_(static_cast<std::int32_t>(first_guess)), most_(most), one_in_(one_in) {}

  [[nodiscard]] Ns margin() const { return margin_.load(std::memory_order_relaxed); }

  void observe(Ns lateness) {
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

/// Divides a wait into one long sleep, a few naps and a brief spin. A processor that has been idle
/// for long wakes slowly and unevenly, so the long sleep ends well ahead; it has no time to doze
/// during a nap, so naps end promptly and leave little to spin for.
class SleepPlanner {
 public:
  static constexpr Ns kLongestNap = 150 * kMicrosecond;
  static constexpr Ns kShortestNap = 10 * kMicrosecond;  ///< Below this, spinning is cheaper.
  static constexpr Ns kLongestSleep = 3600 * kSecond;    ///< Fits every system's timeouts.

  constexpr explicit SleepPlanner(Ns longest_spin) : nap_(longest_spin / 4, longest_spin, 16) {}

  /// The next sleep of a wait, or none when the rest should be spun. `now` is not negative.
  [[nodiscard]] std::optional<PlannedSleep> next(Ns now, Ns deadline) const {
    if (deadline <= now) return std::nullopt;
    const Ns before_spin = deadline - now - nap_.margin();
    const Ns before_naps = before_spin - long_.margin();
    if (before_naps > kLongestNap)
      return PlannedSleep{now + std::min(before_naps, kLongestSleep), false};
    if (before_spin < kShortestNap) return std::nullopt;
    return PlannedSleep{now + std::min(before_spin, kLongestNap), true};
  }

  /// A sleep that ended early, as by a signal, teaches nothing.
  void learn(const PlannedSleep& sleep, Ns woke) {
    if (woke >= sleep.until) (sleep.nap ? nap_ : long_).observe(woke - sleep.until);
  }

 private:
  Oversleep long_{250 * kMicrosecond, 2 * kMillisecond, 50};
  Oversleep nap_;
};

}  // namespace tactus::platform
