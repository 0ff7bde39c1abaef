#pragma once

// What the diagnoses share. Each looks at the clues and returns its finding, or nothing.

#include <optional>

#include "tools/analysis/findings.hpp"

namespace tactus::analysis {

inline constexpr double kFits = 0.9;  ///< Of a period or a frame time, leaving room for noise.
inline constexpr double kSaturated = 0.95;  ///< A GPU's load, or its share of the frame time.
inline constexpr double kSameRate = 0.01;   ///< Between a frame time and what a clock would give.

/// The frames that show something, and the one that shows it most.
struct Tally {
  std::vector<std::uint32_t> frames;
  std::size_t worst = 0;
  double worst_size = 0;

  /// Frames must come in order. Of equals, the first is the worst.
  void add(std::size_t frame, double size = 1) {
    if (frames.empty() || size > worst_size) {
      worst = frame;
      worst_size = size;
    }
    frames.push_back(static_cast<std::uint32_t>(frame));
  }

  [[nodiscard]] std::size_t count() const { return frames.size(); }
  [[nodiscard]] std::size_t first() const { return frames.front(); }
  [[nodiscard]] std::size_t last() const { return frames.back(); }

  [[nodiscard]] double percent_of(std::size_t total) const {
    return total == 0 ? 0 : 100 * static_cast<double>(count()) / static_cast<double>(total);
  }

  /// Gives a finding these frames. With none, it keeps its own range.
  Finding point_to(Finding finding) &&;
};

struct Clues {
  Clues(const Run& measured, const Series& columns, const Metrics& figures);

  const Run& run;
  const Series& series;
  const Metrics& metrics;

  // Medians, in milliseconds.
  double frame_time = 0;
  double on_screen = 0;  ///< From one rendered frame to the next, as the player sees it.
  std::optional<double> cpu;
  std::optional<double> gpu;  ///< From `gpu_time`.

  std::optional<double> gpu_load;  ///< The median, in percent.
  double images = 1;               ///< For each rendered frame, itself included.

  /// The GPU's work or, where a capture lacks it, how long the GPU went on alone with the frame.
  [[nodiscard]] float gpu_time(std::size_t frame) const;
  /// How long it went on alone after the present call returned, in which a driver may have slept.
  [[nodiscard]] float gpu_backlog(std::size_t frame) const;

  [[nodiscard]] std::optional<double> median(
      const std::function<float(std::size_t)>& of_frame) const;

  /// Whether there are signs of a frame generator that fall short of telling its frames apart.
  [[nodiscard]] bool presents_may_be_a_generators() const;

  [[nodiscard]] bool is_composed(std::size_t frame) const {
    return run.always_composed || series.routes[frame].presentation == Presentation::kComposed;
  }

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

  /// `size_at` says how much a frame shows something: more than 0, or true, if it does at all.
  template <typename Measure>
  [[nodiscard]] Tally tally(Measure size_at) const {
    Tally found;
    found.frames.reserve(series.size());  // Pages that are never written cost nothing.
    for (std::size_t frame = 0; frame < series.size(); ++frame) {
      if (const auto size = static_cast<double>(size_at(frame)); size > 0) found.add(frame, size);
    }
    return found;
  }
};

RateLimit find_limit(const Clues& clues);

using Diagnosis = std::optional<Finding>;

Diagnosis half_rate(const Clues& clues);
Diagnosis rate_mismatch(const Clues& clues);

Diagnosis jitter(const Clues& clues);
Diagnosis hitches(const Clues& clues);
Diagnosis capture_start(const Clues& clues);

Diagnosis full_queue(const Clues& clues);
Diagnosis composed(const Clues& clues);
Diagnosis tearing(const Clues& clues);
Diagnosis wasted_frames(const Clues& clues);
Diagnosis bottleneck(const Clues& clues);
Diagnosis frame_generation(const Clues& clues);

}  // namespace tactus::analysis
