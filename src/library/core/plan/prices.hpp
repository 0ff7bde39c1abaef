#pragma once

namespace tactus::core {

// What lost frames are worth in latency, by default. The pacer minimises latency plus these; the
// simulator chooses a mode by them, and the benchmark scores by them.
inline constexpr double kMsPerPercentOfVblanks = 5;
inline constexpr double kMsPerPercentOfFrameRate = 0.25;

}  // namespace tactus::core
