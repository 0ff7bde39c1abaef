// A game that shows a frame at every other vblank, by mistake or by choice.

#include <fmt/format.h>

#include <algorithm>

#include "tools/analysis/clues.hpp"

namespace tactus::analysis {
namespace {

/// The frames in unbroken stretches of intervals that last two periods.
Tally every_other_vblank(const Column& intervals, double period, double tolerance, Column& cpu,
                         Column& gpu, const Clues& clues) {
  constexpr std::size_t kStretch = 8;
  Tally found;
  std::size_t streak = 0;
  for (std::size_t frame = 0; frame < intervals.size(); ++frame) {
    if (!present(intervals[frame])) continue;
    streak = std::abs(intervals[frame] / period - 2) < tolerance ? streak + 1 : 0;
    if (streak < kStretch) continue;
    for (std::size_t back = streak == kStretch ? kStretch : 1; back-- > 0;) found.add(frame - back);
    cpu.push_back(clues.series.cpu[frame]);
    gpu.push_back(clues.gpu_time(frame));
  }
  return found;
}

/// How long after a vblank the frames usually start, as a share of the period.
std::optional<double> start_phase(const Clues& clues, std::size_t first, std::size_t count,
                                  double period) {
  const std::optional<double> latency =
      typical(count, [&](std::size_t index) { return clues.series.latency[first + index]; });
  if (!latency) return std::nullopt;
  return std::ceil(*latency / period) - *latency / period;
}

/// Whether the starts slide one way against the vblanks, as those of any timer do in the end.
bool starts_drift(const Clues& clues, const Tally& halved, double period) {
  constexpr std::size_t kParts = 8;
  constexpr double kLeastStepMs = 0.05;
  const std::size_t part = std::min<std::size_t>((halved.last - halved.first) / kParts, 60);
  long balance = 0;
  for (std::size_t step = 1; step < kParts; ++step) {
    const auto before = start_phase(clues, halved.first + (step - 1) * part, part, period);
    const auto after = start_phase(clues, halved.first + step * part, part, period);
    if (!before || !after) return false;
    const double moved = std::remainder(*after - *before, 1) * period;
    if (std::abs(moved) > kLeastStepMs) balance += moved > 0 ? 1 : -1;
  }
  return std::abs(balance) == kParts - 1;
}

/// What shows that the rate was chosen; null if nothing does. A loop that misses every other vblank
/// by mistake is woken by one, so its frames all start just after it.
const char* sign_of_a_cap(const Clues& clues, const Tally& halved, double period) {
  if (clues.run.swap_interval == 2) return "The game asks for a swap interval of 2.";
  if (std::abs(clues.run.max_fps * period / 500 - 1) < 0.1) return "It is capped at that rate.";
  if (!clues.metrics.display_interval_ms) return nullptr;
  if (starts_drift(clues, halved, period)) {
    return "Their starts drift against the vblanks, so a timer sets the rate.";
  }
  if (clues.run.cpu_time_includes_waits) return nullptr;  // Its starts are only presents.
  const double phase =
      start_phase(clues, halved.first, halved.last - halved.first, period).value_or(0);
  return phase > 0.15 && phase < 0.95
             ? "They start well clear of any vblank, so a pacer or a cap holds them back."
             : nullptr;
}

}  // namespace

Diagnosis half_rate(const Clues& clues) {
  const Refresh& refresh = clues.metrics.refresh;
  const bool watched = clues.metrics.display_interval_ms.has_value();
  if (!clues.may_be_fixed()) return std::nullopt;
  const double period = refresh.period_ms.value_or(period_of(60) / 1e6);
  if (!watched && std::abs(clues.frame_time / period - 2) > 0.02) return std::nullopt;

  Column cpu_times;
  Column gpu_times;
  const Column& intervals = watched ? clues.series.display_interval : clues.series.frame_time;
  const Tally halved =
      every_other_vblank(intervals, period, watched ? 0.5 : 0.2, cpu_times, gpu_times, clues);
  const double percent = halved.percent_of(clues.series.size());
  if (percent < 10) return std::nullopt;

  const std::optional<double> cpu = typical(cpu_times, 0.75);
  const std::optional<double> gpu = typical(gpu_times, 0.75);
  // CPU time that fills both periods exactly is a wait in disguise; anything less is work.
  const bool hidden_wait =
      clues.run.cpu_time_includes_waits && typical(cpu_times, 0.25).value_or(0) > 1.9 * period;
  const double work = std::max(hidden_wait ? 0 : cpu.value_or(0), gpu.value_or(0));
  if (work > kFits * period) return std::nullopt;

  Finding finding{
      .id = "half-rate",
      .frames = {halved.first, halved.last},
      .title = "The game may be locked to half the refresh rate",
      .summary = fmt::format("{:.0f}% of frames last exactly two refreshes of {} {:.2f} Hz "
                             "display, which gives {:.1f} fps",
                             percent, watched || refresh.period_ms ? "the" : "a", 1e3 / period,
                             500 / period),
      .remedy =
          "Unless you chose this rate, look for a swap interval of 2, a cap, or a loop that "
          "wakes just after a vblank and rounds its lateness up to a whole period. It should "
          "skip only the periods that it has wholly missed.",
      .evidence = {{"percent_of_frames", percent}, {"refresh_hz", 1e3 / period}}};
  if (const char* sign = sign_of_a_cap(clues, halved, period)) {
    finding.id = "half-rate-cap";
    finding.title = "The game is capped at half the refresh rate";
    finding.summary += fmt::format(". {}", sign);
    finding.remedy =
        "None is needed if you chose this rate. Otherwise look for a frame cap or a half-rate "
        "vsync setting, in the game and in the driver.";
    return finding;
  }
  if (!cpu || hidden_wait) {
    finding.summary += ". The capture does not show whether the CPU's work would fit in one.";
    return finding;
  }
  if (!refresh.period_ms) {
    finding.summary +=
        ". The work would fit in one, but the capture does not show the display's rate.";
    return finding;
  }
  finding.severity = percent > 50 ? Severity::kCritical : Severity::kWarning;
  finding.title = "Every other vblank is missed, though the work fits in one";
  finding.summary += fmt::format(
      ", yet their slowest stage takes about {:.1f} ms of the {:.1f} ms "
      "that one refresh allows.",
      work, period);
  finding.evidence.emplace_back("work_ms", work);
  return finding;
}

}  // namespace tactus::analysis
