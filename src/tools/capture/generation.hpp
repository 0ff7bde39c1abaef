#pragma once

#include <vector>

#include "library/record/run.hpp"

namespace tactus::capture {

/// What some tools write that bears on frame generation. Each is indexed as Run::frames, and may be
/// short or empty.
struct GenerationHints {
  std::vector<float> multiplier;        ///< Images shown for each rendered frame.
  std::vector<float> since_simulation;  ///< Milliseconds since the previous simulation began.
};

/// Finds the generated frames of a run whose tool did not label them, and marks them.
///
/// A generator presents each rendered frame last in a group, after the images made from it. Its
/// presents say nothing of when the game began a frame, so such a run loses its starts, and with
/// them its latency, delta times and CPU times.
void find_generated_frames(Run& run, const GenerationHints& hints = {});

}  // namespace tactus::capture
