#pragma once

#include <tactus/stats.h>
#include <tactus/window.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "library/base/time.hpp"
#include "runtime/frame_notes.hpp"
#include "runtime/frame_time_histogram.hpp"
#include "runtime/verdict.hpp"

namespace tactus::runtime {

/// The player's settings that latency depends on.
struct Conditions {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  bool vsync = false;
  double max_fps = 0;

  bool operator==(const Conditions&) const = default;
};

/// What a player is shown of a running game. A figure that cannot be known is left empty.
struct LiveFigures {
  double seconds = 0;  ///< That the figures cover.
  double rendered_fps = 0;
  std::optional<double> displayed_fps;
  std::optional<double> latency_ms;
  bool latency_is_lower_bound = false;
  bool latency_leaves_out_game_thread = false;  ///< Then a fall in it proves no gain.
  std::optional<double> missed_vblanks;
  const char* limit = "unknown";
  const char* state = "Not presenting";
};

const char* phrase_for(Treatment treatment);

/// From a frame's start to the latest of its display, its GPU work and its present that is known.
Ns latency_of(const tactus_frame_times& frame);

/// The totals of a run, and their wording for a player.
class Summary {
 public:
  void add(const tactus_frame_times& frame, const FrameNote& note);
  /// At regular intervals.
  void note(tactus_limit limit, const tactus_adapter_status& adapter, const Conditions& conditions);

  [[nodiscard]] std::uint64_t frames() const { return frames_; }

  /// Whole lines. `program` heads the first, and `verdict` follows the latency.
  [[nodiscard]] std::string text(const std::string& program, const std::string& verdict) const;
  [[nodiscard]] RunFigures figures(const std::string& api) const;
  [[nodiscard]] Outcome outcome() const;
  [[nodiscard]] LiveFigures live_figures() const;
  /// Whether the player had pacing off for every frame.
  [[nodiscard]] bool is_observed_run() const;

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
  [[nodiscard]] const Total& latencies() const {
    return has_display_times() ? until_displayed_ : until_rendered_;
  }
  [[nodiscard]] std::string lower_bound_lines() const;
  [[nodiscard]] InputBasis usual_basis() const;
  [[nodiscard]] tactus_limit usual_limit() const;
  [[nodiscard]] const char* limit_name() const;
  [[nodiscard]] bool has_own_limiter() const;
  [[nodiscard]] double fps() const;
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
  std::array<std::uint64_t, TACTUS_LIMIT_EVEN_RATE + 1> limits_{};  ///< How often each was noted.
  tactus_adapter_status adapter_{};
  std::array<std::uint64_t, kInputBasisCount> bases_{};
  std::uint64_t generated_shown_ = 0;
  Ns own_sleep_ = 0;
  Conditions conditions_;    ///< Those of most of the run, if any lasted that long.
  int conditions_lead_ = 0;  ///< How many more notes agreed with them than did not.
};

}  // namespace tactus::runtime
