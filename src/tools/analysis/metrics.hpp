#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/hitches.hpp"
#include "tools/analysis/limit.hpp"
#include "tools/analysis/refresh.hpp"
#include "tools/analysis/statistics.hpp"

namespace tactus::analysis {

/// What a run does not hold is absent, never zero.
struct Metrics {
  std::size_t frames = 0;
  std::size_t generated_frames = 0;
  std::optional<double> duration_s;
  std::optional<double> presented_fps;  ///< Rendered frames only.
  std::optional<double> displayed_fps;  ///< Generated frames included.
  /// Rendered and generated frames together, shown or not. Absent if none were generated.
  std::optional<double> with_generated_fps;
  Refresh refresh;
  RateLimit limit;
  std::optional<std::size_t> vblanks;  ///< On a fixed display, while it was watched.
  std::optional<std::size_t> missed_vblanks;
  std::optional<std::size_t> discarded_frames;

  std::optional<Summary> frame_time_ms;
  std::optional<Summary> display_interval_ms;
  std::optional<Summary> latency_ms;
  /// What `latency_ms` is measured between. Empty if it may leave out much of the game's own
  /// latency, and so must not be ranked at all.
  std::string latency_basis;
  /// The part of latency that needs no display time.
  std::optional<double> mean_start_to_ready_ms;
  std::optional<Summary> animation_error_ms;  ///< Its absolute value.
  std::array<std::optional<double>, TACTUS_STAGE_COUNT> mean_work_ms;
  std::optional<Lows> low_1pct_fps;
  std::optional<Lows> low_01pct_fps;
  std::optional<std::vector<Hitch>> hitches;
  std::array<std::optional<Summary>, kSensorCount> telemetry;  ///< Indexed by Sensor.

  [[nodiscard]] const std::optional<Summary>& sensor(Sensor which) const {
    return telemetry[static_cast<std::size_t>(which)];
  }

  /// A frame generator presents in bursts, so lows, hitches and jitter are taken from its flips.
  [[nodiscard]] bool judged_by_flips() const {
    return generated_frames > 0 && display_interval_ms.has_value();
  }
};

Metrics measure(const Run& run, const Series& series);

inline Metrics measure(const Run& run) {
  return measure(run, derive_series(run));
}

}  // namespace tactus::analysis
