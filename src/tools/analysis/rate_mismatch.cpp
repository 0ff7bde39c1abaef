// A frame cap that beats against the refresh rate.

#include <fmt/format.h>

#include <algorithm>

#include "tools/analysis/clues.hpp"

namespace tactus::analysis {
namespace {

/// The mean of the frame times near the median, if most of them are very near it.
std::optional<double> steady_frame_time(const Clues& clues, double spread) {
  const Column& times = clues.series.frame_time;
  if (!steady(times, spread)) return {};
  double sum = 0;
  double count = 0;
  for (const float time : times) {
    if (!(std::abs(time - clues.frame_time) < 0.25 * clues.frame_time)) continue;
    sum += time;
    ++count;
  }
  return sum / count;
}

/// The frame time that a limiter holds, as opposed to one that the work happens to give.
std::optional<double> capped_frame_time(const Clues& clues) {
  const double fits = kFits * clues.frame_time;
  if (clues.gpu.value_or(0) > fits) return std::nullopt;
  if (clues.cpu && *clues.cpu < fits) return steady_frame_time(clues, 0.1);
  if (clues.cpu && !clues.run.cpu_time_includes_waits) return std::nullopt;
  return steady_frame_time(clues, 0.02);  // The limiter's sleep may pass for work.
}

Finding beat(const Clues& clues, double frame_time, double period, const Tally& slips) {
  const double ratio = frame_time / period;
  const double whole = std::max(1.0, std::round(ratio));
  const double slips_a_second = std::abs(ratio - whole) * 1e3 / frame_time;
  const std::string how_often = slips_a_second >= 1
                                    ? fmt::format("{:.1f} times a second", slips_a_second)
                                    : fmt::format("every {:.1f} s", 1 / slips_a_second);
  const char* effect = "stays a refresh too long";
  if (ratio < whole) effect = whole == 1 ? "is discarded" : "leaves a refresh too soon";
  return {
      .id = "rate-mismatch",
      .severity = Severity::kWarning,
      .frames = slips.count > 0 ? std::pair(slips.first, slips.last) : clues.all_frames(),
      .title = "A frame cap beats against the refresh rate",
      .summary = fmt::format("Frames come at a steady {:.2f} fps and the display refreshes at "
                             "{:.2f} Hz, so a frame {} {}.",
                             1e3 / frame_time, 1e3 / period, effect, how_often),
      .remedy = fmt::format("Remove the cap and pace from the display's own vblanks, or cap at "
                            "exactly {:.3f} fps. On a variable refresh display any cap under its "
                            "ceiling is smooth.",
                            1e3 / period / whole),
      .evidence = {{"cap_fps", 1e3 / frame_time},
                   {"refresh_hz", 1e3 / period},
                   {"beats_per_second", slips_a_second}}};
}

/// For bare timestamps of flips, where the only sign of a cap is a miss at regular intervals.
Diagnosis regular_misses(const Clues& clues) {
  const Column& times = clues.series.frame_time;
  const std::optional<double> grid = find_grid(times);
  if (!grid || display_period_behind(*grid) != *grid) return std::nullopt;
  if (std::lround(clues.frame_time / *grid) != 1) return std::nullopt;
  Column gaps;
  Tally slips;
  for (std::size_t frame = 0; frame < times.size(); ++frame) {
    if (!(std::abs(times[frame] / *grid - 2) < 0.2)) continue;
    if (slips.count > 0) gaps.push_back(static_cast<float>(frame - slips.last));
    slips.add(frame);
  }
  if (gaps.size() < 3) return std::nullopt;
  const double gap = *typical(gaps);
  const double tolerance = 1 + 0.1 * gap;
  const bool regular =
      *typical(gaps, 0.1) >= gap - tolerance && *typical(gaps, 0.9) <= gap + tolerance;
  const auto frames = static_cast<double>(slips.last - slips.first);
  // Misses that come much closer together are as likely to be work that barely fits.
  if (!regular || gap < 4 || frames < static_cast<double>(times.size()) / 2) return std::nullopt;
  return beat(clues, *grid * (1 + static_cast<double>(gaps.size()) / frames), *grid, slips);
}

}  // namespace

Diagnosis rate_mismatch(const Clues& clues) {
  const Metrics& metrics = clues.metrics;
  const Refresh& refresh = metrics.refresh;
  const bool watched = metrics.display_interval_ms.has_value();
  if (metrics.generated_frames > 0) return std::nullopt;
  if (!watched && !clues.cpu) {
    if (Diagnosis found = regular_misses(clues)) return found;
  }
  if (!refresh.period_ms || !clues.may_be_fixed()) return std::nullopt;
  const std::optional<double> cap = capped_frame_time(clues);
  if (!cap) return std::nullopt;

  const double ratio = *cap / *refresh.period_ms;
  const long whole = std::lround(ratio);
  const double offset = std::abs(ratio - static_cast<double>(whole));
  const double expected = offset * static_cast<double>(metrics.frames);
  // Far above the refresh rate the trouble is waste, not a beat.
  if (ratio < 0.75 || expected < 2) return std::nullopt;
  constexpr double kPlainOffset = 0.005;
  if (!watched) {
    return offset > kPlainOffset ? Diagnosis(beat(clues, *cap, *refresh.period_ms, {}))
                                 : std::nullopt;
  }

  const Tally slips = clues.tally([&](std::size_t frame) {
    const float interval = clues.series.display_interval[frame];
    return present(interval) ? refresh.vblanks_in(interval) != whole
                             : clues.series.routes[frame].fate == Fate::kDiscarded;
  });
  // A pacer that wins back its slack after a miss also runs a little off the refresh rate, so a
  // small offset must account for most of the slips.
  const auto observed = static_cast<double>(slips.count);
  if (observed < 0.6 * expected || (offset < kPlainOffset && expected < 0.6 * observed)) {
    return std::nullopt;
  }
  return beat(clues, *cap, *refresh.period_ms, slips);
}

}  // namespace tactus::analysis
