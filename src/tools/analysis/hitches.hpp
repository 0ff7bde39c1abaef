#pragma once

#include <optional>
#include <vector>

#include "tools/analysis/refresh.hpp"

namespace tactus::analysis {

/// A frame, or a few close together, far slower than those around it, and its three effects.
struct Hitch {
  std::size_t frame = 0;  ///< The one that stalled.
  std::size_t first = 0;  ///< From the first slow frame...
  std::size_t last = 0;   ///< ...to the end of the refill.
  double length_ms = 0;
  double usual_ms = 0;     ///< The frame time around it.
  const char* stage = "";  ///< "cpu", "gpu" or "present", if the time is seen to go there.

  std::optional<long> dropped_frames;  ///< That the screen went without.
  std::optional<double> frozen_ms;     ///< How much longer than usual one frame stayed on screen.
  std::optional<double> recovery_ms;   ///< The largest delta time, which catches the game up.
  std::size_t refill_frames = 0;       ///< Short frames that fill the queue again.

  /// False if the queue absorbed it; unknown without display times.
  [[nodiscard]] std::optional<bool> seen() const {
    return dropped_frames ? std::optional(*dropped_frames > 0) : std::nullopt;
  }
};

/// `by_flips` is Metrics::judged_by_flips.
std::vector<Hitch> find_hitches(const Run& run, const Series& series, const Refresh& refresh,
                                bool by_flips);

/// Up to that many, longest first.
std::vector<Hitch> longest(const std::vector<Hitch>& hitches, std::size_t most);

}  // namespace tactus::analysis
