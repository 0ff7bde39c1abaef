#pragma once

#include <algorithm>
#include <cstdint>

#include "library/base/time.hpp"
#include "library/platform/other_clock.hpp"

namespace tactus::adapters {

/// Puts a GPU's timestamps, which count ticks and wrap, on the clock of tactus_now().
class GpuClock {
 public:
  GpuClock() = default;
  GpuClock(double tick_ns, unsigned bits) : tick_ns_(tick_ns), unused_bits_(64 - bits) {}

  /// `read_ticks` returns the GPU's present time. That can be slow, so it is called only as often
  /// as drift needs.
  template <typename ReadTicks>
  void calibrate(Ns now, ReadTicks read_ticks) {
    constexpr Ns kGoodFor = 250 * kMillisecond;
    if (known(anchor_time_) && now - anchor_time_ < kGoodFor) return;
    anchor_ticks_ = read_ticks();
    anchor_time_ = platform::offset_from([&] { return since_anchor(read_ticks()); });
  }

  /// For a GPU whose time cannot be read: `ticks` had passed by `now`. The promptest sighting
  /// sets the clock, so times are late by the shortest wake-up.
  void seen(std::uint64_t ticks, Ns now) {
    constexpr Ns kTimePerDrift = 5000;  // Allows the clocks to part by 200 ppm.
    anchor_time_ = known(anchor_time_)
                       ? std::min(now, to_time(ticks) + since_anchor(ticks) / kTimePerDrift)
                       : now;
    anchor_ticks_ = ticks;
  }

  /// The GPU's clock read `ticks` at `time`.
  void set(std::uint64_t ticks, Ns time) {
    anchor_ticks_ = ticks;
    anchor_time_ = time;
  }

  /// Needs one of the above first.
  [[nodiscard]] Ns to_time(std::uint64_t ticks) const { return anchor_time_ + since_anchor(ticks); }

 private:
  [[nodiscard]] Ns since_anchor(std::uint64_t ticks) const {
    constexpr double kFar = 1e18;  // Keeps a driver's nonsense from overflowing.
    const auto count =
        static_cast<std::int64_t>((ticks - anchor_ticks_) << unused_bits_) >> unused_bits_;
    return to_ns(std::clamp(static_cast<double>(count) * tick_ns_, -kFar, kFar));
  }

  double tick_ns_ = 1;
  unsigned unused_bits_ = 0;
  std::uint64_t anchor_ticks_ = 0;
  Ns anchor_time_ = kUnknown;
};

}  // namespace tactus::adapters
