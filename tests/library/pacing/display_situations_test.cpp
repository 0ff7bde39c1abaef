#include <malloc.h>

#include "library/pacing/rig.hpp"

namespace tactus::test {
namespace {

class DisplaySituation : public Paced {};

bool is_flip(const Report& report) {
  return report.kind == Report::kDisplayed;
}

TEST_P(DisplaySituation, RefreshChangesUnannounced) {
  for (const auto& [from, to] : {std::pair{143.91, 59.95}, {59.95, 143.91}, {119.9, 59.95}}) {
    SCOPED_TRACE(testing::Message() << from << " to " << to);
    Rig game = rig({"", TACTUS_DISPLAY_FIXED, from, 3, 4.5});
    game.run(500 + 7 * seed());
    game.set_refresh(to);
    game.run(30);
    EXPECT_GT(game.run(170).fps, 0.99 * to);
    const Score after = game.run(300);
    EXPECT_LT(after.wait_ms, 3);
    EXPECT_GT(after.fps, 0.99 * to);
    EXPECT_NEAR(game.status().refresh_period_ns, period_of(to), 100);
  }
}

TEST_P(DisplaySituation, RefreshDoublesUnannounced) {
  for (const double gpu_ms : {2.0, 6.0, 7.5}) {
    Rig game = rig(with_work(k60Hz, 4, gpu_ms));
    game.run(420 + 37 * seed());
    game.set_refresh(119.9);
    game.run(300);
    EXPECT_GT(game.run(300).fps, 0.99 * 119.9) << gpu_ms;
  }
}

TEST_P(DisplaySituation, RefreshDoublesBehindACompositor) {
  Rig game = rig(with_work(k60Hz, 2, 3));
  game.set_latch(1000 / k60Hz.hertz);
  game.run(600);
  game.set_refresh(119.9);
  game.set_latch(1000 / 119.9);
  game.run(300);
  EXPECT_GT(game.run(1000).fps, 0.99 * 119.9);
  EXPECT_LT(std::abs(game.score_last(1400).drift_ms), 50);
}

// Its misses are too far apart to look like anything but hiccups.
TEST_P(DisplaySituation, ALatchShorterThanTheNoiseIsLearned) {
  Rig game = rig(with_work(k60Hz, 3.3, 10));
  game.set_latch(0.4);
  game.run(300);
  const Score score = game.run(40'000);
  EXPECT_LT(score.missed_percent, 0.08);
  EXPECT_LT(score.wait_ms, 1.8);
}

TEST_P(DisplaySituation, ACeilingIsFoundWithNoHintAndAShortQueue) {
  const Case on = with_work(kVariable, 2, 9);
  tactus_pacer_config settings = on.config();
  settings.display.refresh_period_ns = 0;
  Rig game(on, settings, seed(), {.kind = sim::EngineKind::kTwoStage, .frames_in_flight = 2});
  for (; game.gpu_ms > 5; game.gpu_ms -= 0.02) game.run(2);
  EXPECT_LT(settled(game).wait_ms, 1);
}

TEST_P(DisplaySituation, DisplayReportsStopAndResume) {
  for (const Case& on : bench::kCases) {
    SCOPED_TRACE(on.name);
    Rig game = rig(on);
    game.run(300);
    const Score before = game.run(300);
    game.filter = [](Ns&, Report& report) { return !is_flip(report); };
    const auto frames = static_cast<std::size_t>(10 * before.fps);
    EXPECT_GT(game.run(frames).fps, 0.995 * before.fps);
    const auto covered = game.last(frames);
    for (std::size_t i = 1; i < frames; ++i) {
      ASSERT_LT(covered[i].start - covered[i - 1].start, 1.5 * period_of(before.fps));
    }
    game.filter = nullptr;
    game.run(200);
    EXPECT_LT(game.run(300).wait_ms, 3);
  }
}

TEST_P(DisplaySituation, DisplayReportsArriveTwoFramesLate) {
  for (const Case& on : {k60Hz, k144Hz}) {
    Rig game = rig(on);
    game.filter = [&](Ns& arrival, Report& report) {
      if (is_flip(report)) arrival += to_ns(2 * period_of(on.hertz));
      return true;
    };
    const Score score = settled(game);
    EXPECT_LT(score.wait_ms, 2.5) << on.name;
    EXPECT_LT(score.missed_percent, 0.3) << on.name;
  }
}

TEST_P(DisplaySituation, DisplayTimestampsAreLate) {
  for (const Case& on : {k60Hz, k144Hz}) {
    Rig game = rig(on);
    game.filter = [&](Ns& arrival, Report& report) {
      const Ns late = is_flip(report) ? from_ms(game.uniform(0, 3)) : 0;
      arrival += late;
      report.end += late;
      return true;
    };
    const Score score = settled(game);
    EXPECT_LT(score.wait_ms, 3.5) << on.name;
    EXPECT_LT(score.missed_percent, 0.5) << on.name;
  }
}

TEST_P(DisplaySituation, AnEarlyLatchIsLearned) {
  for (const Case& on : {k60Hz, k144Hz}) {
    for (const double latch_ms : {1.0, 3.0, 5.0, 9.0}) {
      SCOPED_TRACE(testing::Message() << on.name << ", latch " << latch_ms);
      Rig game = rig(on);
      game.set_latch(latch_ms);
      game.run(120);
      const Score score = game.run(2000);
      EXPECT_LT(score.wait_ms, 2.5);
      EXPECT_LT(score.missed_percent, 0.5);
    }
  }
}

TEST_P(DisplaySituation, ACompositorCutsInAndLeaves) {
  for (const Case& on : {k60Hz, k144Hz}) {
    SCOPED_TRACE(on.name);
    Rig game = rig(on);
    game.run(500);
    for (const double latch_ms : {1000 / on.hertz, 0.0}) {
      game.set_latch(latch_ms);
      game.run(300);
      const Score score = game.run(1000 + 70 * seed());
      EXPECT_LT(score.wait_ms, 2.5) << latch_ms;
      EXPECT_LT(score.missed_percent, 0.6) << latch_ms;
      EXPECT_LT(game.score_last(1000 + 70 * seed()).animation_error_ms, 0.25) << latch_ms;
    }
  }
}

TEST_P(DisplaySituation, ACompositorLeavesAfterMinutes) {
  for (const int refreshes : {1, 2}) {
    Rig game = rig(k60Hz);
    game.run(500);
    game.set_latch(refreshes * 1000 / k60Hz.hertz);
    game.run(300);
    const Score during = game.run(18'000 + 170 * seed());
    EXPECT_LT(during.missed_percent, 0.4) << refreshes;
    game.set_latch(0);
    game.run(600);
    EXPECT_LT(game.run(300).wait_ms, 2.5) << refreshes;
  }
}

TEST_P(DisplaySituation, AVariableDisplaysCeilingChangesUnannounced) {
  for (const auto& [from, to] : {std::pair{143.91, 59.95}, {59.95, 143.91}}) {
    Rig game = rig({"", TACTUS_DISPLAY_VARIABLE, from, 3, 4.5});
    game.run(500);
    game.set_refresh(to);
    game.run(300);
    const Score after = game.run(300);
    EXPECT_GT(after.fps, 0.985 * to) << to;
    EXPECT_LT(after.wait_ms, 3) << to;
  }
}

TEST_P(DisplaySituation, ACompositorThatStaysIsRarelyTested) {
  Rig game = rig(k60Hz);
  game.set_latch(1000 / k60Hz.hertz);
  game.run(1200);
  const Score score = game.run(20000);
  EXPECT_LT(score.wait_ms, 2.5);
  EXPECT_LT(score.missed_percent, 0.05);
}

// As headless Mutter does: a late frame is shown at once, and later vblanks follow on from it.
TEST_P(DisplaySituation, ACompositorsClockWaitsForLateFrames) {
  const Case soft{"", TACTUS_DISPLAY_VARIABLE, 59.95, 1, 2};
  Rig game(soft, config(k60Hz), seed());
  tactus_report_refresh(game.pacer(), to_ns(period_of(soft.hertz)));
  game.set_latch(2.3);
  game.noise = 0.1;
  game.filter = [&](Ns& arrival, Report& report) {
    const Ns late = is_flip(report) ? from_ms(game.uniform(0, 1)) : 0;
    arrival += late;
    report.end += late;
    return true;
  };
  for (int frame = 0; frame < 2000; ++frame) game.step(game.uniform(0, 1) < 0.02 ? 4 : 1, 2);
  EXPECT_GT(game.score_last(1900).fps, 0.997 * soft.hertz);
  EXPECT_LT(game.score_last(1900).wait_ms, 6);
}

TEST_P(DisplaySituation, LatenessThatCostsNoWholeRefreshIsPricedAsSuch) {
  const auto score_on = [](bool waits_for_late_frames) {
    Case on = bench::kHeadlessMutter;
    on.waits_for_late_frames = waits_for_late_frames;
    Rig game(on, config(k60Hz), seed());
    for (int frame = 0; frame < 3000; ++frame) game.step(game.uniform(0, 1) < 0.02 ? 7 : 4, 2);
    return game.score_last(1500);
  };
  EXPECT_GT(score_on(false).wait_ms, 2);
  EXPECT_LT(score_on(true).wait_ms, 1);
  EXPECT_GT(score_on(true).fps, 0.998 * k60Hz.hertz);
}

// As headless Weston does: it takes 16 ms to show a frame, and a late one starts its cycle again.
TEST_P(DisplaySituation, ACompositorRestartsItsCycleForLateFrames) {
  constexpr Ns kCycle = 25'600'000;
  constexpr Ns kLatch = 16 * kMillisecond;
  sim::PacerThrottle pacer(config(k60Hz));
  tactus_report_refresh(pacer.pacer(), kSecond / 60);
  sim::Driver driver(pacer);
  std::vector<Ns> flips{0, 0, 0};
  Ns now = 0;
  Ns latency = 0;
  for (int frame = 0; frame < 1100; ++frame) {
    const tactus_frame begun = driver.wait_frame(std::max(now, flips.end()[-3]));
    now = begun.start_ns + kMillisecond;
    flips.push_back((now + kLatch <= flips.back() + kCycle ? flips.back() : now) + kCycle);
    driver.post(now, {Report::kStage, begun.id, now, begun.start_ns, TACTUS_STAGE_GAME});
    driver.post(flips.back(), {Report::kDisplayed, begun.id, flips.back()});
    if (frame >= 100) latency += flips.back() - begun.start_ns;
  }
  EXPECT_LT(flips.back() - flips.end()[-1001], 1005 * kCycle);
  EXPECT_LT(latency / 1000, kCycle);
}

TEST_P(DisplaySituation, AThousandHertz) {
  Rig game = rig({"", TACTUS_DISPLAY_FIXED, 999.5, 0.4, 0.5});
  const Score score = settled(game);
  EXPECT_LT(score.wait_ms, 0.3);
  EXPECT_LT(score.missed_percent, 0.3);
}

TEST_P(DisplaySituation, AnHourAtARateThatIsReportedWrongly) {
  Rig game = rig({"", TACTUS_DISPLAY_FIXED, 59.94, 4, 6});
  game.run(120);
  const Score score = game.run(215'784);
  EXPECT_LT(std::abs(score.drift_ms), 1000 / 59.94);
  EXPECT_LT(score.animation_error_ms, 0.02);
  EXPECT_LT(score.wait_ms, 1.5);
  EXPECT_LT(score.missed_percent, 0.05);
}

TEST_P(DisplaySituation, LoadCrossesAVariableDisplaysCeiling) {
  Rig game = rig(kVariable);
  for (int round = 0; round < 4; ++round) {
    game.gpu_ms = 10;
    const Score heavy = game.run(300);
    game.gpu_ms = 4;
    const Score light = game.run(300);
    EXPECT_LT(heavy.wait_ms, 1);
    EXPECT_GT(heavy.fps, 0.97 * 100);
    EXPECT_LT(light.wait_ms, 1);
    EXPECT_GT(light.fps, 0.98 * kVariable.hertz);
  }
}

TEST(Startup, LeavesNoTimeOwing) {
  Rig game(k60Hz, k60Hz.config());
  EXPECT_LT(game.run(100).animation_error_ms, 0.02);
}

TEST(LostGrid, DeltaTimeStaysEvenWhileTheQueueRefills) {
  Rig game(with_work(k60Hz, 1, 2), k60Hz.config());
  game.run(300);
  tactus_report_refresh(game.pacer(), kSecond / 61 - kMillisecond / 2);  // Wrong, so it unlocks.
  game.run(20);
  for (const Frame& frame : game.last(20)) EXPECT_GT(frame.delta, 14 * kMillisecond);
}

std::size_t heap_in_use() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

TEST(LongRun, ADayShowsNoDriftOrGrowth) {
  constexpr std::size_t kHour = 215'784;
  Rig game({"", TACTUS_DISPLAY_FIXED, 59.94, 4, 6}, tactus_pacer_default_config());
  game.run(300);
  double drift_ms = 0;
  std::size_t heap_after_two_hours = 0;
  for (int hour = 0; hour < 24; ++hour) {
    game.run(kHour);
    const Score score = game.score_last(kHour + 1);
    drift_ms += score.drift_ms;
    EXPECT_LT(std::abs(drift_ms), 17) << hour;
    EXPECT_LT(score.wait_ms, 1.5) << hour;
    EXPECT_LT(score.missed_percent, 0.05) << hour;
    game.forget_frames();
    if (hour == 1) heap_after_two_hours = heap_in_use();
  }
  EXPECT_LE(heap_in_use(), heap_after_two_hours + 4096);
  EXPECT_NEAR(game.status().refresh_period_ns, period_of(59.94), 0.1);
}

INSTANTIATE_TEST_SUITE_P(, DisplaySituation, Paced::variants(), Paced::name);

}  // namespace
}  // namespace tactus::test
