#include "tools/analysis/refresh.hpp"

#include <algorithm>
#include <numbers>
#include <span>

#include "tools/analysis/statistics.hpp"

namespace tactus::analysis {
namespace {

constexpr double kShortestPeriodMs = 1.6;  // 625 Hz
constexpr double kLongestPeriodMs = 21.3;  // 47 Hz
constexpr std::size_t kFewestIntervals = 8;

/// The period that best divides the intervals that lie near multiples of `guess`.
double refine_period(std::span<const float> intervals, double guess) {
  constexpr double kMostVblanks = 12;  // Beyond this an error in the guess could miscount.
  double time = 0;
  double vblanks = 0;
  for (const float interval : intervals) {
    const double ratio = interval / guess;
    if (!(ratio < kMostVblanks)) continue;
    const double whole = std::rint(ratio);
    if (std::abs(ratio - whole) > 0.3) continue;
    time += interval;
    vblanks += whole;
  }
  return vblanks > 0 ? time / vblanks : guess;
}

/// 1 if every sum of `span` consecutive intervals is a multiple of the period, about 0 by chance.
double grid_fit(std::span<const float> intervals, double period, std::size_t span) {
  double sum = 0;
  double fit = 0;
  for (std::size_t index = 0; index < intervals.size(); ++index) {
    sum += intervals[index];
    if (index >= span) sum -= intervals[index - span];
    if (index + 1 >= span) fit += std::cos(2 * std::numbers::pi * sum / period);
  }
  return fit / static_cast<double>(intervals.size() + 1 - span);
}

/// A few long stretches from across the run.
Column sample_intervals(const Column& intervals) {
  constexpr std::size_t kStretch = 512;
  constexpr std::size_t kStretches = 8;
  constexpr float kPauseMs = 250;
  const std::size_t stride = intervals.size() / kStretches + 1;
  Column sample;
  for (std::size_t begin = 0; begin < intervals.size(); begin += stride) {
    const std::size_t end = std::min(begin + stride, intervals.size());
    const std::size_t full = sample.size() + kStretch;
    for (std::size_t index = begin; index < end && sample.size() < full; ++index) {
      if (intervals[index] > 0 && intervals[index] < kPauseMs) sample.push_back(intervals[index]);
    }
  }
  return sample;
}

bool flips_when_ready(const Series& series) {
  constexpr double kAtOnceMs = 0.25;
  return typical(series.ready_to_display, 0.75).value_or(kAtOnceMs) < kAtOnceMs;
}

bool mostly(const Run& run, Sync sync) {
  const std::size_t stride = run.frames.size() / 4096 + 1;
  long balance = 0;
  for (std::size_t index = 0; index < run.frames.size(); index += stride) {
    balance += run.frames[index].sync == sync ? 1 : -1;
  }
  return balance > 0;
}

/// A variable display holds back only the frames that come too soon, each until exactly its
/// shortest period is over.
std::optional<double> variable_ceiling(const Series& series) {
  constexpr float kHeldMs = 0.5F;
  Column held;
  for (std::size_t frame = 0; frame < series.size(); ++frame) {
    if (series.ready_to_display[frame] > kHeldMs && series.display_interval[frame] > 0) {
      held.push_back(series.display_interval[frame]);
    }
  }
  if (held.size() < std::max<std::size_t>(20, series.size() / 200)) return std::nullopt;
  const double period = *typical(held, 0.25);
  const bool alike = *typical(held, 0.1) > period * 0.99;
  const bool shortest = *typical(series.display_interval, 0.02) > period * 0.97;
  return alike && shortest ? std::optional(period) : std::nullopt;
}

/// For a run that does not say, and whose flips keep to no grid.
void tell_variable_from_immediate(const Run& run, const Series& series, Refresh& refresh) {
  if (const std::optional<double> ceiling = variable_ceiling(series)) {
    refresh.kind = TACTUS_DISPLAY_VARIABLE;
    if (!refresh.period_ms) refresh = {refresh.kind, ceiling, "measured"};
  } else if (mostly(run, Sync::kTearing)) {
    refresh.kind = TACTUS_DISPLAY_IMMEDIATE;
  } else if (mostly(run, Sync::kVsync) && flips_when_ready(series)) {
    refresh.kind = TACTUS_DISPLAY_VARIABLE;
  }
}

}  // namespace

std::optional<double> find_grid(const Column& intervals) {
  constexpr int kMostVblanksAFrame = 10;
  constexpr double kGoodFit = 0.75;
  const Column sample = sample_intervals(intervals);
  if (sample.size() < kFewestIntervals) return std::nullopt;

  // A finer grid must explain at least three more intervals, and one in 500.
  const double gain = std::max(5 / static_cast<double>(sample.size()), 0.004);
  const double middle = *typical(sample);
  double best = 0;
  double best_fit = -2;
  for (int vblanks = 1; vblanks <= kMostVblanksAFrame; ++vblanks) {
    if (middle / vblanks < kShortestPeriodMs) break;
    const double period = refine_period(sample, refine_period(sample, middle / vblanks));
    if (const double fit = grid_fit(sample, period, 1); fit > best_fit + gain) {
      best = period;
      best_fit = fit;
    }
  }
  // Merely steady frames drift off any grid over a longer span; vblanks do not.
  const std::size_t span = std::min<std::size_t>(32, sample.size() / 4);
  if (best_fit < kGoodFit || grid_fit(sample, best, span) < kGoodFit) return std::nullopt;
  return refine_period(intervals, best);
}

double display_period_behind(double grid_ms) {
  return grid_ms / std::ceil(grid_ms / kLongestPeriodMs);
}

namespace {

Refresh find_display(const Run& run, const Series& series) {
  Refresh refresh{.kind = run.display_kind};
  if (run.refresh_period_ns > 0) {
    refresh.period_ms = run.refresh_period_ns / 1e6;
    refresh.source = "stated";
  }
  if (run.sampled || !typical(series.display_interval)) return refresh;

  std::optional<double> grid;
  if (refresh.kind == TACTUS_DISPLAY_AUTO || refresh.kind == TACTUS_DISPLAY_FIXED) {
    grid = find_grid(series.display_interval);
  }
  if (refresh.kind == TACTUS_DISPLAY_AUTO) {
    // A precise frame cap makes a grid too, but its frames wait for no vblank. Where vsync is off,
    // only such waits can show that a driver has forced it on.
    const bool waits =
        typical(series.ready_to_display) ? !flips_when_ready(series) : !mostly(run, Sync::kTearing);
    if (grid && waits) {
      refresh.kind = TACTUS_DISPLAY_FIXED;
    } else {
      tell_variable_from_immediate(run, series, refresh);
    }
  }
  if (refresh.kind != TACTUS_DISPLAY_FIXED || !grid) return refresh;

  const double expected = refresh.period_ms.value_or(display_period_behind(*grid));
  const double vblanks = std::max(1.0, std::round(*grid / expected));
  // A stated rate is often rounded; one that the flips contradict gives way to them.
  const bool agrees = std::abs(*grid / vblanks / expected - 1) < 0.02;
  const bool inferred = !refresh.period_ms && vblanks > 1;
  refresh.period_ms = agrees ? *grid / vblanks : display_period_behind(*grid);
  refresh.source = inferred ? "inferred from a slower cadence" : "measured";
  return refresh;
}

long vblanks_for_cap(const Run& run, double period_ms) {
  constexpr double kRounding = 0.01;  // A cap of 30 on 60.05 Hz is still every second vblank.
  if (run.max_fps <= 0) return 1;
  const auto rendered = std::ranges::count(run.frames, false, &Frame::generated);
  const double images = std::round(static_cast<double>(run.frames.size()) /
                                   std::max(1.0, static_cast<double>(rendered)));
  return std::lround(std::ceil(1000 / (run.max_fps * images * period_ms) - kRounding));
}

}  // namespace

Refresh find_refresh(const Run& run, const Series& series) {
  Refresh refresh = find_display(run, series);
  if (refresh.fixed()) {
    refresh.vblanks_asked =
        std::max({1L, long{run.swap_interval}, vblanks_for_cap(run, *refresh.period_ms)});
  }
  return refresh;
}

}  // namespace tactus::analysis
