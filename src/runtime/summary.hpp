#pragma once

#include <tactus/stats.h>
#include <tactus/window.h>

#include <array>
#include <cstdint>
#include <string>

#include "library/base/time.hpp"
#include "runtime/frame_time_histogram.hpp"

namespace tactus::runtime {

/// Whether a frame was paced, and why. The paced ones come first.
enum class Treatment : std::uint8_t {
  kAtPresent,
  kAntiLag,
  kReflex,
  kObserved,
  kOptionOff,
  kLeftToDriver,
  kCostsFrameRate,
  kNoLatencyGain,
};
inline constexpr std::size_t kTreatmentCount = 8;

/// From a frame's start to the latest of its display, its GPU work and its present that is known.
Ns latency_of(const tactus_frame_times& frame);

/// The totals of a run, and their wording for a player.
class Summary {
 public:
  void add(const tactus_frame_times& frame, Treatment treatment);
  /// At regular intervals.
  void note(tactus_limit limit, const tactus_adapter_status& adapter);

  [[nodiscard]] std::uint64_t frames() const { return frames_; }

  /// Whole lines. `program` heads the first, and `comparison` follows the latency.
  [[nodiscard]] std::string text(const std::string& program, const std::string& comparison) const;
  /// The latency and the frame rate in one line, for a later run to be compared with.
  [[nodiscard]] std::string figures() const;

 private:
  struct Total {
    std::uint64_t count = 0;
    Ns sum = 0;

    void add(Ns value) { ++count, sum += value; }
    [[nodiscard]] double mean_ms() const { return to_ms(sum) / static_cast<double>(count); }
  };

  [[nodiscard]] std::string treatment_lines() const;
  [[nodiscard]] std::string latency_line() const;
  [[nodiscard]] std::string measurement_lines() const;
  [[nodiscard]] bool has_display_times() const {
    return until_displayed_.count > until_rendered_.count;
  }
  [[nodiscard]] std::string latency() const;
  [[nodiscard]] double seconds() const { return to_ms(last_present_ - first_present_) / 1000; }
  [[nodiscard]] std::string rates() const;

  std::uint64_t frames_ = 0;
  std::uint64_t missed_vblanks_ = 0;
  Ns first_present_ = 0;
  Ns last_present_ = 0;
  std::array<Total, kTreatmentCount> held_{};
  FrameTimeHistogram between_presents_;
  Total until_displayed_;
  Total until_rendered_;  ///< Of the frames with no display time.
  std::array<std::uint64_t, TACTUS_LIMIT_CONTENT + 1> limits_{};  ///< How often each was noted.
  tactus_adapter_status adapter_{};
};

}  // namespace tactus::runtime
