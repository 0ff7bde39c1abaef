#include "tools/whatif/whatif.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/analysis/statistics.hpp"
#include "tools/sim/choice.hpp"
#include "tools/sim/simulate.hpp"
#include "tools/whatif/fit.hpp"

namespace tactus::whatif {
namespace {

constexpr double kSmallGainMs = 0.5;  // Well within the error of the model.

/// Where CPU time is wall time and fills the frame while something else could be setting the rate,
/// replaying it would reproduce the capture and still be wrong. Names that something, or is null.
const char* what_the_cpu_may_wait_for(const Sample& sample, double refresh_period_ns) {
  const double cpu = analysis::mean_size(sample.series.cpu).value_or(0);
  const double frame_time = analysis::mean_size(sample.series.frame_time).value_or(0);
  if (!sample.run.cpu_time_includes_waits || cpu < 0.9 * frame_time) return nullptr;
  if (*analysis::mean_size(sample.series.gpu) > 0.95 * cpu) return "the GPU";
  if (std::abs(frame_time * 1e6 - refresh_period_ns) < 0.03 * refresh_period_ns) {
    return "the display";
  }
  return sample.steady_frame_time() ? "a frame rate cap" : nullptr;
}

Figures with_misses(Figures figures, const sim::DisplaySettings& display) {
  if (display.kind == TACTUS_DISPLAY_FIXED) {
    figures.missed_percent = sim::missed_percent(figures.displayed_fps, display.refresh_hz);
  }
  return figures;
}

std::string explain_misfit(const Fit& fit, const Figures& recorded) {
  sim::Settings paced = fit.settings;
  paced.mode = sim::Mode::kAdaptive;
  paced.engine.frames_in_flight = sim::EngineSettings().frames_in_flight;
  if (replay(paced, recorded).close()) {
    return "The capture already behaves as a paced game does, so there is little to gain.";
  }
  return fmt::format(
      "No model reproduces the capture to within {:.0f}% in latency and {:.0f}% in frame rate.",
      100 * kLatencyTolerance, 100 * kFrameRateTolerance);
}

void add_estimates(WhatIf& result, const Fit& fit) {
  std::vector<sim::Outcome> outcomes;
  sim::Settings settings = fit.settings;
  for (const sim::Mode mode : sim::modes_for(settings.display)) {
    settings.mode = mode;
    const Figures figures =
        mode == fit.settings.mode ? fit.figures : replay(settings, *result.recorded).figures;
    if (figures.displayed_fps == 0) continue;
    const std::string name(sim::name_of(mode));
    result.estimates.push_back({name, with_misses(figures, settings.display)});
    outcomes.push_back({name, figures.latency_ms, figures.displayed_fps});
  }
  if (outcomes.size() < 2) return;
  sim::Choice choice = sim::choose(outcomes, settings.display);
  const sim::Outcome& best = *std::ranges::find(outcomes, choice.name, &sim::Outcome::name);
  if (fit.figures.latency_ms - best.latency_ms < kSmallGainMs &&
      best.displayed_fps < 1.01 * fit.figures.displayed_fps) {
    choice = {std::string(sim::name_of(fit.settings.mode)),
              fmt::format("Pacing would gain little: no mode saves {} ms without losing frames.",
                          kSmallGainMs)};
  }
  result.choice = std::move(choice.name);
  result.reason = std::move(choice.reason);
}

}  // namespace

WhatIf estimate(const Run& run, tactus_display_kind kind, double refresh_period_ns) {
  const Sample sample(run);
  const std::optional<Figures> recorded = figures_of(sample.series);
  if (const char* missing = what_is_missing(sample, recorded)) return {.declined = missing};
  if (const char* cause = what_the_cpu_may_wait_for(sample, refresh_period_ns)) {
    return {.declined = fmt::format(
                "The capture's CPU time includes waits and fills the frame, so the game's work "
                "cannot be told from its waiting for {}.",
                cause)};
  }

  const Fit fit = best_fit(sample, *recorded, kind, refresh_period_ns);
  const sim::DisplaySettings& display = fit.settings.display;
  WhatIf result{.model = sim::describe(fit.settings),
                .frames = sample.run.frames.size(),
                .recorded = with_misses(*recorded, display),
                .reproduced = with_misses(fit.figures, display)};
  if (!fit.close()) {
    result.declined = explain_misfit(fit, *recorded);
    return result;
  }

  add_estimates(result, fit);
  if (run.cpu_time_includes_waits) {
    result.notes.emplace_back(
        "The capture's CPU time may include waits, so pacing may gain more than this.");
  }
  if (display.kind == TACTUS_DISPLAY_FIXED && display.latch_ms == 0) {
    result.notes.emplace_back(
        "The capture does not show how long before a vblank a frame must be ready. If this display "
        "needs any time, add it to the paced latency.");
  }
  return result;
}

}  // namespace tactus::whatif
