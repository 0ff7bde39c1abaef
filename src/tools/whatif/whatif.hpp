#pragma once

#include <optional>
#include <string>
#include <vector>

#include "library/record/run.hpp"

namespace tactus::whatif {

struct Figures {
  double latency_ms = 0;
  double displayed_fps = 0;
  std::optional<double> missed_percent;  ///< Of vblanks, on a fixed display.
};

struct Estimate {
  std::string mode;
  Figures figures;
};

/// What other pacing would have given. All text is for the user.
struct WhatIf {
  std::string declined;               ///< Why there are no estimates; empty if there are.
  std::string model;                  ///< The engine and display that fit best, as a phrase.
  std::size_t frames = 0;             ///< How many were replayed: a sample of a long capture.
  std::optional<Figures> recorded;    ///< Of those frames.
  std::optional<Figures> reproduced;  ///< By the model, with the capture's own pacing.
  std::vector<Estimate> estimates;
  std::string choice;  ///< The best mode.
  std::string reason;
  std::vector<std::string> notes;
};

/// Fits the pipeline model to a run and, if it fits, replays the run's work in each mode. The
/// display is as measured: TACTUS_DISPLAY_AUTO and 0 if not known. The cost does not grow with the
/// run's length.
WhatIf estimate(const Run& run, tactus_display_kind kind, double refresh_period_ns);

}  // namespace tactus::whatif
