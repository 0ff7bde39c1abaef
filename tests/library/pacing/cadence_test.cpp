// Even cadence, swap intervals and generated frames. The pacer is told the refresh rate, but not
// the kind of display.

#include "rig.hpp"

namespace tactus::test {
namespace {

constexpr auto kFixed = TACTUS_DISPLAY_FIXED;
constexpr auto kVariableKind = TACTUS_DISPLAY_VARIABLE;
constexpr std::size_t kScored = 3000;

struct Game {
  Case on;
  double noise = 0.15;
  std::function<void(tactus_pacer_config&)> change = [](tactus_pacer_config&) {};
  bool swap_chain_keeps_interval = false;
  bool holds_presents = true;
};

struct Cadence {
  Score score;
  double even_share = 0;  ///< Of the intervals between images, within 0.5 ms of the one expected.
  double mean_error = 0;  ///< As a share of their mean.
};

class EvenCadence : public testing::TestWithParam<unsigned> {
 protected:
  static Rig rig_for(const Game& game) {
    tactus_pacer_config config = game.on.config();
    config.display.kind = TACTUS_DISPLAY_AUTO;
    game.change(config);
    return {game.on,
            config,
            GetParam(),
            {.kind = sim::EngineKind::kTwoStage,
             .generated_frames = static_cast<int>(config.generated_frames),
             .swap_interval = static_cast<int>(config.swap_interval),
             .swap_chain_keeps_interval = game.swap_chain_keeps_interval,
             .holds_presents = game.holds_presents}};
  }

  static Cadence play(const Game& game, double images_a_second) {
    Rig rig = rig_for(game);
    rig.noise = game.noise;
    rig.run(600);
    const std::size_t each = rig.generated_flips().size() / 600;
    Cadence cadence{rig.run(kScored)};
    const auto generated = std::span(rig.generated_flips()).last(each * kScored);
    std::vector<Ns> flips(generated.begin(), generated.end());
    for (const Frame& frame : rig.last(kScored)) flips.push_back(frame.displayed);
    std::ranges::sort(flips);
    const auto count = static_cast<double>(flips.size() - 1);
    const double mean_ms = to_ms(flips.back() - flips.front()) / count;
    for (std::size_t i = 1; i < flips.size(); ++i) {
      const double ms = to_ms(flips[i] - flips[i - 1]);
      cadence.even_share += std::abs(ms - 1000 / images_a_second) <= 0.5 ? 1 / count : 0;
      cadence.mean_error += std::abs(ms / mean_ms - 1) / count;
    }
    return cadence;
  }

  static void expect_even(const Game& game, double rate, double share, double longest_wait_ms) {
    const Cadence cadence = play(game, rate);
    EXPECT_GE(cadence.even_share, share);
    EXPECT_LE(cadence.score.wait_ms, longest_wait_ms);
  }

