#include <map>

#include "library/pacing/rig.hpp"

namespace tactus::test {
namespace {

class Settings : public Paced {
 protected:
  template <typename Change>
  static Rig rig_with(const Case& on, Change change) {
    tactus_pacer_config settings = config(on);
    change(settings);
    return {on, settings, seed()};
  }
  static Rig capped(const Case& on, double fps) {
    return rig_with(on, [=](auto& settings) { settings.max_fps = fps; });
  }
  static Rig emulator(const Case& on) {
    return rig_with(with_work(on, 2, 1),
                    [](auto& settings) { settings.content_fps = kGuestHertz; });
  }

  static constexpr double kGuestHertz = 60.0988;
};

/// How many of the last frames stayed on screen for each number of vblanks.
std::map<Ns, std::size_t> vblanks_per_frame(Rig& game, std::size_t count) {
  std::map<Ns, std::size_t> histogram;
  const auto frames = game.last(count + 1);
  for (std::size_t i = 0; i < count; ++i) {
    const auto interval = static_cast<double>(frames[i + 1].displayed - frames[i].displayed);
    ++histogram[to_ns(interval / game.display().period_ns)];
  }
  return histogram;
}

tactus_frame next_frame(Rig& game) {
  return tactus_begin_frame(game.pacer(), game.now() + 16 * kMillisecond);
}

TEST_P(Settings, ACapBehindACompositorKeepsAnEmptyQueue) {
  Rig game = capped(with_work(k60Hz, 5.3, 8), 30);
  game.set_latch(17);
  EXPECT_LT(settled(game).wait_ms, 2.5);
  EXPECT_GT(vblanks_per_frame(game, 3000)[2], 2985U);
}

// Each miss or probe that raises the slack while it sleeps must not look like oversleeping.
TEST_P(Settings, ACappedEngineThatAsksOnceKeepsAShortSlack) {
  Rig game = capped(with_work(k60Hz, 2.5, 7.5), 30);
  game.ask_once();
  for (int hitch = 0; hitch < 5; ++hitch) {
    game.run(20);
    game.step(2.5, 12);
  }
  EXPECT_LT(settled(game).wait_ms, 2);
}

TEST_P(Settings, ACapHoldsItsMeanRateWithAnEmptyQueue) {
  for (const Case& on : {k144Hz, kVariable, kImmediate}) {
    for (const double fps : {140.0, 72.5}) {
      SCOPED_TRACE(testing::Message() << on.name << " at " << fps);
      Rig game = capped(with_work(on, 3, 4.5), fps);
      const Score score = settled(game);
      EXPECT_NEAR(score.fps, fps, fps / 1000);
      EXPECT_LT(score.wait_ms, 1.5);
      if (on.kind == TACTUS_DISPLAY_FIXED) {
        EXPECT_EQ(vblanks_per_frame(game, 3000).size(), 2U);
      } else {
        const auto frames = game.last(1000);
        for (std::size_t i = 1; i < frames.size(); ++i) {
          ASSERT_NEAR(frames[i].start - frames[i - 1].start, period_of(fps), kMillisecond);
        }
      }
    }
  }
}

TEST_P(Settings, ACapOfThirtyTakesEverySecondVblank) {
  for (const double hertz : {59.95, 60.0}) {
    Rig game = capped({"", TACTUS_DISPLAY_FIXED, hertz, 4, 6}, 30);
    const Score score = settled(game);
    EXPECT_NEAR(score.fps, 30, 0.03);
    EXPECT_LT(score.wait_ms, 1.5);
    EXPECT_GE(vblanks_per_frame(game, 3000)[2], 2996U);
    EXPECT_EQ(game.status().limit, TACTUS_LIMIT_MAX_FPS);
  }
}

TEST_P(Settings, ACapOfThirtyFindsTheVblanksBetweenItsFrames) {
  Rig game = rig_with({"", TACTUS_DISPLAY_FIXED, 60, 5, 8}, [](auto& settings) {
    settings.max_fps = 30;
    settings.display.refresh_period_ns = 0;
  });
  game.set_latch(1000 / 60.0 + 0.5);
  EXPECT_NEAR(settled(game).fps, 30, 0.03);
  EXPECT_GE(vblanks_per_frame(game, 3000)[2], 2985U);
}

TEST_P(Settings, ASwapIntervalHalvesTheRate) {
  Rig game = rig_with(k60Hz, [](auto& settings) { settings.swap_interval = 2; });
  EXPECT_LT(settled(game).wait_ms, 1.5);
  EXPECT_GE(vblanks_per_frame(game, 3000)[2], 2997U);
  EXPECT_EQ(game.status().limit, TACTUS_LIMIT_SWAP_INTERVAL);
}

TEST_P(Settings, TargetSlackIsKept) {
  for (const Case& on : {k60Hz, kImmediate}) {
    Rig game = rig_with(on, [](auto& settings) { settings.mode = TACTUS_MODE_TARGET_SLACK; });
    EXPECT_NEAR(settled(game).wait_ms, 6, 0.2) << on.name;
    EXPECT_EQ(game.status().slack_ns, 6 * kMillisecond) << on.name;
  }
}

TEST_P(Settings, AFixedLeadIsTheLatency) {
  Rig game = rig_with(k60Hz, [](auto& settings) { settings.mode = TACTUS_MODE_FIXED_LEAD; });
  EXPECT_NEAR(settled(game).latency_ms, 2000 / k60Hz.hertz + 10, 0.05);

  tactus_pacer_config settings = tactus_pacer_get_config(game.pacer());
  settings.lead_ns = 14 * kMillisecond;
  ASSERT_EQ(tactus_pacer_configure(game.pacer(), &settings), TACTUS_OK);
  EXPECT_EQ(game.run(3).missed_percent, 0);
  EXPECT_NEAR(game.run(100).latency_ms, 14, 0.05);
}

TEST_P(Settings, WorkBeyondAFixedLeadLandsLateAtFullRate) {
  Rig game = rig_with(with_work(k60Hz, 12, 12), [](auto& settings) {
    settings.mode = TACTUS_MODE_FIXED_LEAD;
    settings.lead_ns = 20 * kMillisecond;
  });
  const Score score = settled(game);
  EXPECT_EQ(score.missed_percent, 0);
  EXPECT_NEAR(score.latency_ms, 20 + 1000 / k60Hz.hertz, 0.05);
}

TEST_P(Settings, ResilienceTradesLatencyForMisses) {
  std::vector<Score> scores;
  for (const double resilience : {0.0, 0.5, 1.0}) {
    Rig game = rig_with(k60Hz, [=](auto& settings) { settings.resilience = resilience; });
    for (int frame = 1; frame <= 3000; ++frame) game.step(frame % 500 == 0 ? 25 : 4, 6);
    scores.push_back(game.score_last(2800));
  }
  EXPECT_LT(scores[0].latency_ms, scores[1].latency_ms);
  EXPECT_LT(scores[1].latency_ms, scores[2].latency_ms);
  EXPECT_GT(scores[0].missed_percent, scores[1].missed_percent);
  EXPECT_GT(scores[1].missed_percent, 0);
  EXPECT_EQ(scores[2].missed_percent, 0);
}

TEST_P(Settings, AnnouncedWorkCostsNoVblank) {
  for (const bool announced : {true, false}) {
    Rig game = rig(k60Hz);
    game.run(600);
    if (announced) tactus_expect_extra_work(game.pacer(), TACTUS_STAGE_GPU, 9 * kMillisecond);
    game.step(4, 15);
    EXPECT_LT(game.run(20).wait_ms, 1.5);
    EXPECT_EQ(game.score_last(30).missed_percent == 0, announced);
  }
}

TEST_P(Settings, ContentLocksToANearbyRefresh) {
  for (const auto& [hertz, vblanks] : {std::pair{59.95, 1}, {119.88, 2}}) {
    Rig game = emulator({"", TACTUS_DISPLAY_FIXED, hertz});
    settled(game);
    EXPECT_EQ(vblanks_per_frame(game, 3000)[vblanks], 3000U) << hertz;
    const tactus_frame frame = next_frame(game);
    EXPECT_NEAR(frame.speed_ratio, hertz / vblanks / kGuestHertz, 1e-6);
    EXPECT_NEAR(frame.delta_ns, period_of(kGuestHertz), 1);
  }
}

TEST_P(Settings, ContentKeepsItsOwnRateElsewhere) {
  for (const Case& on : {k144Hz, kVariable, kImmediate}) {
    Rig game = emulator(on);
    const Score score = settled(game);
    EXPECT_NEAR(score.fps, kGuestHertz, 0.01) << on.name;
    EXPECT_LT(std::abs(score.drift_ms), 7) << on.name;
    if (on.kind == TACTUS_DISPLAY_FIXED) {
      auto cadence = vblanks_per_frame(game, 3000);
      EXPECT_EQ(cadence[2] + cadence[3], 3000U);
    }
    EXPECT_EQ(game.status().limit, TACTUS_LIMIT_CONTENT) << on.name;
    EXPECT_EQ(next_frame(game).speed_ratio, 1) << on.name;
  }
}

TEST_P(Settings, TheStatusSaysWhatItIsDoingAndWhy) {
  const std::array expected{TACTUS_LIMIT_DISPLAY, TACTUS_LIMIT_DISPLAY, TACTUS_LIMIT_DISPLAY,
                            TACTUS_LIMIT_GPU};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Case& on = bench::kCases[i];
    SCOPED_TRACE(on.name);
    Rig game = rig(on);
    EXPECT_EQ(game.status().state, TACTUS_STATE_NO_REPORTS);
    game.run(500);
    const tactus_status status = game.status();
    EXPECT_EQ(status.state, TACTUS_STATE_DISPLAY);
    EXPECT_EQ(status.display_kind, on.kind);
    EXPECT_EQ(status.locked, on.kind == TACTUS_DISPLAY_FIXED);
    EXPECT_EQ(status.limit, expected[i]);
    EXPECT_NEAR(to_ms(status.work_ns), on.cpu_ms + on.gpu_ms, 0.5);
    EXPECT_NEAR(status.refresh_period_ns, period_of(on.hertz), 20'000);

    game.cpu_ms = 40;
    game.run(20);
    EXPECT_EQ(game.status().limit, TACTUS_LIMIT_GAME);
  }
}

TEST_P(Settings, AWrongOrMissingHintIsCorrected) {
  for (const Case& on : {k60Hz, k144Hz, kVariable}) {
    for (const Ns hint : {Ns{0}, kSecond / 30, kSecond / 120, kSecond / 240}) {
      SCOPED_TRACE(testing::Message() << on.name << ", hint " << hint);
      Rig game = rig_with(with_work(on, 3, 4.5),
                          [=](auto& settings) { settings.display.refresh_period_ns = hint; });
      const Score score = settled(game);
      EXPECT_GT(score.fps, 0.99 * on.hertz);
      EXPECT_LT(score.wait_ms, 1.5);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Settings, Paced::variants(), Paced::name);

TEST(AutomaticDisplayKind, FollowsAChangeBetweenAnyTwoKinds) {
  for (const Case& from : {k144Hz, kVariable, kImmediate}) {
    for (const Case& to : {k144Hz, kVariable, kImmediate}) {
      SCOPED_TRACE(testing::Message() << from.name << " to " << to.name);
      Rig game(with_work(from, 3, 4.5), tactus_pacer_default_config());
      game.noise = 0.08;
      game.run(1000);
      game.set_display(to.display());
      for (int late_frame = 0; late_frame < 5; ++late_frame) {  // Only those tell.
        game.run(100);
        game.step(6, 4.5);
      }
      game.run(500);
      EXPECT_EQ(game.status().display_kind, to.kind);
      const Score score = game.run(1000);
      EXPECT_LT(score.wait_ms, 2.5);
      EXPECT_GT(score.fps, 0.97 * (to.kind == TACTUS_DISPLAY_IMMEDIATE ? 1000 / 4.5 : to.hertz));
    }
  }
}

}  // namespace
}  // namespace tactus::test
