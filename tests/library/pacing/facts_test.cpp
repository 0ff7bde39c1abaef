// What the pacer makes of the window system's facts.
#include <tactus/tactus.hpp>

#include "library/pacing/rig.hpp"

namespace tactus::test {
namespace {

/// Gives each flip to the pacer as a presentation, with the facts that the test sets.
class Facts : public testing::Test {
 protected:
  Facts() : game(k60Hz, tactus_pacer_default_config()) {
    game.report_flips_with([this](const Report& flip) {
      tactus_presentation presentation = facts;
      presentation.frame_id = flip.frame_id;
      presentation.display_ns = flip.end;
      if (counts) {
        presentation.vblank_count =
            1 + to_ns(static_cast<double>(flip.end) / game.display().period_ns);
      }
      return presentation;
    });
  }

  Rig game;
  tactus_presentation facts{};
  bool counts = false;
};

TEST_F(Facts, TheCounterGivesThePeriodThoughFramesTakeEveryFourthVblank) {
  counts = true;
  game.noise = 0;
  game.gpu_ms = 4000 / k60Hz.hertz;
  game.run(100);
  EXPECT_NEAR(game.status().refresh_period_ns, period_of(k60Hz.hertz), 1000);
}

TEST_F(Facts, ATornFlipMeansVsyncIsOffWhateverTheConfigSays) {
  const tactus_pacer_config config = k60Hz.config();
  tactus_pacer_configure(game.pacer(), &config);
  game.run(100);
  game.set_display(kImmediate.display());
  facts.sync = TACTUS_SYNC_TORN;
  game.run(5);
  EXPECT_EQ(game.status().display_kind, TACTUS_DISPLAY_IMMEDIATE);
  EXPECT_GT(game.run(50).fps, 0.97 * 1000 / game.gpu_ms);
}

TEST_F(Facts, AVariableDisplayIsKnownAtItsCeiling) {
  game.set_display({TACTUS_DISPLAY_VARIABLE, period_of(60)});
  facts = {.mode = TACTUS_PRESENT_MODE_FIFO,
           .refresh_kind = TACTUS_REFRESH_VARIABLE,
           .refresh_period_ns = kSecond / 60};
  game.run(5);
  EXPECT_EQ(game.status().display_kind, TACTUS_DISPLAY_VARIABLE);
  EXPECT_LT(settled(game).wait_ms, 0.6);
}

TEST_F(Facts, AnAdvertisedRateSparesTheProbeUntilItIsWithdrawn) {
  const auto probes_in = [this](int frames) {
    int probes = 0;
    for (int frame = 0; frame < frames; ++frame) {
      game.step(game.cpu_ms, game.gpu_ms);
      if (game.status().reason == TACTUS_REASON_REFRESH_PROBE) ++probes;
    }
    return probes;
  };
  facts.refresh_kind = TACTUS_REFRESH_ADVERTISED;
  facts.refresh_period_ns = to_ns(period_of(k60Hz.hertz));
  EXPECT_EQ(probes_in(1000), 0);
  facts = {.refresh_kind = TACTUS_REFRESH_WITHDRAWN};
  EXPECT_EQ(probes_in(1000), 4);
}

TEST_F(Facts, ACompositorThatLeavesIsSeenAtOnce) {
  facts.route = TACTUS_ROUTE_COPIED;
  game.set_latch(1000 / k60Hz.hertz);
  game.run(6000);
  facts.route = TACTUS_ROUTE_DIRECT;
  game.set_latch(0);
  game.run(70);
  EXPECT_LT(game.run(100).wait_ms, 2);
}

TEST_F(Facts, OutlastAChangeOfHintAndAClockThatIsSetBack) {
  Pacer pacer(k60Hz.config());
  pacer.report_refresh(10 * kMillisecond);
  pacer.configure(tactus_pacer_default_config());
  EXPECT_EQ(pacer.status().refresh_period_ns, 10 * kMillisecond);

  pacer.report_displayed(pacer.begin_frame(3600 * kSecond).id, 3600 * kSecond);
  pacer.report_presentation({.frame_id = pacer.begin_frame(0).id, .sync = TACTUS_SYNC_TORN});
  EXPECT_EQ(pacer.status().display_kind, TACTUS_DISPLAY_IMMEDIATE);
}

TEST_F(Facts, AreKeptWithTheirFrame) {
  facts = {.time_quality = TACTUS_TIME_HARDWARE,
           .mode = TACTUS_PRESENT_MODE_FIFO_RELAXED,
           .sync = TACTUS_SYNC_VBLANK};
  game.run(100);
  const tactus_frame_times latest = tactus_pacer_stats(game.pacer()).latest;
  EXPECT_EQ(latest.time_quality, facts.time_quality);
  EXPECT_EQ(latest.present_mode, facts.mode);
  EXPECT_EQ(latest.sync, facts.sync);
  EXPECT_EQ(latest.reason, TACTUS_REASON_VBLANK);
}

TEST_F(Facts, ThatAreOutOfRangeAreIgnoredAndCounted) {
  Pacer pacer;
  const std::uint64_t id = pacer.begin_frame(0).id;
  tactus_report_presentation(pacer.get(), nullptr);
  pacer.report_presentation({.frame_id = id, .image = 1});
  pacer.report_presentation({.frame_id = id, .mode = static_cast<tactus_present_mode>(9)});
  pacer.report_presentation(
      {.frame_id = id, .refresh_kind = TACTUS_REFRESH_FIXED, .refresh_period_ns = 5});
  EXPECT_EQ(pacer.status().ignored_reports, 3U);
  pacer.report_presentation({.frame_id = id});
  EXPECT_EQ(pacer.status().ignored_reports, 3U);
}

}  // namespace
}  // namespace tactus::test
