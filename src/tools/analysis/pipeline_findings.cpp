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
  // A rendered frame must wait while the images that were made from it are shown.
  queued -= static_cast<float>(clues.on_screen * (1 - 1 / clues.images));
  if (!clues.is_composed(index)) return queued;
  return queued - static_cast<float>(clues.metrics.refresh.period_ms.value_or(clues.on_screen));
}

const char* cpu_remedy_ending(const Clues& clues) {
  const bool close =
      clues.gpu_work_known() && clues.gpu > kFits * clues.cpu.value_or(clues.frame_time);
  if (close) return " The GPU is close behind, so its work must fall too.";
  return clues.gpu_work_known() || clues.gpu_load ? " A lower resolution would not help." : "";
}

}  // namespace

Diagnosis full_queue(const Clues& clues) {
  if (!clues.metrics.display_interval_ms) return std::nullopt;
  // Waiting for the next vblank, or a pacer's slack, takes up to one frame.
  const double too_long = std::max(1.25 * clues.on_screen, clues.on_screen + 2);
  Column waits;
  Tally queued = clues.tally([&](std::size_t frame) {
    const float wait = clues.run.frames[frame].generated ? 0 : queued_ms(clues, frame);
    return wait > too_long ? waits.emplace_back(wait) : 0;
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
  return std::move(queued).point_to(std::move(finding));
}

Diagnosis composed(const Clues& clues) {
  const auto is_composed = [&](std::size_t frame) {
    return clues.series.routes[frame].presentation == Presentation::kComposed;
  };
  Tally found = clues.tally(is_composed);
  const double percent = found.percent_of(clues.series.size());
  if (percent < 10) return std::nullopt;
  Finding finding{
      .id = "composed",
      .severity = Severity::kWarning,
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
  return std::move(found).point_to(std::move(finding));
}

Diagnosis tearing(const Clues& clues) {
  const tactus_display_kind kind = clues.metrics.refresh.kind;
  // Whatever was asked for, such flips waited for the display. A part of the run may still tear.
  const bool synchronised = kind == TACTUS_DISPLAY_FIXED || kind == TACTUS_DISPLAY_VARIABLE;
  Tally torn = clues.tally([&](std::size_t frame) {
    const Sync sync = clues.series.routes[frame].sync;
    return sync == Sync::kTearing || (sync == Sync::kNotKnown && kind == TACTUS_DISPLAY_IMMEDIATE);
  });
  const double percent = torn.percent_of(clues.series.size());
  if (percent < 10 || (synchronised && percent > 50)) return std::nullopt;
  // A generator holds its flips back, which hides whether the driver or the display does too.
  const bool hidden = kind == TACTUS_DISPLAY_AUTO && clues.metrics.generated_frames > 0;
  if (hidden) return std::nullopt;
  return std::move(torn).point_to(
      {.id = "tearing",
       .severity = Severity::kWarning,
       .title = "Vsync is off, so the picture can tear",
       .summary = fmt::format("{:.0f}% of frames flip without waiting for a vblank. Each tears, "
                              "unless a variable refresh display is within its range.",
                              percent),
       .remedy = "Turn vsync on and pace the frames, which keeps most of the low latency; or use "
                 "variable refresh, with a cap just under its ceiling.",
       .evidence = {{"percent_of_frames", percent}}});
}

Diagnosis wasted_frames(const Clues& clues) {
  const std::size_t discarded = clues.metrics.discarded_frames.value_or(0);
  if (discarded < std::max<std::size_t>(5, clues.series.size() / 20)) return std::nullopt;
  Tally found = clues.tally(
      [&](std::size_t frame) { return clues.series.routes[frame].fate == Fate::kDiscarded; });
  const double percent = found.percent_of(clues.series.size());
  Finding finding{
      .id = "wasted-frames",
      .severity = Severity::kWarning,
      .title = "Frames are rendered and never shown",
      .summary = fmt::format("{} frames, {:.0f}% of all, were discarded.", discarded, percent),
      .remedy =
          "Render one frame for each refresh, started late enough to be fresh. That saves "
          "their power and heat, and evens out motion.",
      .evidence = {{"discarded_frames", discarded}, {"percent_of_frames", percent}}};
  if (const auto& shown = clues.metrics.displayed_fps) {
    finding.summary += fmt::format(
        " The game presents {:.1f} fps and the display shows {:.1f}.",
        clues.metrics.with_generated_fps.value_or(*clues.metrics.presented_fps), *shown);
  } else {
    finding.remedy = "Check that the window was visible while it was recorded.";
  }
  return std::move(found).point_to(std::move(finding));
}

Diagnosis bottleneck(const Clues& clues) {
  const RateLimit& limit = clues.metrics.limit;
  if (limit.cause != Limit::kGpu && limit.cause != Limit::kCpu) return std::nullopt;
  const bool gpu = limit.cause == Limit::kGpu;
  Finding finding{.id = "gpu-bound",
                  .frames = clues.all_frames(),
                  .title = "The GPU limits the frame rate",
                  .summary = limit.reason,
                  .remedy =
                      "For a higher rate, lower the resolution or the graphics settings, or use an "
                      "upscaler. A faster CPU would not help.",
                  .evidence = {{"frame_time_ms", clues.frame_time}}};
  if (!gpu) {
    finding.id = "cpu-bound";
    finding.title = "The CPU limits the frame rate";
    finding.remedy = fmt::format(
        "For a higher rate, cut the work of the slowest thread: draw calls, view distance, crowds, "
        "physics.{}",
        cpu_remedy_ending(clues));
  }
  const bool timed =
      gpu ? clues.gpu && (clues.gpu_work_known() || !clues.gpu_load) : clues.cpu.has_value();
  if (timed)
    finding.evidence.emplace_back(gpu ? "gpu_ms" : "cpu_ms", gpu ? *clues.gpu : *clues.cpu);
  if (clues.gpu_load) finding.evidence.emplace_back("gpu_load_percent", *clues.gpu_load);

  // The frame to look at is a typical one, since the slowest is a hitch with a cause of its own.
  return clues
      .tally([&](std::size_t frame) {
        const float time = clues.series.frame_time[frame];
        const float load = clues.run.telemetry.at(Sensor::kGpuLoad, frame);
        const bool shows =
            !timed ? (load >= 100 * kFits) == gpu
            : gpu  ? clues.gpu_time(frame) > kFits * *clues.gpu / clues.frame_time * time
                   : clues.series.cpu[frame] > kFits * *clues.cpu / clues.frame_time * time;
        return shows ? 1 / (1 + std::abs(time - clues.frame_time)) : 0;
      })
      .point_to(std::move(finding));
}

Diagnosis frame_generation(const Clues& clues) {
  const Metrics& metrics = clues.metrics;
  if (clues.run.generation_evidence.empty() || !metrics.with_generated_fps) return std::nullopt;
  const double all_fps = metrics.displayed_fps.value_or(*metrics.with_generated_fps);
  Finding finding{
      .id = "frame-generation",
      .title = "Frames are being generated",
      .summary = fmt::format("{}. The game renders {:.1f} fps, and {:.1f} are {}.",
                             clues.run.generation_evidence, *metrics.presented_fps, all_fps,
                             metrics.displayed_fps ? "shown" : "presented"),
      .remedy =
          "None is needed. The presents are the generator's and not the game's, so only PC "
          "latency can measure the latency of this run.",
      .evidence = {{"rendered_fps", *metrics.presented_fps}, {"images_per_frame", clues.images}}};
  if (!metrics.displayed_fps) {
    finding.title = "Frames seem to be generated";
    finding.remedy =
        "None is needed if frame generation is on; the capture does not show how evenly the images "
        "are displayed. If it is off, the game presents in bursts, and looks no smoother than the "
        "lower rate.";
  } else {
    finding.summary += " Lows, hitches and jitter are those of the flips.";
  }
  return clues.tally([&](std::size_t frame) { return clues.run.frames[frame].generated; })
      .point_to(std::move(finding));
}

}  // namespace tactus::analysis
