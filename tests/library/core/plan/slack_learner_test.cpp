#include "library/core/plan/slack_learner.hpp"

#include <gtest/gtest.h>

#include <random>

namespace tactus::core {
namespace {

class Slack : public testing::Test {
 protected:
  static constexpr double kMissCost = 500e6;

  /// Errors spread evenly over plus and minus `range_ms`, with a spike every so many frames.
  void errors(int count, double range_ms, int spike_every = 0, double spike_ms = 0) {
    for (int frame = 1; frame <= count; ++frame) {
      const double noise = range_ms * (static_cast<double>(random() % 2001) / 1000 - 1);
      const bool spike = spike_every > 0 && frame % spike_every == spike_every / 2;
      learner.observe(1e6 * (spike ? spike_ms : noise), work_ms * 1e6);
    }
  }
  double cheapest_ms(double miss_cost = kMissCost) {
    return learner.cheapest_slack(miss_cost) / 1e6;
  }

  SlackLearner learner;
  std::mt19937 random{1};
  double work_ms = 10;
};

TEST_F(Slack, CoversBoundedErrorsAndLittleMore) {
  errors(5000, 1);
  EXPECT_GT(cheapest_ms(), 0.95);
  EXPECT_LT(cheapest_ms(), 1.7);
}

TEST_F(Slack, GivesTheQuantileThatIsAskedFor) {
  errors(5000, 1);
  EXPECT_NEAR(learner.slack_exceeded_with(0.5) / 1e6, 0, 0.1);
  EXPECT_NEAR(learner.slack_exceeded_with(0.25) / 1e6, 0.5, 0.15);
}

// A 5 ms spike on one frame in 20 costs 25 ms a frame if it misses; on one in 1,000, half of one.
TEST_F(Slack, CoversSpikesOnlyIfThatCostsLessThanMissingThem) {
  errors(5000, 0.5, 20, 5);
  EXPECT_GT(cheapest_ms(), 4.5);
  EXPECT_LT(cheapest_ms(kMissCost / 20), 1.5);
  learner = {};
  errors(5000, 0.5, 1000, 5);
  EXPECT_LT(cheapest_ms(), 1.5);
}

TEST_F(Slack, WidensWithinAFewFramesOfABusyScene) {
  errors(3000, 0.2);
  const double calm = cheapest_ms();
  errors(15, 2);
  EXPECT_GT(cheapest_ms(), 2 * calm);
}

TEST_F(Slack, ForgetsALoadingScreen) {
  errors(1000, 0.3);
  work_ms = 150;
  errors(30, 60);
  work_ms = 10;
  errors(100, 0.3);
  EXPECT_LT(learner.slack_exceeded_with(0.25) / 1e6, 0.5);
}

}  // namespace
}  // namespace tactus::core
