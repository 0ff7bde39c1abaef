#include "tools/whatif/whatif.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/files.hpp"
#include "tools/capture/capture.hpp"
#include "tools/sim/helpers.hpp"

namespace tactus::whatif {
namespace {

using testing::HasSubstr;

WhatIf ask(const tactus::Run& run) {
  const analysis::Refresh refresh = analysis::measure(run).refresh;
  return estimate(run, refresh.kind, refresh.period_ms.value_or(0) * 1e6);
}

tactus::Run simulated(const std::string& toml) {
  return sim::simulate(sim::settings_of(toml)).run;
}

TEST(WhatIf, PredictsPacedLatencyWithin15Percent) {
  const char* const games[] = {
      "",
      "display.refresh_hz = 143.91",
      "display.compositor = true",
      "engine = {buffers = 2, one_frame_thread_lag = false}",
      "engine = {overlap = 0.4}",
      "engine = {max_fps = 58}\nwarm_up = 300",
      "engine = {kind = 'three-stage', frames_in_flight = 4}\ndisplay.refresh_hz = 59.95",
      "engine = {kind = 'two-stage', frames_in_flight = 2}",
      "engine.kind = 'two-stage'\nworkload.gpu_ms = 22\ndisplay.latch_ms = 4",
      "engine.kind = 'two-stage'\nworkload.gpu_ms = 12\ndisplay.kind = 'immediate'",
      "workload.gpu_ms = 9\ndisplay = {kind = 'variable', refresh_hz = 144}",
      "display = {kind = 'variable', refresh_hz = 90}",
      "workload.game_ms = 14\ndisplay.kind = 'immediate'",
      "display = {kind = 'immediate', compositor = true}",
      "frames = 9000\nworkload.step = {frame = 4500, gpu_scale = 2}",
  };
  for (const char* const game : games) {
    SCOPED_TRACE(game);
    sim::Settings settings = sim::settings_of(std::string("workload.noise = 0.1\n") + game);
    const WhatIf result = ask(sim::simulate(settings).run);
    ASSERT_EQ(result.declined, "");
    EXPECT_NEAR(result.reproduced->latency_ms / result.recorded->latency_ms, 1, 0.03);

    settings.workload.seed = 2;  // The paced game does not repeat the recorded one's frames.
    for (const sim::Mode mode : {sim::Mode::kSlack, sim::Mode::kAdaptive}) {
      settings.mode = mode;
      const auto found = std::ranges::find(result.estimates, sim::name_of(mode), &Estimate::mode);
      ASSERT_NE(found, result.estimates.end());
      EXPECT_NEAR(found->figures.latency_ms / sim::latency(settings), 1, 0.15) << found->mode;
    }
  }
}

/// A two-stage run as PresentMon writes it: no display is named, and the brake is in the present.
tactus::Run through_presentmon(const tactus::Run& run) {
  std::string csv =
      "Application,ProcessID,SwapChainAddress,SyncInterval,AllowsTearing,PresentMode,CPUStartTime,"
      "FrameTime,CPUBusy,CPUWait,GPULatency,GPUTime,GPUBusy,GPUWait,DisplayLatency,DisplayedTime\n";
  const bool tears = run.display_kind == TACTUS_DISPLAY_IMMEDIATE;
  for (std::size_t index = 0; index + 1 < run.frames.size(); ++index) {
    const Frame& frame = run.frames[index];
    const Frame& next = run.frames[index + 1];
    const auto& [cpu, render, submit, gpu] = frame.stages;
    csv += fmt::format("game.exe,1,0x1,{:d},{:d},Hardware: Independent Flip", !tears, tears);
    for (const Ns time : {frame.start, next.start - frame.start, cpu.work, next.start - cpu.end,
                          gpu.begin - frame.start, gpu.work, gpu.work, Ns{0},
                          frame.displayed - frame.start, next.displayed - frame.displayed}) {
      csv += fmt::format(",{:.4f}", to_ms(time));
    }
    csv += '\n';
  }
  return capture::parse_capture(csv, "game.csv").front();
}

TEST(WhatIf, PredictsFromAPresentMonFileToo) {
  for (const char* const game :
       {"", "display.refresh_hz = 120", "workload.gpu_ms = 20", "workload.game_ms = 9",
        "workload.gpu_ms = 14\ndisplay.kind = 'immediate'",
        "workload.gpu_ms = 11\ndisplay = {kind = 'variable', refresh_hz = 144}"}) {
    SCOPED_TRACE(game);
    sim::Settings settings =
        sim::settings_of(std::string("engine.kind = 'two-stage'\nworkload.noise = 0.05\n") + game);
    const WhatIf result = ask(through_presentmon(sim::simulate(settings).run));
    ASSERT_EQ(result.declined, "");
    settings.mode = sim::Mode::kAdaptive;
    EXPECT_NEAR(result.estimates.back().figures.latency_ms / sim::latency(settings), 1, 0.15);
  }
}

TEST(WhatIf, NamesTheModelAndChoosesAMode) {
  const WhatIf result = ask(simulated("engine = {kind = 'two-stage', frames_in_flight = 5}"));
  EXPECT_EQ(result.model, "a two-stage engine with 5 frames in flight, on a fixed 60 Hz display");
  EXPECT_EQ(result.choice, "adaptive");
}

TEST(WhatIf, ChoosesNoModeForAGainTooSmallToTrust) {
  const WhatIf result = ask(
      simulated("engine.kind = 'two-stage'\nworkload = {game_ms = 14, gpu_ms = 3, noise = 0.1}\n"
                "display.kind = 'immediate'"));
  EXPECT_EQ(result.choice, "unpaced");
  EXPECT_THAT(result.reason, HasSubstr("gain little"));
}

TEST(WhatIf, DeclinesWhereCpuTimeHidesTheWaiting) {
  tactus::Run run = simulated("engine.kind = 'two-stage'");
  run.cpu_time_includes_waits = true;
  EXPECT_EQ(ask(run).declined, "");
  for (Frame& frame : run.frames) frame.stages[TACTUS_STAGE_GAME].work = from_ms(16.4);
  EXPECT_THAT(ask(run).declined, HasSubstr("waiting for the display"));
  EXPECT_TRUE(ask(run).estimates.empty());
}

TEST(WhatIf, DeclinesWhatNoModelReproduces) {
  const tactus::Run run =
      simulated("engine = {kind = 'two-stage', frames_in_flight = 16}\nwarm_up = 300");
  const WhatIf result = ask(run);
  EXPECT_THAT(result.declined, HasSubstr("No model"));
  EXPECT_TRUE(result.reproduced.has_value());
  EXPECT_TRUE(result.estimates.empty());
}

TEST(WhatIf, RecognisesAPacedGame) {
  EXPECT_THAT(ask(simulated("modes = ['adaptive']\nworkload.gpu_ms = 3")).declined,
              HasSubstr("already behaves as a paced game"));
}

TEST(WhatIf, SaysWhatACaptureLacks) {
  const auto without = [](void (*remove)(Frame&)) {
    tactus::Run run = simulated("frames = 100");
    std::ranges::for_each(run.frames, remove);
    return ask(run).declined;
  };
  EXPECT_THAT(without([](Frame& f) { f.stages = {}; }), HasSubstr("CPU and GPU work"));
  EXPECT_THAT(without([](Frame& f) { f.stages[TACTUS_STAGE_GPU] = {}; }), HasSubstr("GPU work"));
  EXPECT_THAT(without([](Frame& f) { f.displayed = kUnknown; }), HasSubstr("were displayed"));
  EXPECT_THAT(without([](Frame& f) { f.generated = true; }), HasSubstr("generated"));
  EXPECT_THAT(ask(simulated("frames = 20")).declined, HasSubstr("too short"));
  EXPECT_NE(estimate({}, TACTUS_DISPLAY_AUTO, 0).declined, "");
}

TEST(WhatIf, OnRealCapturesItEstimatesOrSaysWhyNot) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  const auto ask_about = [](const std::string& name) {
    return ask(capture::read_capture(test::shared_capture("presentmon-v2/" + name)).front());
  };
  const WhatIf queued = ask_about("gw2-openworld-gpubound.csv");
  ASSERT_EQ(queued.declined, "");
  EXPECT_LT(queued.estimates.back().figures.latency_ms, 0.7 * queued.recorded->latency_ms);
  EXPECT_EQ(ask_about("gw2-many-hitches.csv").declined, "");
  EXPECT_THAT(ask_about("amd-anon-200.csv").declined, HasSubstr("waiting for the GPU"));
}

}  // namespace
}  // namespace tactus::whatif
