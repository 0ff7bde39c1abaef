#include "tools/whatif/fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "tools/analysis/statistics.hpp"
#include "tools/sim/simulate.hpp"

namespace tactus::whatif {
namespace {

constexpr int kMostFramesInFlight = 8;
/// A model replaces a simpler one only if its misfit is less by this much.
constexpr double kWorthwhileGain = 0.1;
constexpr double kLowQuantile = 0.01;

double possible_rate(double period_ms) {
  return std::clamp(1e3 / period_ms, 1.0, 1000.0);
}

/// How early a stage begins on its feeder's output, seen wherever it was idle and so could.
double measure_overlap(const std::vector<Frame>& frames, sim::EngineKind engine) {
  constexpr Ns kIdle = 200 * kMicrosecond;
  analysis::Column overlaps;
  for (std::size_t index = 1; index < frames.size(); ++index) {
    const StageTimes* feeder = nullptr;
    for (std::size_t stage = 0; stage < TACTUS_STAGE_COUNT; ++stage) {
      const StageTimes& times = frames[index].stages[stage];
      if (!known(times.begin) || !known(times.end) || times.work <= 0) continue;
      const Ns free = frames[index - 1].stages[stage].end;
      if (feeder != nullptr && known(free) && times.begin > free + kIdle) {
        // With two stages, a GPU that begins early pauses only for the CPU, which gains nothing.
        const Ns begin =
            engine == sim::EngineKind::kTwoStage ? times.end - times.work : times.begin;
        overlaps.push_back(static_cast<float>(to_ms(feeder->end - begin) / to_ms(feeder->work)));
      }
      feeder = &times;
    }
  }
  return std::clamp(analysis::typical(overlaps).value_or(0), 0.0, 0.9);
}

/// All that can be read off the sample, with no search.
sim::Settings measure(const Sample& sample, tactus_display_kind kind, double refresh_period_ns) {
  sim::Settings settings;
  settings.workload.captured = sample.work();
  const bool rendered = sample.share([](const Frame& frame) {
    return frame.stages[TACTUS_STAGE_RENDER].work > 0;
  }) > 0;
  settings.engine.kind = rendered ? sim::EngineKind::kThreeStage : sim::EngineKind::kTwoStage;
  settings.engine.overlap = measure_overlap(sample.run.frames, settings.engine.kind);

  sim::DisplaySettings& display = settings.display;
  const bool discards =
      sample.share([](const Frame& frame) { return frame.fate == Fate::kDiscarded; }) > 0.02;
  display.kind = kind == TACTUS_DISPLAY_AUTO || discards ? TACTUS_DISPLAY_IMMEDIATE : kind;
  display.compositor = discards || sample.share([](const Frame& frame) {
    return frame.presentation == Presentation::kComposed;
  }) > 0.5;
  display.refresh_hz = possible_rate(
      refresh_period_ns > 0 ? refresh_period_ns / 1e6
                            : *analysis::typical(sample.series.display_interval, kLowQuantile));
  display.hold_refreshes = 0;  // A capture does not show the limit.
  return settings;
}

/// The shortest usual time from ready to displayed: the latch, unless every frame queued.
double shortest_gap_ms(const Sample& sample, const sim::DisplaySettings& display) {
  const double gap = analysis::typical(sample.series.ready_to_display, kLowQuantile).value_or(0);
  return std::clamp(gap - (display.compositor ? 1e3 / display.refresh_hz : 0), 0.0, 1000.0);
}

/// Simplest first.
std::vector<sim::EngineSettings> engines_to_try(const Sample& sample, sim::EngineSettings engine) {
  std::vector<sim::EngineSettings> engines;
  const bool submits = sample.share([](const Frame& frame) {
    return frame.stages[TACTUS_STAGE_SUBMIT].work > 0;
  }) > 0.5;
  for (int variant = 0; submits && variant < 8; ++variant) {
    engines.push_back({.overlap = engine.overlap,
                       .buffers = (variant & 1) == 0 ? 3 : 2,
                       .occlusion_queries = (variant & 2) == 0,
                       .one_frame_thread_lag = (variant & 4) == 0});
  }
  // A queue that never fills fits at any depth, so the usual depth comes first.
  engines.push_back(engine);
  const int usual = engine.frames_in_flight;
  for (int depth = 1; depth <= kMostFramesInFlight; ++depth) {
    engine.frames_in_flight = depth;
    if (depth != usual) engines.push_back(engine);
  }
  return engines;
}

}  // namespace

Fit replay(const sim::Settings& settings, const Figures& recorded) {
  const std::optional<Figures> figures =
      figures_of(analysis::derive_series(sim::simulate(settings, false).run));
  if (!figures) return {settings, {}, std::numeric_limits<double>::infinity()};
  return {settings, *figures,
          std::max(
              std::abs(figures->latency_ms / recorded.latency_ms - 1) / kLatencyTolerance,
              std::abs(figures->displayed_fps / recorded.displayed_fps - 1) / kFrameRateTolerance)};
}

Fit best_fit(const Sample& sample, const Figures& recorded, tactus_display_kind kind,
             double refresh_period_ns) {
  sim::Settings settings = measure(sample, kind, refresh_period_ns);
  sim::DisplaySettings& display = settings.display;
  const double gap_ms = shortest_gap_ms(sample, display);
  const bool may_queue =
      display.kind == TACTUS_DISPLAY_FIXED || (display.kind == TACTUS_DISPLAY_VARIABLE &&
                                               recorded.displayed_fps > 0.97 * display.refresh_hz);
  if (!may_queue) display.latch_ms = gap_ms;

  const std::vector<sim::EngineSettings> engines = engines_to_try(sample, settings.engine);
  Fit best{settings, {}, std::numeric_limits<double>::infinity()};
  const auto search = [&](double max_fps) {
    for (const sim::EngineSettings& engine : engines) {
      if (best.misfit <= kWorthwhileGain) return;
      settings.engine = engine;
      settings.engine.max_fps = max_fps;
      Fit fit = replay(settings, recorded);
      if (fit.misfit < best.misfit - kWorthwhileGain) best = std::move(fit);
    }
  };
  search(0);
  if (may_queue && gap_ms < 1e3 / display.refresh_hz) {
    display.latch_ms = gap_ms;
    search(0);
  }
  // A cap shows as starts at a steady interval that the work does not explain.
  if (const std::optional<double> interval_ms = sample.steady_frame_time()) {
    display.latch_ms = best.settings.display.latch_ms;
    search(std::clamp(1e3 / *interval_ms, 1.0, 100'000.0));
  }
  return best;
}

}  // namespace tactus::whatif
