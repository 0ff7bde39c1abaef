#include "tools/analysis/metrics.hpp"

#include <gtest/gtest.h>

#include "tools/analysis/runs.hpp"

namespace tactus::analysis {
namespace {

constexpr double kPeriod = 1e3 / 59.95;

Run steady_flips(std::size_t count = 200) {
  return test::run_of_flips(std::vector(count, kPeriod));
}

TEST(Metrics, LeaveUnknownWhatFrameTimesCannotShow) {
  const Metrics metrics = measure(test::run_of_frame_times({10, 20, 30}));
  EXPECT_DOUBLE_EQ(*metrics.presented_fps, 50);  // Frames over time, not the mean of the rates.
  EXPECT_DOUBLE_EQ(*metrics.duration_s, 0.06);
  EXPECT_FALSE(metrics.displayed_fps || metrics.missed_vblanks || metrics.discarded_frames ||
               metrics.latency_ms || metrics.animation_error_ms || metrics.refresh.period_ms);
}

TEST(Metrics, OfNoFramesOrOneAreUnknown) {
  EXPECT_FALSE(measure(tactus::Run()).presented_fps);
  const Metrics one = measure(steady_flips(1));
  EXPECT_FALSE(one.presented_fps || one.displayed_fps || one.hitches);
  EXPECT_DOUBLE_EQ(one.latency_ms->mean, 5);
}

TEST(Metrics, OfASampledLogAreOnlyItsAverage) {
  auto run = test::run_of_frame_times({10, 20, 10, 20});
  run.sampled = run.samples_are_means = true;
  const Metrics metrics = measure(run);
  EXPECT_DOUBLE_EQ(*metrics.presented_fps, 75);  // Half of the time at 100 fps, and half at 50.
  EXPECT_FALSE(metrics.low_1pct_fps || metrics.frame_time_ms || metrics.hitches);
}

TEST(Metrics, OfASampledLogGiveTheTrueRateWhetherFramesOrScenesDiffer) {
  for (const std::size_t frames_a_scene : {1, 600}) {
    const std::vector<double> dice = test::noisy(60'000, 0, 1);
    std::vector<double> samples;
    double now = 0;
    double last = 4;
    for (std::size_t frame = 0; frame < dice.size(); ++frame) {
      const double time = dice[frame / frames_a_scene] > 0 ? 4 : 20;
      now += time;
      // A timer of 100 ms fires within this frame, and logs the one before.
      if (now > 100 * static_cast<double>(samples.size())) samples.push_back(last);
      last = time;
    }
    auto run = test::run_of_frame_times(samples);
    run.sampled = true;
    EXPECT_NEAR(*measure(run).presented_fps * now / 60'000e3, 1, 0.03) << frames_a_scene;
  }
}

TEST(Metrics, CountEachVblankWithNoNewFrame) {
  std::vector intervals(200, kPeriod);
  intervals[50] *= 2;
  intervals[120] *= 4;
  const Metrics metrics = measure(test::run_of_flips(intervals));
  EXPECT_EQ(metrics.missed_vblanks, 4);
  EXPECT_EQ(metrics.vblanks, 203);
  EXPECT_NEAR(*metrics.displayed_fps, 59.95 * 199 / 203, 1e-4);
}

TEST(Metrics, CarryADiscardedFramesDeltaToTheNextShown) {
  auto run = steady_flips();
  run.frames[50].fate = Fate::kDiscarded;
  run.frames[50].displayed = kUnknown;
  run.frames[100].delta += 2 * kMillisecond;
  const Series series = derive_series(run);
  EXPECT_NEAR(series.animation_error[51], 0, 1e-4);
  EXPECT_NEAR(series.animation_error[100], 2, 1e-4);
  EXPECT_EQ(measure(run).discarded_frames, 1);
  EXPECT_EQ(measure(run).missed_vblanks, 1);
}

TEST(Metrics, MeasureNothingAcrossLostRowsOrReports) {
  auto run = steady_flips();
  run.frames[20].fate = Fate::kNotKnown;
  run.frames[20].displayed = kUnknown;
  run.frames.erase(run.frames.begin() + 50, run.frames.begin() + 100);
  run.frames[50].after_gap = true;
  const Metrics metrics = measure(run);
  EXPECT_EQ(metrics.missed_vblanks, 0);
  EXPECT_NEAR(metrics.frame_time_ms->max, kPeriod, 1e-4);
  EXPECT_NEAR(metrics.animation_error_ms->max, 0, 1e-4);
}

TEST(Metrics, CountGeneratedFramesAsDisplayedButNotPresented) {
  auto run = steady_flips();
  for (std::size_t frame = 0; frame < run.frames.size(); frame += 2) {
    run.frames[frame] = {
        .displayed = run.frames[frame].displayed, .fate = Fate::kDisplayed, .generated = true};
    run.frames[frame + 1].delta *= 2;
  }
  const Metrics metrics = measure(run);
  EXPECT_EQ(metrics.generated_frames, 100);
  EXPECT_NEAR(*metrics.displayed_fps, 59.95, 1e-3);
  EXPECT_NEAR(*metrics.presented_fps, 59.95 / 2, 1e-3);
  EXPECT_NEAR(metrics.animation_error_ms->max, 0, 1e-4);
}

Refresh refresh_of(const Run& run) {
  return measure(run).refresh;
}

TEST(Refresh, IsMeasuredThroughMissesAndLateTimestamps) {
  for (const double hertz : {50.0, 59.94, 74.97, 143.91, 239.76, 360.0}) {
    for (const double vblanks_a_frame : {1.0, 1.4, 2.7}) {
      SCOPED_TRACE(testing::Message() << hertz << " Hz, " << vblanks_a_frame);
      std::vector<double> intervals = test::noisy(2000, vblanks_a_frame, 0.51);
      for (double& interval : intervals)
        interval = std::max(1.0, std::round(interval)) * 1e3 / hertz;
      auto run = test::run_of_flips(intervals);
      const std::vector<double> lateness = test::noisy(2000, 60 / hertz, 60 / hertz, 2);
      for (std::size_t frame = 0; frame < 2000; ++frame)
        run.frames[frame].displayed += from_ms(lateness[frame]);
      const Refresh refresh = refresh_of(run);
      ASSERT_TRUE(refresh.fixed());
      EXPECT_NEAR(1e3 / *refresh.period_ms / hertz, 1, 2e-4);
    }
  }
}

TEST(Refresh, IsNotInventedFromSteadyFramesWithoutVsync) {
  for (const double spread : {0.5, 1.0, 4.0}) {
    EXPECT_FALSE(refresh_of(test::run_of_flips(test::noisy(2000, 8, spread))).period_ms) << spread;
  }
}

TEST(Refresh, IsNotInventedFromAPreciseCap) {
  auto run = steady_flips();
  for (Frame& frame : run.frames) frame.stages[TACTUS_STAGE_GPU].end = frame.displayed;
  EXPECT_FALSE(refresh_of(run).period_ms);
}

TEST(Refresh, CorrectsARoundedRateAndKeepsOneThatExplainsASlowCadence) {
  auto run = steady_flips();
  run.refresh_period_ns = period_of(60);
  EXPECT_NEAR(*refresh_of(run).period_ms, kPeriod, 1e-5);
  run.refresh_period_ns = period_of(120);
  EXPECT_NEAR(*refresh_of(run).period_ms, kPeriod / 2, 1e-5);
  run.refresh_period_ns = period_of(144);
  EXPECT_NEAR(*refresh_of(run).period_ms, kPeriod, 1e-5);
}

TEST(Refresh, SaysWhenItIsOnlyInferred) {
  const Refresh refresh = refresh_of(test::run_of_flips(std::vector(200, 2 * kPeriod)));
  EXPECT_NEAR(*refresh.period_ms, kPeriod, 1e-5);
  EXPECT_STREQ(refresh.source, "inferred from a slower cadence");
}

TEST(Refresh, TellsTheThreeKindsOfDisplayApart) {
  for (const auto kind :
       {TACTUS_DISPLAY_FIXED, TACTUS_DISPLAY_VARIABLE, TACTUS_DISPLAY_IMMEDIATE}) {
    sim::Settings settings = test::light_game(sim::Mode::kUnpaced);
    settings.display = {.kind = kind, .refresh_hz = 143.9};
    settings.workload.costs.stage_ms[TACTUS_STAGE_GPU] = 7.3;
    const Refresh refresh = refresh_of(test::captured(settings));
    EXPECT_EQ(refresh.kind, kind);
    EXPECT_NEAR(refresh.period_ms.value_or(0), kind == TACTUS_DISPLAY_IMMEDIATE ? 0 : 1e3 / 143.9,
                0.001);
  }
}

}  // namespace
}  // namespace tactus::analysis