  static auto cap(double fps) {
    return [=](tactus_pacer_config& config) { config.max_fps = fps; };
  }
  static auto generating(std::uint32_t images) {
    return [=](tactus_pacer_config& config) { config.generated_frames = images; };
  }
  static auto swapping(double resilience = 0.5) {
    return [=](tactus_pacer_config& config) {
      config.swap_interval = 2;
      config.resilience = resilience;
    };
  }
};

INSTANTIATE_TEST_SUITE_P(Seeds, EvenCadence, testing::Range(1U, 4U));

TEST_P(EvenCadence, ACapOf60On240Hz) {
  expect_even({{"", kFixed, 240, 3, 5}, 0.15, cap(60)}, 60, 0.99, 5);
}

TEST_P(EvenCadence, ContentAt60On120Hz) {
  const auto content = [](tactus_pacer_config& config) { config.content_fps = 60; };
  expect_even({{"", kFixed, 120, 6, 8}, 0.15, content}, 60, 0.99, 7);
}

TEST_P(EvenCadence, ACapOf40On120Hz) {
  expect_even({{"", kFixed, 120, 4, 20.5}, 0.08, cap(40)}, 40, 0.97, 10);
}

TEST_P(EvenCadence, ACapOf60OnAVariableDisplay) {
  expect_even({{"", kVariableKind, 144, 3, 5}, 0.15, cap(60)}, 60, 0.95, 4.5);
}

TEST_P(EvenCadence, ACapOf60WhereTheVblankWaitsForFrames) {
  expect_even({{"", kFixed, 120, 3, 5, true}, 0.15, cap(60)}, 60, 0.99, 5);
}

TEST_P(EvenCadence, ASwapIntervalOfTwoEnforcedOrNotAtAnyResilience) {
  for (const bool enforced : {false, true}) {
    SCOPED_TRACE(enforced);
    const Case on{"", kFixed, 60, 3, 5};
    expect_even({on, 0.15, swapping(), enforced}, 30, 0.99, 6);
    expect_even({on, 0.15, swapping(0), enforced}, 30, 0.99, 6);
    expect_even({on, 0.15, swapping(1), enforced}, 30, 0.99, 70);
  }
}

TEST_P(EvenCadence, ASwapIntervalKeepsItsRateWithLessHelp) {
  const auto untold = [](tactus_pacer_config& config) {
    config.swap_interval = 2;
    config.display.refresh_period_ns = 0;
  };
  const Case on{"", kFixed, 60, 3, 5};
  for (const bool enforced : {false, true}) {
    SCOPED_TRACE(enforced);
    EXPECT_NEAR(play({on, 0.15, swapping(1), enforced, false}, 30).score.fps, 30, 0.1);
    EXPECT_NEAR(play({on, 0.15, untold, enforced}, 30).score.fps, 30, 0.1);
    Rig blind = rig_for({on, 0.15, swapping(), enforced});
    blind.filter = [](Ns&, Report& report) { return report.kind != Report::kDisplayed; };
    EXPECT_NEAR(settled(blind).fps, 30, 0.1);
  }
}

TEST_P(EvenCadence, OneGeneratedImageOn120Hz) {
  expect_even({{"", kFixed, 120, 3, 7}, 0.05, generating(1)}, 120, 0.99, 3 + 1000.0 / 120);
}

TEST_P(EvenCadence, TwoGeneratedImagesAtAVariableDisplaysCeiling) {
  const Score score = play({{"", kVariableKind, 144, 3, 6}, 0.05, generating(2)}, 144).score;
  EXPECT_GE(score.fps, 47);
  EXPECT_LE(score.wait_ms, 3 + 2000.0 / 144);
}

TEST_P(EvenCadence, TwoGeneratedImagesBoundByTheGpu) {
  const Cadence cadence = play({{"", kVariableKind, 240, 4, 18}, 0.05, generating(2)}, 0);
  EXPECT_LE(cadence.mean_error, 0.1);
  EXPECT_GE(cadence.score.fps, 0.96 * 1000 / 18);
  EXPECT_LE(cadence.score.wait_ms, 3 + 2 * 18.0 / 3);
}

TEST_P(EvenCadence, ACapCountsRenderedFramesAndStatisticsCountBoth) {
  const auto both = [](tactus_pacer_config& config) {
    config.generated_frames = 1, config.max_fps = 30;
  };
  const Game game{{"", kFixed, 120, 3, 7}, 0.05, both};
  expect_even(game, 60, 0.99, 3 + 1000.0 / 60);
  Rig rig = rig_for(game);
  rig.run(300);
  const std::uint64_t missed = tactus_pacer_stats(rig.pacer()).missed_vblanks;
  rig.run(300);
  const tactus_stats stats = tactus_pacer_stats(rig.pacer());
  EXPECT_NEAR(stats.rendered_fps, 30, 0.3);
  EXPECT_NEAR(stats.displayed_fps, 60, 0.6);
  EXPECT_LE(stats.missed_vblanks - missed, 2U);
  EXPECT_EQ(stats.latest.vblanks_per_image, 2U);
}

TEST_P(EvenCadence, AnEvenRateDropsToAFractionAndComesBack) {
  const auto even = [](tactus_pacer_config& config) { config.even_rate = 1; };
  Rig rig = rig_for({{"", kFixed, 60, 4, 10}, 0.03, even});
  rig.run(200);
  EXPECT_GT(rig.run(200).fps, 59.5);
  rig.gpu_ms = 23;
  rig.run(40);
  EXPECT_NEAR(rig.run(200).fps, 30, 0.2);
  EXPECT_EQ(rig.status().limit, TACTUS_LIMIT_EVEN_RATE);
  rig.gpu_ms = 10;
  rig.run(45);
  EXPECT_GT(rig.run(200).fps, 59.5);

  Rig unasked = rig_for({{"", kFixed, 60, 4, 23}});
  EXPECT_GT(settled(unasked).fps, 42);
}

TEST_P(EvenCadence, AnEvenRateDoesNotStickWhenTheGpuClocksDown) {
  const auto even = [](tactus_pacer_config& config) { config.even_rate = 1; };
  Rig rig = rig_for({{"", kFixed, 60, 4, 25}, 0.03, even});
  rig.run(200);
  for (int frame = 0; frame < 700; ++frame) {
    rig.step(4, rig.status().limit == TACTUS_LIMIT_EVEN_RATE ? 18 : 12);
  }
  EXPECT_GT(rig.score_last(200).fps, 59.5);
}

TEST_P(EvenCadence, AGpuThatKeepsToItsTargetKeepsTheRateWithNoQueue) {
  Rig rig = rig_for({{"", kFixed, 60, 4, 25}});
  for (int frame = 0; frame < 2000; ++frame) {
    const Ns target = rig.status().gpu_target_ns;
    if (target > 0) rig.gpu_ms += 0.05 * (to_ms(target) - rig.gpu_ms);
    rig.step(4, rig.gpu_ms);
  }
  EXPECT_GT(rig.gpu_ms, 14);
  EXPECT_GT(rig.score_last(1500).fps, 59.7);
  EXPECT_LT(rig.score_last(1500).wait_ms, 3);
}

TEST(LateInput, IsWhereLatencyCountsFrom) {
  Pacer pacer;
  for (Ns start = 0; start < kSecond; start += 20 * kMillisecond) {
    const std::uint64_t id = pacer.begin_frame(start).id;
    pacer.report_input(id, start + 6 * kMillisecond);
    pacer.report_displayed(id, start + 10 * kMillisecond);
  }
  EXPECT_EQ(pacer.stats().latency.raw_ns, 4 * kMillisecond);
  EXPECT_EQ(pacer.stats().latest.input_ns - pacer.stats().latest.start_ns, 6 * kMillisecond);
}

}  // namespace
}  // namespace tactus::test
