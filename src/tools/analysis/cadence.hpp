#pragma once

#include "tools/analysis/clues.hpp"
#include "tools/analysis/pace.hpp"

namespace tactus::analysis {

/// How a game's frames keep in step with the display.
struct Cadence {
  long vblanks = 0;     ///< For each image; 0 if they do not keep in step.
  double off_step = 1;  ///< The share of flips that come at any other interval.
};

Cadence find_cadence(const Clues& clues, const Pace& pace);

/// Whether frames are seen to be held back by the display: they queue for it, block in their
/// present calls, or are woken by it. The run must have a refresh period.
bool waits_for_display(const Clues& clues);

/// Whether finished frames wait for over two refreshes, with none discarded.
bool queues_for_display(const Clues& clues);

}  // namespace tactus::analysis
