#include "library/core/display/latch_learner.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace tactus::core {
namespace {

/// Frames that are each ready half a millisecond before the learner's latch, on a 60 Hz display.
class Latch : public testing::Test {
 protected:
  using State = LatchLearner::State;
  static constexpr double kPeriod = 1e9 / 60;
  static constexpr double kSlack = 0.5e6;

  /// Returns how many missed.
  int run(int frames, double true_latch) {
    int misses = 0;
    for (int frame = 0; frame < frames; ++frame) {
      const double margin = learner.latch() + kSlack;
      const double periods_late = std::max(0.0, std::ceil((true_latch - margin) / kPeriod));
      if (periods_late > 0) {
        learner.miss(margin + (periods_late - 1) * kPeriod);
        ++misses;
      }
      learner.hit(margin + periods_late * kPeriod);
    }
    return misses;
  }

  LatchLearner learner{kPeriod};
};

TEST_F(Latch, StaysAtZeroWhileNothingMisses) {
  EXPECT_EQ(run(5000, 0), 0);
  EXPECT_EQ(learner.latch(), 0);
  EXPECT_EQ(learner.state(), State::kHolding);
}

TEST_F(Latch, RisesSettlesAndHolds) {
  run(3, 6e6);
  EXPECT_EQ(learner.state(), State::kRising);
  run(12, 6e6);
  EXPECT_EQ(learner.state(), State::kSettling);
  run(150, 6e6);
  EXPECT_EQ(learner.state(), State::kHolding);
  EXPECT_NEAR(learner.latch(), 6e6, kSlack);
}

TEST_F(Latch, OfAnyLengthCostsFewMisses) {
  for (const double latch : {1e6, 4e6, 12e6, kPeriod, 2 * kPeriod + 3e6}) {
    learner = LatchLearner(kPeriod);
    EXPECT_LE(run(190, latch), 8) << latch;
    EXPECT_NEAR(learner.latch(), latch, 1e6) << latch;
  }
}

TEST_F(Latch, IsNotRaisedByALoneStallOrALateFrame) {
  run(500, 0);
  learner.miss(9e6);
  run(500, 0);
  learner.miss(-2e6);
  EXPECT_EQ(learner.latch(), 0);
}

TEST_F(Latch, ThatStaysIsTestedEverMoreRarely) {
  run(190, kPeriod);
  EXPECT_EQ(run(5000, kPeriod), 3);
  EXPECT_EQ(run(20000, kPeriod), 1);
}

TEST_F(Latch, OfACompositorThatCutInIsDroppedSoonAfterAnyStay) {
  for (const int stay : {300, 3000, 18'000, 100'000}) {
    learner = LatchLearner(kPeriod);
    run(300, 0);
    EXPECT_LT(run(stay, 2 * kPeriod), 12 + stay / 200) << stay;
    run(stay < 3000 ? 300 : 560, 0);
    EXPECT_EQ(learner.latch(), 0) << stay;
  }
}

TEST_F(Latch, IsTestedAtOnceOnRequest) {
  run(6000, kPeriod);
  learner.test_now();
  EXPECT_EQ(run(60, 0), 0);
  EXPECT_EQ(learner.latch(), 0);
}

}  // namespace
}  // namespace tactus::core
