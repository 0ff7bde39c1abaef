#include "library/core/plan/safety_net.hpp"

#include <gtest/gtest.h>

namespace tactus::core {
namespace {

/// A game whose GPU takes 10 ms, under a planner that may hold each frame for too long.
class Net : public testing::Test {
 protected:
  /// The planner wants a hold of `useful_ms`, which removes a queue, and `excess_ms` more, which
  /// idles the GPU. Returns the share of the frame rate that was kept.
  double run(int frames, double useful_ms, double excess_ms) {
    double elapsed_ms = 0;
    for (int frame = 0; frame < frames; ++frame) {
      const bool aside = net.reason_to_stand_aside() != TACTUS_REASON_UNKNOWN;
      const double held_ms =
          aside ? 0 : std::max(0.0, useful_ms + excess_ms - to_ms(net.given_back()));
      const double interval_ms = std::max(pace_ms, 10 + std::max(0.0, held_ms - useful_ms));
      const Ns busy = from_ms(hides_idle_time ? interval_ms : 10);
      net.observe({.interval = from_ms(interval_ms),
                   .latency = from_ms(30 - held_ms),
                   .held = from_ms(held_ms),
                   .busy_time = {from_ms(3), 0, 0, busy},
                   .shortest_interval = from_ms(display_ms),
                   .certain_busy_time = from_ms(hides_idle_time ? 3 : 10)});
      elapsed_ms += interval_ms;
    }
    return pace_ms * frames / elapsed_ms;
  }

  SafetyNet net;
  double pace_ms = 10;  ///< Of the unpaced game.
  double display_ms = 0;
  bool hides_idle_time = false;
};

TEST_F(Net, LeavesHarmlessPacingAlone) {
  run(10'000, 7, 0.2);
  EXPECT_EQ(net.state(), SafetyNet::State::kPacing);
  EXPECT_EQ(net.given_back(), 0);
}

TEST_F(Net, DoesNotCountTimeThatTheDisplayNeeded) {
  pace_ms = display_ms = 16;
  EXPECT_EQ(run(10'000, 7, 6), 1);
  EXPECT_EQ(net.given_back(), 0);
}

TEST_F(Net, DoesNotCountTimeWhileNothingIsHeld) {
  pace_ms = 25;
  run(10'000, 0, 0);
  EXPECT_EQ(net.state(), SafetyNet::State::kPacing);
}

TEST_F(Net, GivesBackOnlyAsMuchAsItMust) {
  EXPECT_GT(run(2000, 7, 3), 0.955);
  EXPECT_EQ(net.state(), SafetyNet::State::kGivingBack);
  EXPECT_NEAR(to_ms(net.given_back()), 2.65, 0.05);
}

TEST_F(Net, BoundsTheLossHoweverWrongThePlannerIs) {
  for (const double excess_ms : {0.5, 10.0, 50.0, 240.0}) {
    net = {};
    EXPECT_GT(run(5000, 7, excess_ms), 0.955) << excess_ms;
  }
}

TEST_F(Net, StandsAsideEverLongerWhereWaitingGainsNothing) {
  run(20'000, 0, 2);
  EXPECT_GT(run(20'000, 0, 2), 0.995);
}

TEST_F(Net, PacesAgainOnceTheHarmIsOver) {
  run(100, 0, 50);
  ASSERT_EQ(net.reason_to_stand_aside(), TACTUS_REASON_COSTS_FRAME_RATE);
  run(300, 7, 0);
  EXPECT_EQ(net.reason_to_stand_aside(), TACTUS_REASON_UNKNOWN);
}

TEST_F(Net, FindsByTrialWhatTheReportsHide) {
  hides_idle_time = true;
  run(200, 7, 4);
  EXPECT_EQ(net.reason_to_stand_aside(), TACTUS_REASON_COSTS_FRAME_RATE);
  EXPECT_GT(run(20'000, 7, 4), 0.99);
  run(16'000, 7, 0);
  EXPECT_EQ(net.reason_to_stand_aside(), TACTUS_REASON_UNKNOWN);
}

TEST(Trial, DoesNotTakeAChangeOfSceneForHarm) {
  for (int change = 0; change < 140; ++change) {
    for (const bool lighter : {true, false}) {
      Trial trial;
      for (int frame = 0; frame < 200; ++frame) {
        const Ns interval = (frame < change) == lighter ? 20 * kMillisecond : 10 * kMillisecond;
        trial.observe(interval, trial.allows_pacing() ? interval : 3 * interval, true);
      }
      EXPECT_EQ(trial.verdict(), Trial::Verdict::kHelps) << change;
    }
  }
}

TEST(Trial, IsRepeatedAtOnceInAHeavierSceneThanPacingPassedIn) {
  Trial trial;
  for (int frame = 0; frame < 200; ++frame) {
    trial.observe(10 * kMillisecond, from_ms(trial.allows_pacing() ? 12 : 30), true);
  }
  EXPECT_EQ(trial.verdict(), Trial::Verdict::kHelps);
  for (int frame = 0; frame < 160; ++frame) {
    trial.observe(from_ms(trial.allows_pacing() ? 18 : 13), 30 * kMillisecond, true);
  }
  EXPECT_EQ(trial.verdict(), Trial::Verdict::kCostsFrameRate);
}

TEST(Trial, StopsPacingThatRaisesLatency) {
  Trial trial;
  for (int frame = 0; frame < 200; ++frame) {
    trial.observe(10 * kMillisecond, from_ms(trial.allows_pacing() ? 7 : 6), true);
  }
  EXPECT_EQ(trial.verdict(), Trial::Verdict::kRaisesLatency);
}

TEST(Trial, IsRareWhilePacingHelpsAndAbsentWithoutDoubt) {
  for (const bool doubt : {true, false}) {
    Trial trial;
    int unpaced_frames = 0;
    for (int frame = 0; frame < 36'000; ++frame) {
      unpaced_frames += trial.allows_pacing() ? 0 : 1;
      trial.observe(10 * kMillisecond, from_ms(trial.allows_pacing() ? 12 : 30), doubt);
    }
    EXPECT_EQ(unpaced_frames > 0, doubt);
    EXPECT_LT(unpaced_frames, 360);
  }
}

}  // namespace
}  // namespace tactus::core
