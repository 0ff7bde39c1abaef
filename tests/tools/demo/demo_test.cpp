// These run in real time, so they assert only what holds on a busy machine. The demo's figures are
// checked by bench/simulate.

#include "tools/demo/demo.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/process.hpp"

namespace tactus::demo {
namespace {

constexpr const char* kTactus = TACTUS_BIN_DIR "/tactus";

TEST(Demo, EveryFrameGoesThroughEachStageInOrder) {
  for (const sim::Mode mode : {sim::Mode::kUnpaced, sim::Mode::kAdaptive}) {
    sim::Settings settings{.mode = mode, .seconds = 0.15, .warm_up = 5};
    settings.engine.frames_in_flight = 4;
    settings.display.refresh_hz = 200;
    settings.workload.costs.stage_ms = {0.5, 0.25, 0.25, 1};
    const tactus::Run run = play(settings, [](double done) { EXPECT_LE(done, 1); });

    ASSERT_GE(run.frames.size(), 2U);
    for (std::size_t index = 0; index < run.frames.size(); ++index) {
      const Frame& frame = run.frames[index];
      const auto& [game, render, submit, gpu] = frame.stages;
      EXPECT_GE(game.work, from_ms(0.5));
      EXPECT_GE(render.work, from_ms(0.5));
      EXPECT_EQ(gpu.work, kMillisecond);
      EXPECT_GE(render.begin, game.end);
      EXPECT_GE(gpu.begin, render.end);
      EXPECT_GE(frame.displayed, gpu.end);
      EXPECT_GE(frame.start, index < 4 ? 0 : run.frames[index - 4].displayed);
    }
    for (const Wait& wait : run.waits) EXPECT_LT(wait.begin, wait.end);
  }
}

TEST(DemoCommand, PrintsBothRunsWithProgressOnStandardError) {
  const test::Outcome outcome = test::run_program(
      {kTactus, "demo", "--json", "--seconds", "0.2", "--refresh", "240", "--fit"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, testing::HasSubstr("Running adaptive"));
  nlohmann::json runs = nlohmann::json::parse(outcome.out)["runs"];
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(runs[0]["name"], "unpaced");
  EXPECT_EQ(runs[1]["name"], "adaptive");
  for (nlohmann::json& run : runs) EXPECT_GT(run["latency_ms"]["mean"], 0);
}

TEST(DemoCommand, RefusesBadInputBeforeItRuns) {
  const test::Outcome missing = test::run_program({kTactus, "demo", "--workload", "missing.csv"});
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, testing::Not(testing::HasSubstr("Running")));
  EXPECT_EQ(test::run_program({kTactus, "demo", "--seconds", "-1"}).status, 2);
}

}  // namespace
}  // namespace tactus::demo
