// A game that shows a frame at every other vblank, by mistake or by choice.

#include <fmt/format.h>

#include <algorithm>

#include "tools/analysis/clues.hpp"
#include "tools/analysis/starts.hpp"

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

/// What shows that the rate was chosen; null if nothing does. A loop that misses every other vblank
/// by mistake is woken by one, so its frames all start just after it.
const char* sign_of_a_cap(const Clues& clues, const Tally& halved, double period, Starts starts) {
  if (clues.run.swap_interval == 2) return "The game asks for a swap interval of 2.";
  const auto asked = typical(halved.count(), [&](std::size_t index) {
    return static_cast<float>(clues.run.frames[halved.frames[index]].vblanks_asked);
  });
  if (asked >= 2 || std::abs(clues.run.max_fps * clues.images * period / 500 - 1) < 0.1) {
    return "It is capped at that rate.";
  }
  if (starts == Starts::kDrifting ||
      (starts != Starts::kNotKnown && clues.metrics.limit.cause == Limit::kCap)) {
    return "Their starts drift against the vblanks, so a timer sets the rate.";
  }
  return starts == Starts::kClearOfVblank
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
  Tally halved =
      every_other_vblank(intervals, period, watched ? 0.5 : 0.2, cpu_times, gpu_times, clues);
  const double percent = halved.percent_of(clues.series.size());
  if (percent < 10) return std::nullopt;

  const std::optional<double> cpu = typical(cpu_times, 0.75);
  const std::optional<double> gpu = typical(gpu_times, 0.75);
  // CPU time that fills both periods exactly is a wait in disguise; anything less is work.
  const bool hidden_wait =
      clues.run.cpu_time_includes_waits && typical(cpu_times, 0.25).value_or(0) > 1.9 * period;
  const double work = std::max(hidden_wait ? 0 : cpu.value_or(0), gpu.value_or(0));
  const Limit limit = clues.metrics.limit.cause;
  // Work that sets the rate passes through half of the refresh rate as it does through any other.
  if (work > kFits * period * clues.images || limit == Limit::kGpu ||
      (limit == Limit::kCpu && percent > 50))
    return std::nullopt;
  const Starts starts = starts_of(clues, halved.first(), halved.last());
  const char* sign = sign_of_a_cap(clues, halved, period, starts);

  Finding finding = std::move(halved).point_to(
      {.id = "half-rate",
       .title = "The game may be locked to half the refresh rate",
       .summary = fmt::format("{:.0f}% of frames last exactly two refreshes of {} {:.2f} Hz "
                              "display, which gives {:.1f} fps",
                              percent, watched || refresh.period_ms ? "the" : "a", 1e3 / period,
                              500 / period),
       .remedy =
           "Unless you chose this rate, look for a swap interval of 2, a cap, or a loop that "
           "wakes just after a vblank and rounds its lateness up to a whole period. It should "
           "skip only the periods that it has wholly missed.",
       .evidence = {{"percent_of_frames", percent}, {"refresh_hz", 1e3 / period}}});
  if (sign != nullptr) {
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
  if (starts != Starts::kAtVblank) {
    finding.summary +=
        ". The work would fit in one, but without flips the capture cannot tell a cap from a "
        "fault.";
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
