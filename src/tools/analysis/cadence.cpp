#include "tools/analysis/cadence.hpp"

#include <algorithm>

#include "tools/analysis/starts.hpp"

namespace tactus::analysis {
namespace {

constexpr double kMostOffStep = 0.15;  // Of flips, for a game that mostly keeps in step.
constexpr double kSignificant = 3;     // Standard errors between a timer's rate and the display's.
constexpr double kVisibleDrift = 0.5;  // Refreshes over the whole run.

}  // namespace

Cadence find_cadence(const Clues& clues, const Pace& pace) {
  const Metrics& metrics = clues.metrics;
  const Refresh& refresh = metrics.refresh;
  if (!metrics.display_interval_ms || !refresh.period_ms) return {};
  if (refresh.kind == TACTUS_DISPLAY_IMMEDIATE) return {};
  const Summary& flips = *metrics.display_interval_ms;
  const double whole = std::round(flips.p50 / *refresh.period_ms);
  if (whole < 1 || (whole > 1 && !refresh.fixed())) return {};

  // Frame times can alternate about the period, which blocks of them even out.
  const double step_ms = whole * *refresh.period_ms * clues.images;
  const auto in_step = [&](double ms) { return std::abs(ms / step_ms - 1) < kSameRate; };
  if (!in_step(clues.frame_time) && !in_step(pace.usual_ms.value_or(flips.mean * clues.images))) {
    return {};
  }
  // Work can happen to take about as long, and then nothing holds it there.
  if (pace.usual_ms && !pace.timer && clues.run.cpu_time_includes_waits &&
      !waits_for_display(clues))
    return {};
  if (pace.timer && refresh.fixed()) {
    const double offset = std::abs(pace.timer->period_ms - step_ms);
    const double drift = offset / clues.images * static_cast<double>(metrics.frames);
    if (offset > kSignificant * pace.timer->error_ms &&
        drift > kVisibleDrift * *refresh.period_ms) {
      return {};
    }
  }

  const double tolerance = *refresh.period_ms * (refresh.fixed() ? 0.5 : 0.05);
  auto off = static_cast<double>(metrics.discarded_frames.value_or(0));
  for (const float interval : clues.series.display_interval) {
    off += std::abs(interval - whole * *refresh.period_ms) > tolerance ? 1 : 0;
  }
  const double off_step = off / static_cast<double>(flips.count);
  return off_step <= kMostOffStep ? Cadence{std::lround(whole), off_step} : Cadence{};
}

bool waits_for_display(const Clues& clues) {
  const std::vector<Frame>& frames = clues.run.frames;
  const double period = *clues.metrics.refresh.period_ms;
  const auto in_present = clues.median([&](std::size_t frame) {
    return ms_between(frames[frame].present_begin, frames[frame].present_end);
  });
  const auto queued = clues.median([&](std::size_t frame) {
    const Frame& times = frames[frame];
    if (times.generated) return kAbsent;
    const double composing = clues.is_composed(frame) ? period : 0;
    return ms_between(std::max(times.ready(), times.present_begin), times.displayed) -
           static_cast<float>(composing + (clues.images - 1) * period);
  });
  return queued > kFits * period || in_present > period / 4 ||
         starts_of(clues, 0, frames.size()) == Starts::kAtVblank;
}

bool queues_for_display(const Clues& clues) {
  const Metrics& metrics = clues.metrics;
  return metrics.refresh.fixed() && metrics.discarded_frames.value_or(0) * 50 < metrics.frames &&
         typical(clues.series.ready_to_display) > (1 + clues.images) * *metrics.refresh.period_ms;
}

}  // namespace tactus::analysis
