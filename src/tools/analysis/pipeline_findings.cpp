// Where frames wait, how they reach the screen, and what limits their rate.

#include <fmt/format.h>

#include <algorithm>

#include "tools/analysis/clues.hpp"
#include "tools/analysis/statistics.hpp"

namespace tactus::analysis {
namespace {

/// At least this much of a frame's latency went on queues. A compositor's refresh is not counted.
float queued_ms(const Clues& clues, std::size_t index) {
  const Frame& frame = clues.run.frames[index];
  float queued = clues.series.ready_to_display[index];
  if (const float gpu = clues.gpu_time(index); present(gpu) && present(clues.series.cpu[index])) {
    float work = gpu;
    for (const tactus_stage stage : {TACTUS_STAGE_GAME, TACTUS_STAGE_RENDER, TACTUS_STAGE_SUBMIT}) {
      if (known(frame.stages[stage].work)) work += ms_or_absent(frame.stages[stage].work);
    }
    queued = std::fmax(queued, clues.series.latency[index] - work);
  } else if (!present(queued)) {
    // With no GPU times, allow the GPU the whole of one frame.
    queued =
        ms_between(frame.present_begin, frame.displayed) - static_cast<float>(clues.frame_time);
  }
  if (frame.presentation != Presentation::kComposed) return queued;
  return queued - static_cast<float>(clues.metrics.refresh.period_ms.value_or(clues.on_screen));
}

bool keeps_up_with_display(const Clues& clues) {
  const Metrics& metrics = clues.metrics;
  if (!metrics.refresh.period_ms || metrics.refresh.kind == TACTUS_DISPLAY_IMMEDIATE) return false;
  const bool few_misses = metrics.missed_vblanks.value_or(0) * 50 <= metrics.vblanks.value_or(0);
  return few_misses && clues.frame_time < 1.02 * *metrics.refresh.period_ms;
}

Finding gpu_bound(const Clues& clues) {
  return {.id = "gpu-bound",
          .frames = clues.all_frames(),
          .title = "The GPU limits the frame rate",
          .summary = fmt::format("The GPU {} {:.1f} ms of a typical {:.1f} ms frame.",
                                 clues.gpu_work_known() ? "works for" : "has work queued for",
                                 *clues.gpu, clues.frame_time),
          .remedy =
              "For a higher rate, lower the resolution or the graphics settings, or use an "
              "upscaler. A faster CPU would not help.",
          .evidence = {{"gpu_ms", *clues.gpu}, {"frame_time_ms", clues.frame_time}}};
}

Finding cpu_bound(const Clues& clues) {
  std::string summary = fmt::format("The CPU takes {:.1f} ms of a typical {:.1f} ms frame",
                                    *clues.cpu, clues.frame_time);
  if (clues.gpu_work_known() && clues.gpu)
    summary += fmt::format(", and the GPU {:.1f} ms", *clues.gpu);
  summary +=
      clues.run.cpu_time_includes_waits
          ? ". This capture counts waits as CPU time, so a frame limiter would look the same."
          : ".";
  const bool gpu_close = clues.gpu_work_known() && clues.gpu > kFits * *clues.cpu;
  return {.id = "cpu-bound",
          .frames = clues.all_frames(),
          .title = "The CPU limits the frame rate",
          .summary = summary,
          .remedy =
              fmt::format("For a higher rate, cut the work of the slowest thread: draw calls, view "
                          "distance, crowds, physics. {}",
                          gpu_close ? "The GPU is close behind, so its work must fall too."
                                    : "A lower resolution would not help."),
          .evidence = {{"cpu_ms", *clues.cpu}, {"frame_time_ms", clues.frame_time}}};
}

}  // namespace

Diagnosis full_queue(const Clues& clues) {
  if (!clues.metrics.display_interval_ms) return std::nullopt;
  // Waiting for the next vblank, or a pacer's slack, takes up to one frame.
  const double too_long = std::max(1.25 * clues.on_screen, clues.on_screen + 2);
  Column waits;
  const Tally queued = clues.tally([&](std::size_t frame) {
    if (clues.run.frames[frame].generated) return false;
    const float wait = queued_ms(clues, frame);
    if (wait > too_long) waits.push_back(wait);
    return wait > too_long;
  });
  const std::size_t shown = clues.metrics.display_interval_ms->count + 1;
  const double percent = queued.percent_of(shown - std::min(shown, clues.metrics.generated_frames));
  if (percent < 33) return std::nullopt;

  const double wait = *typical(waits);
  const double depth = wait / clues.on_screen;
  Finding finding{
      .id = "full-queue",
      .severity =
          percent > 50 && wait > 30 && depth > 2.5 ? Severity::kCritical : Severity::kWarning,
      .frames = {queued.first, queued.last},
      .title = "Frames wait in a full queue",
      .summary = fmt::format("{:.0f}% of frames spend about {:.1f} ms, or {:.1f} frames, waiting "
                             "behind earlier ones while their input grows old.",
                             std::min(percent, 100.0), wait, depth),
      .remedy =
          "Start each frame later, so that it is ready just before it is needed: use the "
          "Tactus pacer, 'tactus run' on Linux, or the game's low-latency setting. The "
          "queue does hide short hitches, so keep some slack.",
      .evidence = {{"percent_of_frames", percent}, {"queued_ms", wait}, {"queued_frames", depth}}};
  if (const auto& latency = clues.metrics.latency_ms) {
    finding.summary += fmt::format(" Median latency is {:.1f} ms.", latency->p50);
  }
  return finding;
}

Diagnosis composed(const Clues& clues) {
  const auto is_composed = [&](std::size_t frame) {
    return clues.series.routes[frame].presentation == Presentation::kComposed;
  };
  const Tally found = clues.tally(is_composed);
  const double percent = found.percent_of(clues.series.size());
  if (percent < 10) return std::nullopt;
  Finding finding{
      .id = "composed",
      .severity = Severity::kWarning,
      .frames = {found.first, found.last},
      .title = "A compositor stands between the game and the display",
      .summary = fmt::format(
          "{:.0f}% of frames are composed, which usually adds a refresh of latency.", percent),
      .remedy =
          "Run full screen or borderless at the desktop's resolution, on the primary display "
          "and with no overlay on top, so that frames flip directly. On Windows that needs a "
          "flip-model swap chain.",
      .evidence = {{"percent_of_frames", percent}}};
  const std::optional<double> wait = typical(clues.series.size(), [&](std::size_t frame) {
    return is_composed(frame) ? clues.series.ready_to_display[frame] : kAbsent;
  });
  if (wait) {
    finding.summary += fmt::format(" They appear {:.1f} ms after they are ready.", *wait);
    finding.evidence.emplace_back("ready_to_display_ms", *wait);
  }
  return finding;
}

Diagnosis tearing(const Clues& clues) {
  const tactus_display_kind kind = clues.metrics.refresh.kind;
  // Whatever was asked for, such flips waited for the display. A part of the run may still tear.
  const bool synchronised = kind == TACTUS_DISPLAY_FIXED || kind == TACTUS_DISPLAY_VARIABLE;
  const Tally torn = clues.tally([&](std::size_t frame) {
    const Sync sync = clues.series.routes[frame].sync;
    return sync == Sync::kTearing || (sync == Sync::kNotKnown && kind == TACTUS_DISPLAY_IMMEDIATE);
  });
  const double percent = torn.percent_of(clues.series.size());
  if (percent < 10 || (synchronised && percent > 50)) return std::nullopt;
  return Finding{
      .id = "tearing",
      .severity = Severity::kWarning,
      .frames = {torn.first, torn.last},
      .title = "Vsync is off, so the picture can tear",
      .summary = fmt::format("{:.0f}% of frames flip without waiting for a vblank. Each tears, "
                             "unless a variable refresh display is within its range.",
                             percent),
      .remedy =
          "Turn vsync on and pace the frames, which keeps most of the low latency; or use "
          "variable refresh, with a cap just under its ceiling.",
      .evidence = {{"percent_of_frames", percent}}};
}

Diagnosis wasted_frames(const Clues& clues) {
  const std::size_t discarded = clues.metrics.discarded_frames.value_or(0);
  if (discarded < std::max<std::size_t>(5, clues.series.size() / 20)) return std::nullopt;
  const Tally found = clues.tally(
      [&](std::size_t frame) { return clues.series.routes[frame].fate == Fate::kDiscarded; });
  const double percent = found.percent_of(clues.series.size());
  Finding finding{
      .id = "wasted-frames",
      .severity = Severity::kWarning,
      .frames = {found.first, found.last},
      .title = "Frames are rendered and never shown",
      .summary = fmt::format("{} frames, {:.0f}% of all, were discarded.", discarded, percent),
      .remedy =
          "Render one frame for each refresh, started late enough to be fresh. That saves "
          "their power and heat, and evens out motion.",
      .evidence = {{"discarded_frames", discarded}, {"percent_of_frames", percent}}};
  if (const auto& shown = clues.metrics.displayed_fps) {
    finding.summary += fmt::format(" The game presents {:.1f} fps and the display shows {:.1f}.",
                                   *clues.metrics.presented_fps, *shown);
  } else {
    finding.remedy = "Check that the window was visible while it was recorded.";
  }
  return finding;
}

Diagnosis bottleneck(const Clues& clues) {
  if (keeps_up_with_display(clues)) return std::nullopt;
  const Refresh& refresh = clues.metrics.refresh;
  // With vsync, work just over a period can cost two.
  const double limit =
      std::min(0.8 * clues.frame_time,
               refresh.fixed() ? std::max(*refresh.period_ms, clues.frame_time - *refresh.period_ms)
                               : clues.frame_time);
  const double cpu = clues.cpu.value_or(0);
  const double gpu = clues.gpu.value_or(0);
  const bool cpu_may_be_waiting = clues.run.cpu_time_includes_waits;
  const bool gpu_saturated = gpu > 0.95 * clues.frame_time;
  if (gpu > limit && (gpu >= cpu || (cpu_may_be_waiting && gpu_saturated))) return gpu_bound(clues);
  // Without the GPU's own times, only a GPU that ends well within a frame of the present is
  // cleared.
  const bool gpu_cleared = clues.gpu_work_known() || (clues.gpu && gpu < 0.6 * clues.frame_time);
  if (cpu > limit && (gpu_cleared || !cpu_may_be_waiting)) return cpu_bound(clues);
  return std::nullopt;
}

}  // namespace tactus::analysis
