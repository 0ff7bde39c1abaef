#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

#include "library/base/time.hpp"
#include "library/core/display/clock_tuning.hpp"

namespace tactus::core {

/// Whether two periods are close enough to be the same display mode.
inline bool same_mode(double period, double other) {
  return std::abs(period - other) < tuning::grid::kSameModeShare * other;
}

/// Whether a display could have this period, as fitted to noisy timestamps.
inline bool possible_period(double period) {
  return period >= (1 - tuning::grid::kPeriodRangeShare) * kShortestRefresh &&
         period <= (1 + tuning::grid::kPeriodRangeShare) * kLongestRefresh;
}

/// Evenly spaced vblanks, numbered from an origin.
struct Grid {
  Ns origin = 0;
  double period = 0;

  [[nodiscard]] Ns time_of(std::int64_t number) const {
    return origin + to_ns(static_cast<double>(number) * period);
  }
  [[nodiscard]] std::int64_t nearest(Ns time) const {
    return nearest_integer(static_cast<double>(time - origin) / period);
  }
  /// The vblank that a timestamp, which may be late, belongs to.
  [[nodiscard]] std::int64_t number_of_timestamp(Ns timestamp) const {
    return nearest_integer(static_cast<double>(timestamp - origin) / period -
                           tuning::grid::kExpectedLatenessPeriods);
  }
  [[nodiscard]] std::int64_t at_or_after(Ns time) const {
    const std::int64_t number = nearest(time);
    return time_of(number) >= time ? number : number + 1;
  }
};

struct Vblank {
  std::int64_t number;
  Ns time;
};

/// The line that runs closest beneath the timestamps, since they are only ever late. It needs from
/// two to kFittedVblanks of them, with rising numbers.
Grid lower_envelope(std::span<const Vblank> vblanks);

struct FoundGrid {
  Grid grid;
  double lateness;    ///< Of a typical timestamp.
  std::size_t count;  ///< How many vblanks were numbered.
};

/// Looks for a grid that the latest of some rising timestamps fit too well for chance. It writes
/// the timestamps that it tried to `numbered`, which must be as long.
std::optional<FoundGrid> find_grid(std::span<const Ns> times, std::span<Vblank> numbered);

/// The same, for a grid of the same mode as the given period.
std::optional<FoundGrid> find_grid_near(double period, std::span<const Ns> times,
                                        std::span<Vblank> numbered);

}  // namespace tactus::core
