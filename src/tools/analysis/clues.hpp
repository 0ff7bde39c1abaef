#pragma once

// What the diagnoses share. Each looks at the clues and returns its finding, or nothing.

#include <optional>

#include "tools/analysis/findings.hpp"

namespace tactus::analysis {

inline constexpr double kFits = 0.9;  ///< Of a period or a frame time, leaving room for noise.

/// The frames that show something.
struct Tally {
  std::size_t count = 0;
  std::size_t first = 0;
  std::size_t last = 0;

  void add(std::size_t frame) {
    if (count++ == 0) first = frame;
    last = frame;
  }

  [[nodiscard]] double percent_of(std::size_t total) const {
    return total == 0 ? 0 : 100 * static_cast<double>(count) / static_cast<double>(total);
  }
};

struct Clues {
  const Run& run;
  const Series& series;
  const Metrics& metrics;

  // Medians, in milliseconds.
  double frame_time = 0;
  double on_screen = 0;  ///< From one rendered frame to the next, as the player sees it.
  std::optional<double> cpu;
  std::optional<double> gpu;  ///< From `gpu_time`.

  /// The GPU's work or, where a capture lacks it, how long the GPU went on alone with the frame.
  [[nodiscard]] float gpu_time(std::size_t frame) const;

  [[nodiscard]] bool gpu_work_known() const {
    return metrics.mean_work_ms[TACTUS_STAGE_GPU].has_value();
  }

  /// Without display times, a display is taken to be fixed unless the run says otherwise.
  [[nodiscard]] bool may_be_fixed() const {
    const Refresh& refresh = metrics.refresh;
    if (metrics.display_interval_ms) return refresh.fixed();
    return refresh.kind == TACTUS_DISPLAY_AUTO || refresh.kind == TACTUS_DISPLAY_FIXED;
  }

  [[nodiscard]] std::pair<std::size_t, std::size_t> all_frames() const {
    return {0, series.size() - 1};
  }

  template <typename Predicate>
  [[nodiscard]] Tally tally(Predicate shows) const {
    Tally found;
    for (std::size_t frame = 0; frame < series.size(); ++frame) {
      if (shows(frame)) found.add(frame);
    }
    return found;
  }
};

using Diagnosis = std::optional<Finding>;

Diagnosis half_rate(const Clues& clues);
Diagnosis rate_mismatch(const Clues& clues);

Diagnosis jitter(const Clues& clues);
Diagnosis hitches(const Clues& clues);

Diagnosis full_queue(const Clues& clues);
Diagnosis composed(const Clues& clues);
Diagnosis tearing(const Clues& clues);
Diagnosis wasted_frames(const Clues& clues);
Diagnosis bottleneck(const Clues& clues);

}  // namespace tactus::analysis
