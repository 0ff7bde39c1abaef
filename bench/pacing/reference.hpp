#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "adapters/model/display.hpp"
#include "library/record/run.hpp"
#include "tools/sim/drive/throttle.hpp"
#include "tools/sim/settings.hpp"

namespace tactus::bench {

/// A display of the regret benchmark, and the median work that is run on it.
struct Case {
  const char* name;
  tactus_display_kind kind;
  double hertz;
  double cpu_ms;
  double gpu_ms;
  bool waits_for_late_frames = false;

  [[nodiscard]] model::DisplaySpec display() const { return {kind, period_of(hertz)}; }
  /// CPU then GPU, with three frames in flight.
  [[nodiscard]] sim::Settings pipeline() const;
  /// Default settings, told the kind of display and its rate in whole hertz.
  [[nodiscard]] tactus_pacer_config config() const;
};

inline constexpr std::array kCases{
    Case{"60 Hz", TACTUS_DISPLAY_FIXED, 59.95, 4, 6},
    Case{"144 Hz", TACTUS_DISPLAY_FIXED, 143.91, 3, 4.5},
    Case{"Variable", TACTUS_DISPLAY_VARIABLE, 143.91, 4, 6.5},
    Case{"Immediate", TACTUS_DISPLAY_IMMEDIATE, 60, 5, 12},
};

/// What the Direct3D benchmark runs on. It is scored beside the others, but is no part of their
/// mean.
inline constexpr Case kHeadlessMutter{"Mutter", TACTUS_DISPLAY_FIXED, 59.95, 4, 2, true};
inline constexpr std::array kAllCases{kCases[0], kCases[1], kCases[2], kCases[3], kHeadlessMutter};

inline constexpr std::size_t kUnscoredFrames = 120;

/// Each frame's CPU and GPU time, as multiples of their medians.
struct Workload {
  std::string name;
  std::vector<double> cpu;
  std::vector<double> gpu;
};

Workload workload_from(const std::filesystem::path& capture);

/// A made-up game. The seed picks its noise, spikes, scene changes and pattern, and how large each
/// is.
Workload synthetic_workload(unsigned seed);

/// The seven Guild Wars 2 captures in `captures`/presentmon-v2.
std::vector<Workload> reference_workloads(const std::filesystem::path& captures);

/// Runs a workload through the reference pipeline.
Run replay(sim::Throttle& throttle, const Case& on, const Workload& workload);

struct Score {
  double latency_ms = 0;
  double wait_ms = 0;  ///< Mean latency less mean work.
  double fps = 0;
  double missed_percent = 0;  ///< Of vblanks; 0 unless the display is fixed.
  double animation_error_ms = 0;
  double drift_ms = 0;  ///< Game time less real time at the end.
};

Score score(std::span<const Frame> frames, const model::DisplaySpec& display);

/// Of all but the first kUnscoredFrames.
Score score(const Run& run, const Case& on);

double regret_ms(const Score& paced, const Score& unpaced, tactus_display_kind kind);

}  // namespace tactus::bench
