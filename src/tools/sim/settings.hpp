#pragma once

#include <tactus/pacer.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/sim/workload.hpp"

namespace tactus::sim {

enum class Mode : std::uint8_t { kUnpaced, kSync1, kSync2, kSlack, kAdaptive };
inline constexpr std::array<std::string_view, 5> kModeNames = {"unpaced", "sync1", "sync2", "slack",
                                                               "adaptive"};

enum class Delta : std::uint8_t { kRaw, kSmoothed, kPaced };
inline constexpr std::array<std::string_view, 3> kDeltaNames = {"raw", "smoothed", "paced"};

enum class EngineKind : std::uint8_t {
  kUnreal,      ///< Game, render, submit and GPU, each with its own brakes.
  kTwoStage,    ///< One CPU thread and the GPU, braked by the frames in flight.
  kThreeStage,  ///< The same with a render thread, which also submits.
};
inline constexpr std::array<std::string_view, 3> kEngineNames = {"unreal", "two-stage",
                                                                 "three-stage"};

/// From TACTUS_DISPLAY_FIXED on.
inline constexpr std::array<std::string_view, 3> kDisplayNames = {"fixed", "variable", "immediate"};

constexpr std::string_view name_of(Mode mode) {
  return kModeNames[static_cast<std::size_t>(mode)];
}

/// Whether the pacer decides when frames start.
constexpr bool is_paced(Mode mode) {
  return mode != Mode::kUnpaced && mode != Mode::kSync1;
}

/// Frames in one simulation, and in all the runs of one command; each takes some 200 bytes.
inline constexpr int kMaxFrames = 20'000'000;

struct EngineSettings {
  EngineKind kind = EngineKind::kUnreal;
  double overlap = 0;  ///< The share of a stage's work that is left when the next may begin.
  double max_fps = 0;
  int generated_frames = 0;
  int swap_interval = 1;
  bool swap_chain_keeps_interval = true;  ///< Otherwise only the pacer does.
  bool holds_presents = false;            ///< Each image is presented when the pacer says.
  double sync_slack_ms = 10;
  int frames_in_flight = 3;  ///< Not for Unreal; the rest are only for it.
  int buffers = 3;
  bool occlusion_queries = true;
  bool one_frame_thread_lag = true;
};

struct DisplaySettings {
  tactus_display_kind kind = TACTUS_DISPLAY_FIXED;
  double refresh_hz = 60;
  double latch_ms = 0;
  double hold_refreshes = 3;  ///< How long a variable display can keep a frame; 0 for ever.
  bool compositor = false;
  bool waits_for_late_frames = false;

  /// An engine knows its display's rate only in whole hertz.
  [[nodiscard]] Ns advertised_period() const { return to_ns(period_of(std::round(refresh_hz))); }
};

/// The modes worth comparing. Sync type 2 counts back from a vblank, so it needs a fixed display.
inline std::vector<Mode> modes_for(const DisplaySettings& display) {
  std::vector modes = {Mode::kUnpaced, Mode::kSync1, Mode::kSync2, Mode::kSlack, Mode::kAdaptive};
  if (display.kind != TACTUS_DISPLAY_FIXED) std::erase(modes, Mode::kSync2);
  return modes;
}

struct PacerSettings {
  double target_slack_ms = 6;
  double resilience = 0.5;
  bool even_rate = false;
  bool detect_display = false;  ///< Tell the pacer nothing about the display.
};

/// All that one run depends on. docs/scenarios.md describes each setting.
struct Settings {
  std::string name;  ///< The mode's, if empty.
  Mode mode = Mode::kUnpaced;
  std::optional<Delta> delta;
  int frames = 0;  ///< 0: by `seconds`; if that is 0 too, by the workload.
  double seconds = 0;
  int warm_up = 120;  ///< Frames that run first and are not recorded.
  EngineSettings engine;
  DisplaySettings display;
  PacerSettings pacer;
  tactus_hitch_rules hitch_rules = tactus_pacer_default_config().hitches;
  WorkloadSettings workload;

  [[nodiscard]] Delta delta_in_use() const {
    return delta.value_or(is_paced(mode) ? Delta::kPaced : Delta::kRaw);
  }
};

}  // namespace tactus::sim
