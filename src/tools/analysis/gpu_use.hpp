#pragma once

#include <string>

#include "tools/analysis/clues.hpp"

namespace tactus::analysis {

/// How busy the GPU was, by each measure that a run has. All are medians, and shares of 1.
struct GpuUse {
  explicit GpuUse(const Clues& clues);

  std::optional<double> load;  ///< By its own sensor. Absent if that reads as an idle GPU's would.
  std::optional<double> busy;  ///< Its work on a frame, over the frame time.
  double backlog = 0;          ///< Clues::gpu_backlog over the frame time; 0 if not known.

  bool saturated = false;
  bool has_room = false;       ///< It is known not to be the limit. Both may be false.
  bool contradictory = false;  ///< Load and busy time disagree.
  std::string evidence;        ///< A sentence for the user.
};

/// By its load or its busy time, frame by frame; 0 if the run has neither.
double share_of_time_saturated(const Clues& clues);

}  // namespace tactus::analysis
