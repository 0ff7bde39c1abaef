#include "tools/sim/pipeline.hpp"

#include <gtest/gtest.h>

#include "support/property.hpp"
#include "tools/sim/choice.hpp"
#include "tools/sim/helpers.hpp"

namespace tactus::sim {
namespace {

Settings any_settings() {
  const auto up_to = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(0, most + 1)); };
  Settings settings;
  settings.mode = Mode(up_to(4));
  settings.frames = 40;
  settings.warm_up = up_to(30);
  settings.engine = {.kind = EngineKind(up_to(2)),
                     .overlap = up_to(3) * 0.3,
                     .max_fps = up_to(2) * 45.5,
                     .frames_in_flight = 1 + up_to(5),
                     .buffers = 2 + up_to(2),
                     .occlusion_queries = up_to(1) == 1,
                     .one_frame_thread_lag = up_to(1) == 1};
  settings.display = {.kind = static_cast<tactus_display_kind>(TACTUS_DISPLAY_FIXED + up_to(2)),
                      .refresh_hz = 29.97 + up_to(200),
                      .latch_ms = up_to(2) * 1.5,
                      .compositor = up_to(1) == 1};
  for (auto& ms : settings.workload.costs.stage_ms) ms = up_to(8) * 2.5;
  settings.workload.noise = up_to(2) * 0.3;
  settings.workload.hitches = {{up_to(30), 20.0 * up_to(5), tactus_stage(up_to(3))}};
  return settings;
}

TEST(Pipeline, EveryMomentOfEveryStageIsWorkOrARecordedWait) {
  test::expect_property([] {
    const tactus::Run run = simulate(any_settings()).run;
    // Waits for frames of the warm-up are left out, so begin after the deepest queue.
    for (int stage = 0; stage < TACTUS_STAGE_COUNT; ++stage) {
      const Ns from = run.frames[8].stages[stage].end;
      const Ns to = run.frames.back().stages[stage].end;
      if (!known(from)) continue;
      Ns accounted = 0;
      for (std::size_t index = 9; index < run.frames.size(); ++index) {
        accounted += run.frames[index].stages[stage].work;
      }
      for (const Wait& wait : run.waits) {
        if (wait.stage == stage && wait.begin >= from && wait.end <= to) {
          accounted += wait.end - wait.begin;
        }
      }
      RC_ASSERT(accounted == to - from);
    }
  });
}

TEST(Pipeline, NoStageOutrunsTheOneBeforeIt) {
  test::expect_property([] {
    const Settings settings = any_settings();
    Ns last_displayed = kUnknown;
    for (const Frame& frame : simulate(settings).run.frames) {
      StageTimes feeder{frame.start, frame.start};
      for (const StageTimes& stage : frame.stages) {
        if (!known(stage.work)) continue;
        RC_ASSERT(stage.begin >= (settings.engine.overlap == 0 ? feeder.end : feeder.begin));
        RC_ASSERT(stage.end >= feeder.end);
        feeder = stage;
      }
      RC_ASSERT(frame.delta > 0);
      if (frame.fate == Fate::kDiscarded) continue;
      RC_ASSERT(frame.displayed >= std::max(frame.ready(), last_displayed));
      last_displayed = frame.displayed;
    }
  });
}

TEST(Pipeline, UnpacedItRunsAtTheRateOfItsSlowestStage) {
  for (std::size_t slowest = 0; slowest < TACTUS_STAGE_COUNT; ++slowest) {
    Settings settings = settings_of("display.kind = 'immediate'");
    settings.workload.costs.stage_ms = {9, 9, 9, 9};
    settings.workload.costs.stage_ms[slowest] = 10;
    EXPECT_NEAR(*measured(settings).displayed_fps, 100, 0.01);
  }
}

TEST(Pipeline, OverlapShortensAFrame) {
  const char* const one_at_a_time =
      "engine = {kind = 'two-stage', frames_in_flight = 1, overlap = %}\n"
      "display.kind = 'immediate'\n"
      "workload = {game_ms = 10, render_ms = 0, submit_ms = 0, gpu_ms = 10}";
  const auto with_overlap = [&](const char* overlap) {
    std::string toml = one_at_a_time;
    return latency(settings_of(toml.replace(toml.find('%'), 1, overlap)));
  };
  EXPECT_NEAR(with_overlap("0"), 20, 1e-3);
  EXPECT_NEAR(with_overlap("0.4"), 16, 1e-3);
}

