// A frame cap that beats against the refresh rate.

#include <fmt/format.h>

#include <algorithm>

#include "tools/analysis/clues.hpp"
#include "tools/analysis/grid.hpp"

namespace tactus::analysis {
namespace {

Finding beat(const Clues& clues, double frame_time, double period, Tally slips) {
  const double ratio = frame_time / clues.images / period;
  const double whole = std::max(1.0, std::round(ratio));
  const double slips_a_second = std::abs(ratio - whole) * 1e3 * clues.images / frame_time;
  const std::string how_often = slips_a_second >= 1
                                    ? fmt::format("{:.1f} times a second", slips_a_second)
                                    : fmt::format("every {:.1f} s", 1 / slips_a_second);
  const char* effect = "stays a refresh too long";
  if (ratio < whole) effect = whole == 1 ? "is discarded" : "leaves a refresh too soon";
  Finding finding{
      .id = "rate-mismatch",
      .severity = Severity::kWarning,
      .frames = clues.all_frames(),
      .title = "A frame cap beats against the refresh rate",
      .summary = fmt::format("Frames come at a steady {:.2f} fps and the display refreshes at "
                             "{:.2f} Hz, so a frame {} {}.",
                             1e3 / frame_time, 1e3 / period, effect, how_often),
      .remedy = fmt::format("Remove the cap and pace from the display's own vblanks, or cap at "
                            "exactly {:.3f} fps. On a variable refresh display any cap under its "
                            "ceiling is smooth.",
                            1e3 / period / whole / clues.images),
      .evidence = {{"cap_fps", 1e3 / frame_time},
                   {"refresh_hz", 1e3 / period},
                   {"beats_per_second", slips_a_second}}};
  const double expected = slips_a_second * clues.metrics.duration_s.value_or(0);
  if (static_cast<double>(slips.count()) > 3 * expected) {
    finding.summary += fmt::format(
        " Near each of those moments the timer's own noise makes it "
        "happen again and again, to {} frames in all.",
        slips.count());
  }
  return std::move(slips).point_to(std::move(finding));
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
    if (slips.count() > 0) gaps.push_back(static_cast<float>(frame - slips.last()));
    slips.add(frame);
  }
  if (gaps.size() < 3) return std::nullopt;
  const double gap = *typical(gaps);
  const double tolerance = 1 + 0.1 * gap;
  const bool regular =
      *typical(gaps, 0.1) >= gap - tolerance && *typical(gaps, 0.9) <= gap + tolerance;
  const auto frames = static_cast<double>(slips.last() - slips.first());
  // Misses that come much closer together are as likely to be work that barely fits.
  if (!regular || gap < 4 || frames < static_cast<double>(times.size()) / 2) return std::nullopt;
  return beat(clues, *grid * (1 + static_cast<double>(gaps.size()) / frames), *grid,
              std::move(slips));
}

}  // namespace

Diagnosis rate_mismatch(const Clues& clues) {
  const Metrics& metrics = clues.metrics;
  const Refresh& refresh = metrics.refresh;
  const bool watched = metrics.display_interval_ms.has_value();
  const Limit limit = metrics.limit.cause;
  if (limit == Limit::kGpu || limit == Limit::kCpu) return std::nullopt;
  if (!watched && !clues.cpu && metrics.generated_frames == 0) {
    if (Diagnosis found = regular_misses(clues)) return found;
  }
  if (limit != Limit::kCap || !refresh.period_ms || !clues.may_be_fixed()) return std::nullopt;

  const double cap_ms = 1e3 / *metrics.limit.cap_fps;
  const double ratio = cap_ms / clues.images / *refresh.period_ms;
  const long whole = std::lround(ratio);
  const double expected =
      std::abs(ratio - static_cast<double>(whole)) * static_cast<double>(metrics.frames);
  // Far above the refresh rate the trouble is waste, not a beat.
  if (ratio < 0.75 || expected < (watched ? 0.5 : 2)) return std::nullopt;
  if (!watched) return beat(clues, cap_ms, *refresh.period_ms, {});

  Tally slips = clues.tally([&](std::size_t frame) {
    const float interval = clues.series.display_interval[frame];
    // A frame that is more than a refresh out is a hitch.
    return present(interval) ? std::abs(refresh.vblanks_in(interval) - whole) == 1
                             : clues.series.routes[frame].fate == Fate::kDiscarded;
  });
  if (static_cast<double>(slips.count()) < std::max(2.0, 0.6 * expected)) return std::nullopt;
  return beat(clues, cap_ms, *refresh.period_ms, std::move(slips));
}

}  // namespace tactus::analysis
