#pragma once

#include <span>
#include <string>

#include "tools/sim/settings.hpp"

namespace tactus::sim {

/// How one mode did.
struct Outcome {
  std::string name;
  double latency_ms = 0;
  double displayed_fps = 0;
};

struct Choice {
  std::string name;
  std::string reason;  ///< For the user.
};

/// The share of a fixed display's vblanks that show no new frame, in percent.
double missed_percent(double displayed_fps, double refresh_hz);

/// The mode with the least latency once the frames that it loses are priced in, as the pacer's own
/// defaults price them. The others are compared with the first; there must be two or more.
Choice choose(std::span<const Outcome> outcomes, const DisplaySettings& display);

}  // namespace tactus::sim
