// Each kind of harm that pacing could do, in the plainest world that shows it.
#include <gtest/gtest.h>

#include <map>

#include "harm.hpp"

namespace tactus::bench {
namespace {

constexpr std::array kEveryTelling{Told::kNothing, Told::kPeriod, Told::kKindAndPeriod,
                                   Told::kAdvertisedRate, Told::kEveryFact};

Comparison compare(const World& world) {
  return try_world(world, draw_work(world));
}

/// The status as each scored frame began.
std::vector<tactus_status> statuses_in(const World& world) {
  std::vector<tactus_status> statuses;
  play(world, draw_work(world), TACTUS_MODE_ADAPTIVE, [&](std::size_t frame, tactus_pacer* pacer) {
    if (frame >= kUnscoredWorldFrames) statuses.push_back(tactus_pacer_status(pacer));
  });
  return statuses;
}

double share_with(const std::vector<tactus_status>& statuses, tactus_reason reason) {
  return static_cast<double>(std::ranges::count(statuses, reason, &tactus_status::reason)) /
         static_cast<double>(statuses.size());
}

TEST(Harm, ALatchDoesNotSlowAVariableDisplay) {
  for (const Told told : kEveryTelling) {
    for (const auto& [hertz, latch_ms] : {std::pair{60.0, 2.0}, {144.0, 1.0}, {240.0, 1.5}}) {
      const World world{.screen = Screen::kVariable,
                        .hertz = hertz,
                        .latch = from_ms(latch_ms),
                        .told = told,
                        .stage_ms = {2, 0, 0, 3},
                        .noise = 0.03};
      const Comparison result = compare(world);
      EXPECT_GT(result.paced.fps, 0.99 * hertz) << describe(world);
      EXPECT_LT(result.paced.latency_ms, 5 + latch_ms + 1.2) << describe(world);
    }
  }
}

TEST(Harm, LoadingFramesAreNotTakenForASlowDisplay) {
  for (const Told told : kEveryTelling) {
    for (const tactus_stage stage : {TACTUS_STAGE_GAME, TACTUS_STAGE_GPU}) {
      const World world{.hertz = 75, .told = told, .stage_ms = {3, 0, 0, 4}, .noise = 0.03};
      std::vector<sim::Work> work = draw_work(world);
      for (sim::Work& frame : std::span(work).first(300)) frame[stage] = to_ns(4 * world.period());
      const std::vector<PlayedFrame> frames = play(world, work, TACTUS_MODE_ADAPTIVE);
      EXPECT_GT(seen_in(std::span(frames).first(370), 310).fps, 0.95 * 75) << describe(world);
      EXPECT_GT(seen_in(frames).fps, 0.995 * 75) << describe(world);
      EXPECT_LT(seen_in(frames).latency_ms, 9.5) << describe(world);
    }
  }
}

TEST(Harm, AsyncComputeLengthensLatencyButNotTheFrameTime) {
  for (const double noise : {0.0, 0.03}) {
    for (const Screen screen : {Screen::kImmediate, Screen::kVariable}) {
      const Comparison result = compare({.screen = screen,
                                         .hertz = 144,
                                         .stage_ms = {4, 0, 0, 15},
                                         .async_share = 4.0 / 15,
                                         .noise = noise});
      EXPECT_GT(result.paced.fps, 0.985 * 1000 / 11);
      EXPECT_LT(result.paced.latency_ms, 4 + 15 + 1);
    }
  }
}

TEST(Harm, ARegularHeavyFrameCostsNoVblanks) {
  for (const int every : {2, 3, 5, 12, 60}) {
    for (const tactus_stage stage : {TACTUS_STAGE_GAME, TACTUS_STAGE_GPU}) {
      const World world{.stage_ms = {8, 0, 0, 2},
                        .load = Load::kHeavyEveryNth,
                        .noise = 0.03,
                        .heavy_stage = stage,
                        .heavy_every = every,
                        .heavy_factor = stage == TACTUS_STAGE_GAME ? 21.0 / 8 : 15.0 / 2};
      const Comparison result = compare(world);
      EXPECT_GT(result.paced.fps, 59.7) << describe(world);
      // Slack enough for the heavy frame on every frame would be 23 ms and more.
      EXPECT_LT(result.paced.latency_ms, 10 + 19.0 / every + 3.5) << describe(world);
    }
  }
}

TEST(Harm, AMailboxIsFedFreelyWhereAimingWouldRaiseLatency) {
  for (const Told told : kEveryTelling) {
    const World world{.screen = Screen::kMailbox,
                      .told = told,
                      .stage_ms = {2.5, 0, 0, 2},
                      .in_flight_until_shown = false,
                      .load = Load::kSpikes,
                      .noise = 0.2};
    EXPECT_LT(compare(world).latency_ratio(), 1.03) << describe(world);
    EXPECT_GT(share_with(statuses_in(world), TACTUS_REASON_MAILBOX), 0.5) << describe(world);
  }
}

TEST(Harm, AMailboxIsAimedAtWhereThatLowersLatency) {
  const World world{.screen = Screen::kMailbox, .stage_ms = {9, 0, 0, 2}, .noise = 0.02};
  EXPECT_LT(compare(world).latency_ratio(), 0.85);
}

TEST(Harm, VeryNoisyWorkGivesUpLatencyToKeepItsRate) {
  const World world{.screen = Screen::kImmediate, .stage_ms = {15, 0, 0, 25}, .noise = 0.3};
  const Comparison result = compare(world);
  EXPECT_GT(result.rate_kept(), 0.955);
  EXPECT_LT(result.latency_ratio(), 0.8);
  EXPECT_GT(share_with(statuses_in(world), TACTUS_REASON_SPARING_FRAME_RATE), 0.5);
}

// The GPU then looks busy all the time, however slowly we run it.
TEST(Harm, WaitsReportedAsWorkAreFoundByTrial) {
  const World world{.screen = Screen::kImmediate,
                    .stage_ms = {5, 0, 0, 5},
                    .noise = 0.03,
                    .heavy_stage = TACTUS_STAGE_GPU,
                    .quirk = Quirk::kWaitsReportedAsWork};
  EXPECT_GT(compare(world).rate_kept(), 0.96);
  EXPECT_GT(share_with(statuses_in(world), TACTUS_REASON_COSTS_FRAME_RATE), 0.9);
}

TEST(Harm, AGameWithNoQueueIsLeftAloneAndToldSo) {
  const World world{.screen = Screen::kImmediate, .stage_ms = {10, 0, 0, 3}, .noise = 0.05};
  EXPECT_EQ(compare(world).rate_kept(), 1);
  const tactus_status status = statuses_in(world).back();
  EXPECT_EQ(status.state, TACTUS_STATE_STANDING_ASIDE);
  EXPECT_EQ(status.reason, TACTUS_REASON_NO_QUEUE);
}

TEST(Harm, IdsThatAreOneBehindAreNoticed) {
  for (const Quirk quirk : {Quirk::kIdsBehind, Quirk::kAdapterIdsBehind}) {
    const World world{.stage_ms = {4, 0, 0, 6}, .noise = 0.03, .quirk = quirk};
    EXPECT_GT(compare(world).rate_kept(), 0.999);
    const tactus_status status = statuses_in(world).back();
    EXPECT_EQ(status.state, TACTUS_STATE_STANDING_ASIDE);
    EXPECT_EQ(status.reason, TACTUS_REASON_IDS_BEHIND);
    EXPECT_GT(status.ignored_reports, 2000U);
  }
}

TEST(Harm, RightIdsAreNeverCalledBehind) {
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    EXPECT_EQ(share_with(statuses_in(draw_world(seed)), TACTUS_REASON_IDS_BEHIND), 0) << seed;
  }
}

// However slow the display seems to be.
TEST(Harm, NoHoldIsLongerThanPromised) {
  const World world{.hertz = 2, .told = Told::kAdvertisedRate, .stage_ms = {4, 0, 0, 6}};
  const std::vector<sim::Work> work = draw_work(world);
  EXPECT_NEAR(seen_in(play(world, work, TACTUS_MODE_ADAPTIVE)).longest_hold_ms, 250, 0.1);
}

TEST(Reasons, NameTheRuleThatDecided) {
  const auto usual_reason = [](const World& world) {
    std::map<tactus_reason, int> counts;
    for (const tactus_status& status : statuses_in(world)) ++counts[status.reason];
    return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })
        ->first;
  };
  World world{.told = Told::kKindAndPeriod, .stage_ms = {4, 0, 0, 6}, .noise = 0.03};
  EXPECT_EQ(usual_reason(world), TACTUS_REASON_VBLANK);
  world.stage_ms[TACTUS_STAGE_GPU] = 16.3;
  EXPECT_EQ(usual_reason(world), TACTUS_REASON_HEAVY_WORK_AHEAD);
  world.stage_ms[TACTUS_STAGE_GPU] = 20;
  EXPECT_EQ(usual_reason(world), TACTUS_REASON_BUSY_STAGE);
  world.stage_ms[TACTUS_STAGE_GPU] = 6;
  world.screen = Screen::kVariable;
  EXPECT_EQ(usual_reason(world), TACTUS_REASON_REFRESH_CEILING);
}

}  // namespace
}  // namespace tactus::bench