TEST(Pipeline, TearsFallWhereTheScanoutIs) {
  const tactus::Run run = simulate(settings_of(R"(
      frames = 4
      warm_up = 0
      engine = {kind = "two-stage", frames_in_flight = 1}
      display = {kind = "immediate", refresh_hz = 100}
      workload = {game_ms = 1, render_ms = 0, submit_ms = 0, gpu_ms = 2})"))
                              .run;
  ASSERT_EQ(run.scanouts.size(), 4U);
  const std::array expected = {0.3, 0.6, 0.9, 0.2};
  for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(run.scanouts[i].position, expected[i], 1e-6);
}

TEST(Pipeline, BehindACompositorVsyncOffDiscardsFramesAndTellsThePacerOnce) {
  Settings settings = shipped("tearing", "off, composed");
  const analysis::Metrics metrics = measured(settings);
  EXPECT_NEAR(*metrics.displayed_fps, 60, 0.01);
  EXPECT_NEAR(static_cast<double>(metrics.frames - *metrics.discarded_frames), 600, 2);
  EXPECT_GT(*metrics.discarded_frames, 600U);

  PacerThrottle throttle(pacer_config(settings));
  Pipeline pipeline(settings, &throttle);
  for (int frame = 0; frame < 100; ++frame) pipeline.step({1, 1, 1, 5 * kMillisecond});
  EXPECT_GT(tactus_pacer_stats(throttle.pacer()).discarded_frames, 50U);
  EXPECT_EQ(tactus_pacer_status(throttle.pacer()).ignored_reports, 0U);
}

TEST(Pipeline, AdaptiveKeepsTheFrameRateAtLittleMoreThanTheWork) {
  for (const char* const engine : {"unreal", "three-stage", "two-stage"}) {
    for (const char* const display : {"fixed", "variable", "immediate"}) {
      SCOPED_TRACE(std::string(engine) + " " + display);
      Settings settings = settings_of(std::string("workload.noise = 0.05\nengine.kind = '") +
                                      engine + "'\ndisplay.kind = '" + display + "'");
      settings.workload.costs.stage_ms = {3, 3, 1, 9};
      const double unpaced_fps = *measured(settings).displayed_fps;
      settings.mode = Mode::kAdaptive;
      const analysis::Metrics paced = measured(settings);
      EXPECT_GT(*paced.displayed_fps, 0.96 * unpaced_fps);
      EXPECT_LT(paced.latency_ms->mean, 16 + 4);
    }
  }
}

TEST(Simulate, RunsThePacerOnlyWhereItIsNeeded) {
  EXPECT_TRUE(simulate(settings_of("modes = ['unpaced']")).deltas.of(Delta::kPaced).empty());
  const Simulation observed = simulate(settings_of("modes = ['unpaced']\ndelta = 'paced'"));
  EXPECT_EQ(observed.deltas.of(Delta::kPaced).size(), 600U);
  EXPECT_EQ(observed.run.frames.back().start,
            simulate(settings_of("modes = ['unpaced']")).run.frames.back().start);
}

TEST(Simulate, LastsForItsFramesOrItsSecondsAndCoversEveryHitch) {
  EXPECT_EQ(measured(settings_of("frames = 7")).frames, 7U);
  EXPECT_NEAR(*measured(settings_of("seconds = 2\ndisplay.kind = 'immediate'")).duration_s, 2,
              0.01);
  const std::string late_hitch = "workload.hitch = {frame = 1000, ms = 1}";
  EXPECT_EQ(measured(settings_of(late_hitch)).frames, 1300U);
  EXPECT_EQ(simulate(settings_of("frames = 9\n" + late_hitch)).run.notes.size(), 1U);
}

TEST(Choice, WeighsLatencyAgainstLostFrames) {
  const std::vector<Outcome> outcomes = {{"queue", 50, 60}, {"safe", 20, 60}, {"eager", 12, 58.8}};
  EXPECT_EQ(choose(outcomes, {.kind = TACTUS_DISPLAY_FIXED}).name, "safe");
  EXPECT_EQ(choose(outcomes, {.kind = TACTUS_DISPLAY_VARIABLE}).name, "eager");
}

}  // namespace
}  // namespace tactus::sim
