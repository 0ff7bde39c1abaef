#include <gtest/gtest.h>

#include "harm.hpp"

namespace tactus::bench {
namespace {

Seen unpaced_in(const World& world) {
  return seen_in(play(world, draw_work(world), TACTUS_MODE_OFF));
}

// The yardstick itself, against figures that can be worked out by hand.
TEST(Worlds, AnUnpacedGameRunsAtItsTightestLimit) {
  const Seen queued = unpaced_in({.hertz = 50, .stage_ms = {4, 0, 0, 6}});
  EXPECT_NEAR(queued.fps, 50, 0.01);
  EXPECT_NEAR(queued.latency_ms, 60, 0.01);

  World world{.screen = Screen::kImmediate, .stage_ms = {8, 9, 0, 10}};
  EXPECT_NEAR(unpaced_in(world).fps, 100, 0.1);
  world.async_share = 0.5;
  EXPECT_NEAR(unpaced_in(world).fps, 1000 / 9.0, 0.1);
  world.frames_in_flight = 2;
  EXPECT_NEAR(unpaced_in(world).fps, 2000 / 27.0, 0.1);

  const Seen newest =
      unpaced_in({.screen = Screen::kMailbox, .hertz = 59, .stage_ms = {2, 0, 0, 1}});
  EXPECT_NEAR(newest.fps, 59, 0.01);
  EXPECT_NEAR(newest.latency_ms, 2 + 1 + 2 / 2.0, 0.1);
}

TEST(Worlds, CapsSwapIntervalsAndGeneratedFramesComeToNoHarm) {
  const Harm harm = harm_in(try_worlds(1, 400, Variety::kWithCadence));
  EXPECT_LE(harm.lose_over_5_percent, 2U);
  EXPECT_EQ(harm.lose_over_15_percent, 0U);
}

// The full benchmark's limits, on a tenth as many worlds.
TEST(Worlds, ASeededShareComesToNoHarm) {
  const Harm harm = harm_in(try_worlds(1, 400, Variety::kPlain));
  EXPECT_LE(harm.lose_over_5_percent, 2U);
  EXPECT_EQ(harm.lose_over_15_percent, 0U);
  EXPECT_LE(harm.latency_rose, 2U);
  EXPECT_LT(harm.latency_ratio, 0.70);
  EXPECT_LT(harm.longest_hold_ms, 250.1);
}

TEST(Worlds, FaultyEnginesAndReportsComeToLittleHarm) {
  const Harm harm = harm_in(try_worlds(1, 200, Variety::kWithQuirk));
  EXPECT_LE(harm.lose_over_5_percent, 4U);
  EXPECT_EQ(harm.lose_over_15_percent, 0U);
  EXPECT_LE(harm.latency_rose, 4U);
}

}  // namespace
}  // namespace tactus::bench
