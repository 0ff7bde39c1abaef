#include <gtest/gtest.h>

#include "tools/analysis/findings.hpp"
#include "tools/analysis/runs.hpp"

namespace tactus::analysis {
namespace {

std::vector<Hitch> hitches_in(const std::vector<double>& times) {
  return *measure(test::run_of_frame_times(times)).hitches;
}

Hitch only_hitch(sim::Mode mode, const sim::Hitch& injected) {
  sim::Settings settings = test::light_game(mode);
  settings.workload.hitches = {injected};
  const std::vector<Hitch> found = *measure(test::captured(settings)).hitches;
  EXPECT_EQ(found.size(), 1);
  return found.at(0);
}

TEST(Hitches, AreFoundAnywhereInAColumnOfFrameTimes) {
  std::vector<double> times = test::noisy(500, 16, 1);
  for (const std::size_t frame : {0, 31, 250, 499}) times[frame] = 60;
  const std::vector<Hitch> found = hitches_in(times);
  ASSERT_EQ(found.size(), 4);
  EXPECT_EQ(found[2].frame, 250);
  EXPECT_DOUBLE_EQ(found[2].length_ms, 60);
  EXPECT_NEAR(found[2].usual_ms, 16.5, 0.5);
  EXPECT_EQ(found[2].seen(), std::nullopt);
}

TEST(Hitches, CloseTogetherCountAsOne) {
  std::vector times(500, 16.0);
  std::fill_n(times.begin() + 254, 5, 100.0);
  EXPECT_EQ(hitches_in(times).size(), 1);
}

TEST(Hitches, AreNotAChangeOfSceneACadenceOrATinyBlip) {
  for (std::size_t change = 240; change < 256; ++change) {
    std::vector times(500, 8.0);
    std::fill_n(times.begin() + static_cast<std::ptrdiff_t>(change), 100, 30.0);
    EXPECT_TRUE(hitches_in(times).empty()) << change;
  }
  std::vector cadence(500, 8.0);
  for (std::size_t frame = 0; frame < cadence.size(); frame += 2) cadence[frame] = 25;
  EXPECT_TRUE(hitches_in(cadence).empty());
  std::vector fast(500, 1.0);
  fast[250] = 5;
  EXPECT_TRUE(hitches_in(fast).empty());
}

TEST(Hitches, NameTheFrameThatStalledAndNotTheOneThatCameLate) {
  auto run = test::run_of_flips(std::vector(200, 10.0));
  for (std::size_t index = 0; index < run.frames.size(); ++index) {
    Frame& frame = run.frames[index];
    frame.frame_time = from_ms(index == 100 ? 70 : 10);
    if (index > 100) frame.displayed += from_ms(80);
  }
  const Series series = derive_series(run);
  const Finding finding = diagnose(run, series, measure(run, series)).at(0);
  EXPECT_EQ(finding.id, "hitches");
  EXPECT_EQ(finding.worst_frame, 100);
  EXPECT_EQ(finding.faulty_frames, std::vector<std::uint32_t>{100});
}

TEST(Hitches, ThatAFullQueueAbsorbsStillRecoverAndRefill) {
  const Hitch hitch = only_hitch(sim::Mode::kUnpaced, {.frame = 600, .ms = 60});
  EXPECT_EQ(hitch.frame, 600);
  EXPECT_EQ(hitch.seen(), false);
  EXPECT_EQ(hitch.frozen_ms, 0);
  EXPECT_NEAR(*hitch.recovery_ms, 63, 2);
  EXPECT_GE(hitch.refill_frames, 2);
  EXPECT_STREQ(hitch.stage, "cpu");
}

TEST(Hitches, AreSeenWhenThereIsNoQueue) {
  for (const tactus_stage stage : {TACTUS_STAGE_GAME, TACTUS_STAGE_RENDER, TACTUS_STAGE_GPU}) {
    const Hitch hitch = only_hitch(sim::Mode::kAdaptive, {.frame = 600, .ms = 60, .stage = stage});
    EXPECT_EQ(hitch.seen(), true);
    EXPECT_EQ(hitch.dropped_frames, 4);
    EXPECT_NEAR(*hitch.frozen_ms, 4e3 / 60, 0.1);
    EXPECT_STREQ(hitch.stage, stage == TACTUS_STAGE_GPU ? "gpu" : "cpu");
  }
}

}  // namespace
}  // namespace tactus::analysis
