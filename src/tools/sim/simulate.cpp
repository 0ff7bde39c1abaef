#include "tools/sim/simulate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "library/record/large_pages.hpp"
#include "tools/sim/pipeline.hpp"

namespace tactus::sim {
namespace {

constexpr int kDefaultFrames = 600;
constexpr int kFramesAfterLastEvent = 300;

/// The frame of the last hitch or step to begin, or -1.
int last_event(const WorkloadSettings& workload) {
  int last = -1;
  for (const Hitch& hitch : workload.hitches) last = std::max(last, hitch.frame);
  for (const Step& step : workload.steps) last = std::max(last, step.frame);
  return last;
}

/// Notes each tear, or each repeat of a frame that outstayed a variable display's hold.
void add_scanouts(Run& run, const model::Display& display) {
  for (std::uint32_t index = 0; index < run.frames.size(); ++index) {
    const Frame& frame = run.frames[index];
    if (frame.sync == Sync::kTearing) {
      const auto position = static_cast<float>(display.scanout_position(frame.displayed));
      run.scanouts.push_back({frame.displayed, index, position, Scanout::kTear});
    } else if (run.display_kind == TACTUS_DISPLAY_VARIABLE && index + 1 < run.frames.size()) {
      const Ns repeats = display.repeats_within(run.frames[index + 1].displayed - frame.displayed);
      if (run.scanouts.size() + repeats > kMaxFrames) {
        throw std::invalid_argument(fmt::format(
            "the display would repeat over {} frames; simulate fewer frames", kMaxFrames));
      }
      for (Ns repeat = 1; repeat <= repeats; ++repeat) {
        const Ns time = frame.displayed + repeat * display.spec().max_hold;
        run.scanouts.push_back({time, index, 0, Scanout::kRepeat});
      }
    }
  }
}

/// Puts a row for each generated image before its frame's.
void add_generated(Run& run, const std::vector<Ns>& flips) {
  const auto each = static_cast<std::uint32_t>(flips.size() / run.frames.size());
  if (each == 0) return;
  std::vector<Frame> rows;
  rows.reserve(run.frames.size() + flips.size());
  auto flip = flips.begin();
  for (const Frame& frame : run.frames) {
    for (std::uint32_t image = 0; image < each; ++image, ++flip) {
      rows.push_back({.displayed = *flip,
                      .fate = known(*flip) ? Fate::kDisplayed : Fate::kDiscarded,
                      .presentation = frame.presentation,
                      .sync = frame.sync,
                      .generated = true});
    }
    rows.push_back(frame);
  }
  run.frames = std::move(rows);
  for (Wait& wait : run.waits) {
    for (std::uint32_t* index : {&wait.frame, &wait.cause_frame}) *index += (*index + 1) * each;
  }
}

}  // namespace

tactus_pacer_config pacer_config(const Settings& settings) {
  tactus_pacer_config config = tactus_pacer_default_config();
  const double period = period_of(settings.display.refresh_hz);
  if (!settings.pacer.detect_display) {
    config.display.kind = settings.display.kind;
    config.display.refresh_period_ns = settings.display.advertised_period();
  }
  config.resilience = settings.pacer.resilience;
  config.even_rate = settings.pacer.even_rate && is_paced(settings.mode) ? 1 : 0;
  config.generated_frames = static_cast<std::uint32_t>(settings.engine.generated_frames);
  config.swap_interval = static_cast<std::uint32_t>(settings.engine.swap_interval);
  config.hitches = settings.hitch_rules;
  if (is_paced(settings.mode)) config.max_fps = settings.engine.max_fps;

  if (settings.mode == Mode::kSync2) {
    config.mode = TACTUS_MODE_FIXED_LEAD;
    const double slack = std::min(settings.engine.sync_slack_ms * 1e6, period);
    // Unreal counts back from its own flip, and the pacer from the display.
    const int refreshes = settings.display.compositor ? 3 : 2;
    config.lead_ns = std::min(to_ns(refreshes * period + slack), kSecond);
  } else if (settings.mode == Mode::kSlack) {
    config.mode = TACTUS_MODE_TARGET_SLACK;
    config.target_slack_ns = from_ms(settings.pacer.target_slack_ms);
  } else if (settings.mode != Mode::kAdaptive) {
    config.mode = TACTUS_MODE_OFF;
  }
  return config;
}

Run empty_run(const Settings& settings) {
  return {.name = settings.name.empty() ? std::string(name_of(settings.mode)) : settings.name,
          .origin = "simulated",
          .latency_source = "the frame's start to its display",
          .delta_source = "the delta time that the game simulated",
          .display_kind = settings.display.kind,
          .refresh_period_ns = period_of(settings.display.refresh_hz),
          .max_fps = settings.engine.max_fps,
          .swap_interval = settings.engine.swap_interval};
}

std::string describe(const Settings& settings) {
  const EngineSettings& engine = settings.engine;
  const DisplaySettings& display = settings.display;
  std::string text = fmt::format(
      "a {} engine with {} in flight", kEngineNames[static_cast<std::size_t>(engine.kind)],
      engine.frames_in_flight == 1 ? "1 frame" : fmt::format("{} frames", engine.frames_in_flight));
  if (engine.kind == EngineKind::kUnreal) {
    text = fmt::format("Unreal's pipeline with {} buffers", engine.buffers);
  }
  if (engine.max_fps > 0) text += fmt::format(", capped at {:.5g} fps", engine.max_fps);
  if (engine.generated_frames > 0)
    text += fmt::format(", generating {} for each frame", engine.generated_frames);
  if (engine.swap_interval > 1)
    text += fmt::format(", with a swap interval of {}", engine.swap_interval);
  if (display.kind == TACTUS_DISPLAY_IMMEDIATE) {
    text += ", with vsync off";
  } else {
    text += fmt::format(", on a {} {:.5g} Hz display",
                        kDisplayNames[display.kind - TACTUS_DISPLAY_FIXED], display.refresh_hz);
  }
  return display.compositor ? text + " behind a compositor" : text;
}

int planned_frames(const Settings& settings) {
  if (settings.frames > 0) return settings.frames;
  double frames = kDefaultFrames;
  if (settings.seconds > 0) {
    frames = std::ceil(settings.seconds * settings.display.refresh_hz);
  } else if (settings.workload.captured) {
    frames = static_cast<double>(settings.workload.captured->size());
  } else {
    frames = std::max<double>(frames, last_event(settings.workload) + kFramesAfterLastEvent);
  }
  return static_cast<int>(std::min<double>(frames, kMaxFrames));
}

Simulation simulate(const Settings& settings, bool with_waits) {
  std::optional<PacerThrottle> pacer;
  if (is_paced(settings.mode) || settings.delta_in_use() == Delta::kPaced) {
    pacer.emplace(pacer_config(settings));
    if (settings.display.kind == TACTUS_DISPLAY_FIXED && !settings.pacer.detect_display) {
      tactus_report_refresh(pacer->pacer(), to_ns(period_of(settings.display.refresh_hz)));
    }
  }
  Settings with_adapter = settings;
  with_adapter.engine.holds_presents = is_paced(settings.mode);
  Pipeline pipeline(with_adapter, pacer ? &*pacer : nullptr);
  Workload workload(settings.workload, settings.warm_up, settings.display.refresh_hz);
  Deltas deltas(settings);
  for (int frame = 0; frame < settings.warm_up; ++frame) deltas.add(pipeline.step(workload.next()));

  const std::size_t planned = planned_frames(settings);
  pipeline.start_recording(empty_run(settings), with_waits);
  std::vector<Frame>& frames = pipeline.run().frames;
  frames.reserve(planned + 1);
  prefer_large_pages(frames);
  const auto finished = [&] {
    if (settings.seconds == 0) return frames.size() == planned;
    if (frames.size() == kMaxFrames) return true;
    return frames.back().start - frames.front().start >= to_ns(settings.seconds * 1e9);
  };
  do {
    deltas.add(pipeline.step(workload.next()));
  } while (!finished());

  Simulation simulation{std::move(pipeline.run()), std::move(deltas)};
  set_deltas(simulation.run, simulation.deltas.of(settings.delta_in_use()));
  if (const int last = last_event(settings.workload); last >= std::ssize(simulation.run.frames)) {
    simulation.run.notes.push_back(
        fmt::format("The run ends before the hitch or step at frame {}.", last));
  }
  add_generated(simulation.run, pipeline.generated_flips());
  add_scanouts(simulation.run, pipeline.display());
  return simulation;
}

}  // namespace tactus::sim
