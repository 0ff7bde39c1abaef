#pragma once

#include <optional>
#include <span>

#include "library/base/time.hpp"

namespace tactus::probe {

/// The pace at which a display takes frames that are always ready. It need not be a grid, as a
/// vsync clock assumes: a compositor on a timer drifts, and so does a variable display.
struct Cadence {
  double period_ns = 0;
  double error_ns = 0;        ///< The period's standard error.
  double jitter_ns = 0;       ///< The standard deviation of the intervals of one refresh.
  std::size_t regular = 0;    ///< Intervals of one refresh.
  std::size_t irregular = 0;  ///< The rest, which the figures leave out.
};

/// From the display times of consecutive frames; absent if too few are a refresh apart.
std::optional<Cadence> measure_cadence(std::span<const Ns> times);

}  // namespace tactus::probe
