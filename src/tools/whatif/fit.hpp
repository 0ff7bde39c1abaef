#pragma once

#include "tools/sim/settings.hpp"
#include "tools/whatif/sample.hpp"

namespace tactus::whatif {

struct Fit {
  sim::Settings settings;
  Figures figures;
  /// The larger of the errors in latency and in frame rate, each as a share of what is tolerated.
  double misfit = 0;

  [[nodiscard]] bool close() const { return misfit <= 1; }
};

inline constexpr double kLatencyTolerance = 0.15;
inline constexpr double kFrameRateTolerance = 0.05;

/// Replays the settings' workload and compares the result with what was recorded.
Fit replay(const sim::Settings& settings, const Figures& recorded);

/// The simplest unpaced engine and display that reproduce the sample about as well as any.
Fit best_fit(const Sample& sample, const Figures& recorded, tactus_display_kind kind,
             double refresh_period_ns);

}  // namespace tactus::whatif
