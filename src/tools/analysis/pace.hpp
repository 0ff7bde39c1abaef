#pragma once

#include <optional>

#include "tools/analysis/series.hpp"

namespace tactus::analysis {

/// A clock that holds most frames to one rate: a cap's timer, or the display.
struct Timer {
  double period_ms = 0;
  double error_ms = 0;  ///< The standard error of that.
  bool common = false;  ///< Its rate is one that caps and displays often have, such as 60 or 144.
  bool round = false;   ///< That, or any whole number of frames a second.
  bool exact = false;   ///< Single frames keep to it more closely than any work could.
};

/// What frame times alone say of what sets them. Work drifts, as each frame's noise adds to the
/// next one's. A timer makes up for a late frame with an early one, or has no noise at all.
struct Pace {
  std::optional<double> usual_ms;  ///< The median over blocks of frames, which evens out patterns.
  std::optional<double> usual_by_time_ms;  ///< The same, with each block counted by its length.
  std::optional<Timer> timer;
  bool like_work = false;  ///< They vary in a way that no timer would let them.
};

Pace find_pace(const Column& frame_times, bool sampled);

}  // namespace tactus::analysis
