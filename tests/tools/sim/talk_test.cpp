// What "A Frame's Life" (Unreal Fest Chicago 2026) says, on the shipped scenarios.

#include <gtest/gtest.h>

#include <cmath>

#include "tools/sim/helpers.hpp"

namespace tactus::sim {
namespace {

TEST(Talk, AFullPipelineHoldsSixFrames) {
  EXPECT_NEAR(latency(shipped("full-pipeline", "30 Hz")), 200, 2);
  EXPECT_NEAR(latency(shipped("full-pipeline", "60 Hz")), 100, 2);
  EXPECT_NEAR(latency(shipped("full-pipeline", "120 Hz")), 50, 2);
}

TEST(Talk, EachFrameOfAFullPipelineWaitsWhereTheTalkShowsIt) {
  const tactus::Run run = simulate(shipped("full-pipeline", "60 Hz")).run;
  const Ns between_vblanks = run.frames[102].displayed + from_ms(kRefreshMs * 0.9);
  std::vector<std::pair<std::uint32_t, WaitCause>> waiting;
  for (const Wait& wait : run.waits) {
    if (wait.begin <= between_vblanks && between_vblanks < wait.end) {
      waiting.emplace_back(wait.frame, wait.cause);
    }
  }
  // Frames 103 and 104 are in the back buffers, and 108 has left the game thread.
  const decltype(waiting) expected = {{105, WaitCause::kBackBuffer},
                                      {106, WaitCause::kPresent},
                                      {107, WaitCause::kOcclusionQueries},
                                      {109, WaitCause::kRender}};
  EXPECT_EQ(waiting, expected);
}

TEST(Talk, DoubleBufferingHoldsOneFrameLess) {
  EXPECT_NEAR(latency(shipped("buffering", "triple")) - latency(shipped("buffering", "double")),
              kRefreshMs, 0.01);
}

TEST(Talk, WithoutOcclusionQueriesTheGameWaitsForTheSubmitThreadInstead) {
  const auto game_waits_for_submit = [](const char* name) {
    return std::ranges::count_if(simulate(shipped("buffering", name)).run.waits, [](const Wait& w) {
      return w.stage == TACTUS_STAGE_GAME && w.cause == WaitCause::kSubmit;
    });
  };
  EXPECT_EQ(game_waits_for_submit("triple"), 0);
  EXPECT_GT(game_waits_for_submit("no queries"), 590);
  EXPECT_NEAR(latency(shipped("buffering", "no queries")), 100, 2);
}

TEST(Talk, ACompositorAddsOneRefresh) {
  for (const Mode mode : {Mode::kUnpaced, Mode::kSync2, Mode::kAdaptive}) {
    Settings composed = shipped("compositor", "composed");
    Settings direct = shipped("compositor", "independent flip");
    composed.mode = direct.mode = mode;
    EXPECT_NEAR(latency(composed) - latency(direct), kRefreshMs, is_paced(mode) ? 1.5 : 0.01);
  }
}

TEST(Talk, SyncType2GivesTwoRefreshesPlusTheSlack) {
  for (const double slack : {0.0, 5.0, 10.0, 40.0}) {
    Settings settings = settings_of("modes = ['sync2']");
    settings.engine.sync_slack_ms = slack;
    const analysis::Metrics metrics = measured(settings);
    EXPECT_NEAR(metrics.latency_ms->mean, 2 * kRefreshMs + std::min(slack, kRefreshMs), 0.1);
    EXPECT_EQ(metrics.missed_vblanks, 0U);
  }
}

TEST(Talk, SyncType1AndNoThreadLagEachCutLatencyAndParallelism) {
  const auto light_latency = [](const char* name) {
    Settings settings = shipped("sync-types", name);
    settings.workload = {};
    return latency(settings);
  };
  const auto heavy_fps = [](const char* name) {
    return *measured(shipped("sync-types", name)).displayed_fps;
  };
  EXPECT_NEAR(heavy_fps("type 0"), 60, 0.01);
  for (const char* shorter : {"type 1", "no lag"}) {
    EXPECT_LT(light_latency(shorter), light_latency("type 0") - 0.7 * kRefreshMs);
    EXPECT_LT(light_latency("type 1, no lag"), light_latency(shorter) - 0.7 * kRefreshMs);
    EXPECT_LT(heavy_fps(shorter), 57);
    EXPECT_LT(heavy_fps("type 1, no lag"), heavy_fps(shorter) - 5);
  }
}

TEST(Talk, ACapOf58DrainsTheQueueAndSkipsTwoVblanksASecond) {
  const tactus::Run run = simulate(shipped("max-fps", "cap 58")).run;
  const analysis::Metrics metrics = analysis::measure(run);
  EXPECT_NEAR(static_cast<double>(*metrics.vblanks - metrics.display_interval_ms->count) /
                  *metrics.duration_s,
              2, 0.11);
  EXPECT_EQ(metrics.missed_vblanks, 0U);
  EXPECT_LE(metrics.latency_ms->max, 13 + kRefreshMs);
  EXPECT_EQ(waits_for(run, WaitCause::kBackBuffer), 0);
  EXPECT_EQ(waits_for(run, WaitCause::kFrameCap), std::ssize(run.frames));
}

TEST(Talk, AFullPipelineHidesA90MsHitchAndAThrottledOneDoesNot) {
  EXPECT_EQ(measured(shipped("hitch", "unpaced")).missed_vblanks, 0U);
  EXPECT_GE(measured(shipped("hitch", "sync2")).missed_vblanks, 3U);
  EXPECT_GE(measured(shipped("hitch", "adaptive")).missed_vblanks, 5U);
}

TEST(Talk, VariableRefreshHidesASlightlyLateFrame) {
  const auto longest_on_screen = [](const char* name) {
    Settings settings = shipped("variable-refresh", name);
    settings.frames = 150;
    return measured(settings).display_interval_ms->max;
  };
  EXPECT_NEAR(longest_on_screen("fixed"), 2 * kRefreshMs, 0.01);
  EXPECT_LE(longest_on_screen("variable"), kRefreshMs + 4.1);
}

TEST(Talk, VariableRefreshRepeatsAFrameThatIsFarTooLate) {
  const tactus::Run run = simulate(shipped("variable-refresh", "variable")).run;
  ASSERT_EQ(run.scanouts.size(), 1U);
  EXPECT_EQ(run.scanouts[0].kind, Scanout::kRepeat);
  EXPECT_EQ(run.scanouts[0].time, run.frames[179].displayed + 50 * kMillisecond);
  EXPECT_GE(run.frames[180].displayed, run.scanouts[0].time + from_ms(kRefreshMs));
}

/// How far a wheel of 60 spokes that turns once a second strays from true, in spokes.
double worst_wheel_error(const char* name) {
  const tactus::Run run = simulate(shipped("wheel", name)).run;
  EXPECT_EQ(analysis::measure(run).missed_vblanks, 0U);
  Ns game_time = 0;
  double worst = 0;
  for (std::size_t index = 1; index < run.frames.size(); ++index) {
    game_time += run.frames[index].delta;
    const Ns screen_time = run.frames[index].displayed - run.frames[0].displayed;
    worst = std::max(worst, std::abs(to_ms(game_time - screen_time)) * 60 / 1000);
  }
  return worst;
}

TEST(Talk, TheWheelJumpsWithRawDeltaAndNotWithTheSmoother) {
  EXPECT_GT(worst_wheel_error("raw"), 4);
  EXPECT_LT(worst_wheel_error("smoothed"), 0.05);
}

}  // namespace
}  // namespace tactus::sim
