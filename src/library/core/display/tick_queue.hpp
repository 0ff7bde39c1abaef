#pragma once

#include <tactus/vsync_clock.h>

#include "library/core/display/grid.hpp"

namespace tactus::core {

/// Hands out a grid's vblanks one after another.
class TickQueue {
 public:
  /// Skips only whole missed periods. Rounding lateness up instead would cost a loop that wakes a
  /// nanosecond after each tick every second one.
  tactus_tick dequeue(const Grid& grid, Ns now) {
    if (grid.period == 0) return tick_at(now, 0);
    if (!known(time_)) return tick_at(grid.time_of(grid.at_or_after(now)), 0);
    const std::int64_t next = grid.nearest(time_) + 1;
    const std::int64_t latest_passed = grid.at_or_after(now + 1) - 1;
    const std::int64_t skipped = latest_passed > next ? latest_passed - next : 0;
    return tick_at(grid.time_of(next + skipped), static_cast<std::uint64_t>(skipped));
  }

 private:
  tactus_tick tick_at(Ns time, std::uint64_t skipped) {
    if (known(time_)) count_ += 1 + skipped;
    time_ = time;
    return {.time_ns = time, .count = count_, .skipped = skipped};
  }

  Ns time_ = kUnknown;
  std::uint64_t count_ = 0;
};

}  // namespace tactus::core
