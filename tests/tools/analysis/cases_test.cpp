// Made-up captures in cases/, each in the shape of a real file that was once misjudged.

#include <gmock/gmock.h>

#include <algorithm>

#include "tools/analysis/findings.hpp"
#include "tools/analysis/latency.hpp"
#include "tools/capture/capture.hpp"
#include "tools/whatif/whatif.hpp"

namespace tactus::analysis {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Case {
  explicit Case(const std::string& name, const capture::Options& options = {})
      : run(capture::read_capture(TACTUS_SOURCE_DIR "/tests/tools/analysis/cases/" + name + ".gz",
                                  options)
                .front()),
        series(derive_series(run)),
        metrics(measure(run, series)),
        findings(diagnose(run, series, metrics)) {}

  [[nodiscard]] std::vector<std::string> ids() const {
    std::vector<std::string> all(findings.size());
    std::ranges::transform(findings, all.begin(), &Finding::id);
    return all;
  }

  Run run;
  Series series;
  Metrics metrics;
  std::vector<Finding> findings;
};

TEST(Cases, GenerationRaisesLatencyAndLeavesTheGpuTheLimit) {
  Case on("fg-on.csv");
  Case off("fg-off.csv");
  EXPECT_THAT(on.ids(), ElementsAre("gpu-bound", "frame-generation"));
  EXPECT_THAT(off.ids(), ElementsAre("gpu-bound"));
  EXPECT_THAT(on.metrics.limit.reason, HasSubstr("99% load"));
  const std::array<const Metrics*, 2> both = {&on.metrics, &off.metrics};
  ASSERT_EQ(shared_latency(both), LatencyKind::kPc);
  EXPECT_NEAR(latency_of(on.metrics, LatencyKind::kPc)->mean, 82, 0.1);
  EXPECT_NEAR(latency_of(off.metrics, LatencyKind::kPc)->mean, 45, 0.1);
  on.metrics.telemetry = {};
  EXPECT_EQ(shared_latency(both), std::nullopt);
}

TEST(Cases, BurstsOfPresentsThatFlipEvenlyAreSmooth) {
  const Case tripled("frameview-fg-x3.csv");
  EXPECT_THAT(tripled.ids(), ElementsAre("frame-generation"));
  EXPECT_NEAR(*tripled.metrics.presented_fps, 57.5, 0.5);
  EXPECT_NEAR(*tripled.metrics.displayed_fps, 172.5, 0.5);
  EXPECT_GT(tripled.metrics.low_1pct_fps->percentile, 155);
  EXPECT_GT(tripled.metrics.frame_time_ms->min, 16);
  EXPECT_EQ(tripled.metrics.refresh.kind, TACTUS_DISPLAY_AUTO);
  EXPECT_EQ(tripled.metrics.refresh.period_ms, std::nullopt);
}

TEST(Cases, RowsWithNoIntervalAreGeneration) {
  const Case doubled("capframex-fg-zero-rows.json");
  EXPECT_THAT(doubled.ids(), ElementsAre("frame-generation"));
  EXPECT_NEAR(*doubled.metrics.presented_fps, 51.2, 0.3);
  EXPECT_NEAR(*doubled.metrics.displayed_fps, 102.5, 0.3);
  EXPECT_NEAR(doubled.metrics.frame_time_ms->p50, 19.5, 0.3);
}

TEST(Cases, SamplesOfSingleFramesGiveTheTrueAverage) {
  EXPECT_NEAR(*Case("mangohud-sampled.csv").metrics.presented_fps, 83, 2);
}

TEST(Cases, AndroidsDumpsShowItsSlowFrames) {
  for (const char* name : {"gfxinfo-framestats.txt", "surfaceflinger-latency.txt"}) {
    const Case android(name);
    EXPECT_NEAR(*android.metrics.presented_fps, 36, 0.2) << name;
    EXPECT_EQ(std::ranges::count_if(android.series.frame_time,
                                    [](float ms) { return std::abs(ms - 83.3) < 0.1; }),
              20);
    EXPECT_THAT(android.ids(), ElementsAre("hitches"));
    EXPECT_NE(android.metrics.limit.cause, Limit::kCap);
  }
}

TEST(Cases, SortedFrameTimesAreRefusedAsSuch) {
  EXPECT_THAT([] { return Case("sorted-by-frametime.csv"); },
              testing::ThrowsMessage<capture::Error>(HasSubstr("sorted by frame time")));
}

TEST(Cases, FlipsThatFollowASteadyGpuAreNoRefreshRate) {
  const Case steady_gpu("vrr-steady-83fps.csv");
  EXPECT_EQ(steady_gpu.metrics.refresh.period_ms, std::nullopt);
  EXPECT_EQ(steady_gpu.metrics.limit.cause, Limit::kGpu);
}

TEST(Cases, ASteadyGpuIsNoCap) {
  const Case uncapped("uncapped-gpu-bound-120hz.csv");
  EXPECT_THAT(uncapped.ids(), ElementsAre("composed", "gpu-bound"));
  EXPECT_NEAR(1e3 / *uncapped.metrics.refresh.period_ms, 120, 0.01);
}

TEST(Cases, ANoisyCapJustUnderTheRefreshRateBeats) {
  const Case capped("own-cap-bursts.csv");
  ASSERT_THAT(capped.ids(), ElementsAre("rate-mismatch"));
  EXPECT_THAT(capped.findings[0].summary, testing::ContainsRegex("60.00 fps.*60.05 Hz"));
  EXPECT_EQ(capped.metrics.missed_vblanks, 75);
  EXPECT_EQ(capped.metrics.discarded_frames, 71);
}

TEST(Cases, AFreezeAsTheCaptureBeginsIsNotTheGames) {
  const Case whole("start-of-capture.csv");
  ASSERT_THAT(whole.ids(), ElementsAre("capture-start"));
  EXPECT_FALSE(whole.findings[0].fault());
  EXPECT_THAT(whole.findings[0].remedy, HasSubstr("--from 0.5"));
  EXPECT_THAT(Case("start-of-capture.csv", {.from_s = 0.5}).ids(), testing::IsEmpty());
}

TEST(Cases, TheWhatIfsSampleStandsForTheWholeCapture) {
  const Case scenes("whatif-sample.csv");
  const whatif::WhatIf result = whatif::estimate(scenes.run, scenes.metrics.refresh.kind, 0);
  EXPECT_LT(result.frames, scenes.metrics.frames);
  EXPECT_NEAR(result.recorded->displayed_fps, 126.2, 1);
  EXPECT_NEAR(result.recorded->latency_ms, scenes.metrics.latency_ms->mean, 0.1);
}

}  // namespace
}  // namespace tactus::analysis
