#include "library/core/display/kind_learner.hpp"

#include <gtest/gtest.h>

namespace tactus::core {
namespace {

class Kind : public testing::Test {
 protected:
  using State = KindLearner::State;

  /// `vblanks` is 0 for a flip that is off any grid.
  State flips(int count, double wait_ms, std::int64_t vblanks) {
    for (int i = 0; i < count; ++i) {
      learner.observe({.interval = 10 * kMillisecond,
                       .wait = from_ms(wait_ms),
                       .gpu_reported = gpu_reported,
                       .noise = 300 * kMicrosecond,
                       .vblanks = vblanks,
                       .exactly_on_grid = vblanks > 0,
                       .first_frame_wait = from_ms(wait_ms)},
                      context);
    }
    return learner.state();
  }

  KindLearner learner;
  KindLearner::Context context{.shortest_wait = 2 * kMillisecond};
  bool gpu_reported = true;
};

TEST_F(Kind, AFrameShownAtOnceMeansThereIsNoGrid) {
  EXPECT_EQ(flips(1, 0.05, 0), State::kFollowsFrames);
}

TEST_F(Kind, ALatchOnlyDelaysThatConclusion) {
  EXPECT_EQ(flips(40, 2, 0), State::kUnknown);
  EXPECT_EQ(flips(10, 2, 0), State::kFollowsFrames);
}

TEST_F(Kind, SteadyWorkIsNoSignOfAGridUntilAFrameWaitsForIt) {
  flips(1, 2, 0);
  EXPECT_EQ(flips(30, 2, 1), State::kUnknown);
  EXPECT_EQ(flips(1, 3, 1), State::kFollowsGrid);
}

TEST_F(Kind, AFullQueueDoesNotMakeAVariableDisplayFixed) {
  flips(1, 0, 0);
  EXPECT_EQ(flips(5000, 15, 1), State::kFollowsFrames);
}

TEST_F(Kind, TakesTwoSignsInARowToChange) {
  flips(1, 0, 0);
  EXPECT_EQ(flips(1, 9, 2), State::kFollowsFrames);
  flips(1, 0, 0);
  EXPECT_EQ(flips(1, 9, 2), State::kFollowsFrames);
  EXPECT_EQ(flips(1, 9, 2), State::kFollowsGrid);
}

TEST_F(Kind, AMovedVblankMeansVariableUnlessTheRateIsAdvertised) {
  flips(1, 9, 1);
  context.vblank_moved = context.rate_is_advertised = true;
  EXPECT_EQ(flips(5, 2, 1), State::kFollowsGrid);
  context.rate_is_advertised = false;
  EXPECT_EQ(flips(2, 2, 1), State::kFollowsFrames);
}

TEST_F(Kind, WithoutGpuTimesOnlyLongRunsCount) {
  gpu_reported = false;
  EXPECT_EQ(flips(40, 0, 0), State::kUnknown);
  EXPECT_EQ(flips(10, 0, 0), State::kFollowsFrames);
  EXPECT_EQ(flips(100, 9, 2), State::kFollowsFrames);
  EXPECT_EQ(flips(30, 9, 2), State::kFollowsGrid);
}

}  // namespace
}  // namespace tactus::core
