#pragma once

#include <optional>

#include "tools/analysis/series.hpp"
#include "tools/sim/workload.hpp"
#include "tools/whatif/whatif.hpp"

namespace tactus::whatif {

/// The part of a run that is replayed: all of a short one, or stretches that stand for a long one.
struct Sample {
  explicit Sample(const Run& whole);

  /// The share of its frames for which `test` holds.
  [[nodiscard]] double share(bool (*test)(const Frame&)) const;

  /// The usual frame time in ms, if most frames keep to it as only a cap or a display makes them.
  [[nodiscard]] std::optional<double> steady_frame_time() const;

  [[nodiscard]] std::shared_ptr<const std::vector<sim::Work>> work() const;

  Run run;
  analysis::Series series;
};

/// Nothing if the frames have no latency or were not displayed at different times.
std::optional<Figures> figures_of(const analysis::Series& series);

/// Why a model cannot be fitted to the sample; null if it can.
const char* what_is_missing(const Sample& sample, const std::optional<Figures>& recorded);

}  // namespace tactus::whatif
