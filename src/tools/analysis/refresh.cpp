#include "tools/analysis/refresh.hpp"

#include <algorithm>

#include "tools/analysis/grid.hpp"
#include "tools/analysis/statistics.hpp"

namespace tactus::analysis {
namespace {

constexpr double kAtOnceMs = 0.25;       // From ready to flipped, with nothing to wait for.
constexpr double kFlipOverheadMs = 1.5;  // The most that this takes on a slow path.
constexpr double kVblankNoiseMs = 0.1;   // Between the quartiles of the intervals of true vblanks.

/// How long a frame could have been shown before it was. A limiter may hold back the present of a
/// frame that is ready.
float wait_of(const Frame& frame) {
  if (!known(frame.ready())) return kAbsent;
  return ms_between(std::max(frame.ready(), frame.present_begin), frame.displayed);
}

std::optional<double> typical_wait(const Run& run, double quantile) {
  return typical(
      run.frames.size(), [&](std::size_t index) { return wait_of(run.frames[index]); }, quantile);
}

double quartile_spread(const Column& column) {
  return *typical(column, 0.75) - *typical(column, 0.25);
}

bool generates(const Run& run) {
  return typical(
             run.frames.size(),
             [&](std::size_t index) { return run.frames[index].generated ? 1.0F : 0.0F; }, 0.9) > 0;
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
std::optional<double> variable_ceiling(const Run& run, const Series& series) {
  constexpr float kHeldMs = 0.5F;
  const double least_wait = std::clamp(typical_wait(run, 0.05).value_or(0), 0.0, kFlipOverheadMs);
  Column held;
  Column waits;
  for (std::size_t frame = 0; frame < series.size(); ++frame) {
    if (!(series.ready_to_display[frame] > least_wait + kHeldMs)) continue;
    // A driver's cap sleeps in the present call, which is no wait for the display.
    const Frame& times = run.frames[frame];
    const float wait = std::fmin(wait_of(times), ms_between(times.present_end, times.displayed));
    if (wait > least_wait + kHeldMs && series.display_interval[frame] > 0) {
      held.push_back(series.display_interval[frame]);
      waits.push_back(wait);
    }
  }
  if (held.size() < std::max<std::size_t>(20, series.size() / 200)) return std::nullopt;
  const double period = *typical(held, 0.25);
  const double unevenness = *typical(held, 0.4) - *typical(held, 0.1);
  // However long each was held, they all end at the same interval.
  const bool alike = unevenness < 0.01 * period &&
                     (4 * unevenness < quartile_spread(waits) || *typical(waits) > period / 2);
  const bool shortest = *typical(series.display_interval, 0.02) > period * 0.97;
  return alike && shortest ? std::optional(period) : std::nullopt;
}

/// For a run that does not say, and whose flips show no fixed display.
void tell_variable_from_immediate(const Run& run, const Series& series, Refresh& refresh) {
  // A generator holds flips back to space them, as a display would.
  if (generates(run)) return;
  if (const std::optional<double> ceiling = variable_ceiling(run, series)) {
    refresh.kind = TACTUS_DISPLAY_VARIABLE;
    if (!refresh.period_ms) refresh = {refresh.kind, ceiling, "measured"};
  } else if (mostly(run, Sync::kTearing)) {
    refresh.kind = TACTUS_DISPLAY_IMMEDIATE;
  } else if (mostly(run, Sync::kVsync) && flips_when_ready(run)) {
    refresh.kind = TACTUS_DISPLAY_VARIABLE;
  }
}

/// For flips at one steady interval, which a cap, a still scene or a generator gives too. They are
/// vblanks if they are as even as vblanks are, and frames wait for them.
bool steady_flips_are_vblanks(const Run& run, const Series& series) {
  const bool may_tear = mostly(run, Sync::kTearing);
  if (may_tear && generates(run)) return false;
  const double unevenness = quartile_spread(series.display_interval);
  const std::optional<double> wait = typical_wait(run, 0.5);
  if (!wait) return !may_tear && unevenness < kVblankNoiseMs;
  // A driver's cap sleeps in the present call, and the flip follows its return.
  const auto after_return = typical(run.frames.size(), [&](std::size_t index) {
    return std::abs(ms_between(run.frames[index].present_end, run.frames[index].displayed));
  });
  if (may_tear && after_return.value_or(kFlipOverheadMs) < kFlipOverheadMs) return false;
  const bool queued = *wait > *typical(series.display_interval) && !generates(run);
  const double wait_spread = *typical_wait(run, 0.75) - *typical_wait(run, 0.25);
  return queued ||
         (unevenness < kVblankNoiseMs && (*wait > kFlipOverheadMs || wait_spread > 2 * unevenness));
}

/// Whether no vblank lies between steady flips. Frames would not wait through one, nor be replaced.
bool flips_at_every_vblank(const Run& run, const Series& series, double grid_ms) {
  const auto discarded = std::ranges::count(series.routes, Fate::kDiscarded, &Route::fate);
  if (discarded * 50 > std::ssize(series.routes)) return true;
  return !generates(run) && run.swap_interval < 2 && typical_wait(run, 0.9) > 0.6 * grid_ms;
}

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
  const GridTest test = grid ? test_grid(series.display_interval, *grid) : GridTest::kFailed;
  if (refresh.kind == TACTUS_DISPLAY_AUTO) {
    // A precise frame cap makes a grid too, but its frames wait for no vblank. Where vsync is off,
    // only such waits can show that a driver has forced it on.
    const bool waits =
        typical_wait(run, 0.5) ? !flips_when_ready(run) : !mostly(run, Sync::kTearing);
    if (waits && (test == GridTest::kPassed ||
                  (test == GridTest::kUntested && steady_flips_are_vblanks(run, series)))) {
      refresh.kind = TACTUS_DISPLAY_FIXED;
    } else {
      tell_variable_from_immediate(run, series, refresh);
    }
  }
  if (refresh.kind != TACTUS_DISPLAY_FIXED || !grid) return refresh;

  const bool stated = refresh.period_ms.has_value();
  const int swap_interval = std::max<int>(run.swap_interval, run.frames.back().vblanks_asked);
  const double asked = swap_interval > 1 && test != GridTest::kPassed ? swap_interval : 1;
  const double behind = display_period_behind(*grid / asked);
  const double expected = refresh.period_ms.value_or(behind);
  const double vblanks = std::max(1.0, std::round(*grid / expected));
  // A stated rate is often rounded; one that the flips contradict gives way to them.
  const bool agrees = std::abs(*grid / vblanks / expected - 1) < 0.02;
  refresh.period_ms = agrees ? *grid / vblanks : behind;
  refresh.source = "measured";
  if (stated && agrees) return refresh;
  if (*refresh.period_ms < *grid * 0.75) {
    refresh.source = "inferred from a slower cadence";
  } else if (test != GridTest::kPassed && !flips_at_every_vblank(run, series, *grid)) {
    refresh.source = "inferred from a steady cadence";
  }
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

bool flips_when_ready(const Run& run) {
  return typical_wait(run, 0.75).value_or(kAtOnceMs) < kAtOnceMs;
}

bool flips_are_uneven(const Series& series) {
  const Column& intervals = series.display_interval;
  // Either half may hold the vblanks that were missed.
  return typical(intervals) &&
         std::min(*typical(intervals, 0.75) - *typical(intervals),
                  *typical(intervals) - *typical(intervals, 0.25)) > kVblankNoiseMs / 2;
}

Refresh find_refresh(const Run& run, const Series& series) {
  Refresh refresh = find_display(run, series);
  if (refresh.fixed()) {
    refresh.vblanks_asked =
        std::max({1L, long{run.swap_interval}, vblanks_for_cap(run, *refresh.period_ms)});
  }
  return refresh;
}

}  // namespace tactus::analysis
