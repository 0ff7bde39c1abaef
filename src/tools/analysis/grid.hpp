#pragma once

// Whether a column of intervals keeps to the vblanks of some display.

#include <optional>

#include "tools/analysis/series.hpp"

namespace tactus::analysis {

/// The longest period of which the intervals are whole multiples, without drift.
std::optional<double> find_grid(const Column& intervals);

/// Any steady rate makes a grid. Only the intervals that differ from the usual one can test it.
enum class GridTest : std::uint8_t {
  kUntested,  ///< Too few differ.
  kPassed,    ///< They land on it, more often than chance would have them.
  kFailed,
};
GridTest test_grid(const Column& intervals, double period_ms);

/// No common display is as slow as 30 or 45 Hz: such a grid is every second or third vblank.
double display_period_behind(double grid_ms);

}  // namespace tactus::analysis
