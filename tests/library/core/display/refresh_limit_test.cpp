#include "library/core/display/refresh_limit.hpp"

#include <gtest/gtest.h>

namespace tactus::core {
namespace {

class Limit : public testing::Test {
 protected:
  using State = RefreshLimit::State;

  /// Frames wait `queued_ms` longer than they need. Returns the limit in ms.
  double flips(int count, double interval_ms, double queued_ms, double held_ms = 0) {
    const Ns wait = kLatch + from_ms(queued_ms);
    for (int i = 0; i < count; ++i) {
      limit.observe({.interval = from_ms(interval_ms),
                     .wait = wait,
                     .first_frame_wait = wait,
                     .held = from_ms(held_ms),
                     .held_for_a_rate = held_ms > 0,
                     .work = from_ms(work_ms)},
                    kLatch, true);
    }
    return limit.period() / 1e6;
  }

  static constexpr Ns kLatch = 2 * kMillisecond;
  RefreshLimit limit;
  double work_ms = 5;
};

TEST_F(Limit, IsMeasuredFromAQueue) {
  EXPECT_EQ(flips(7, 10, 15), 0);
  EXPECT_EQ(flips(1, 10, 15), 10);
  EXPECT_EQ(limit.state(), State::kMeasured);
}

TEST_F(Limit, IsMeasuredBehindAQueueThoughTimestampsAreUneven) {
  for (int i = 0; i < 50; ++i) {
    flips(1, 9, 12);
    flips(1, 5, 10);
  }
  EXPECT_EQ(limit.state(), State::kMeasured);
  EXPECT_NEAR(limit.measured_period(), 7e6, 0.07e6);
}

TEST_F(Limit, IsNotLengthenedByFramesThatWereShownAtOnce) {
  limit.set_stated(10e6);
  for (int i = 0; i < 50; ++i) {
    flips(1, 10, 6);
    flips(1, 11, 0);
  }
  EXPECT_EQ(limit.period(), 10e6);
}

TEST_F(Limit, IsNeverLearnedFromOurOwnWaiting) {
  EXPECT_EQ(flips(1000, 40, 30, 20), 0);
  limit.set_stated(10e6);
  EXPECT_EQ(flips(1000, 40, 30, 20), 10);
}

TEST_F(Limit, IsNeverLearnedFromHeavyFramesThatSkipVblanks) {
  EXPECT_EQ(flips(1000, 40, 9.9), 0);
  EXPECT_EQ(flips(1000, 20, 9.9), 0);
}

TEST_F(Limit, ThatWasStatedIsConfirmedByAShortQueueAndBoundsIt) {
  limit.set_stated(10e6);
  EXPECT_EQ(flips(8, 10.1, 2), 10);
  EXPECT_EQ(limit.state(), State::kConfirmed);
}

TEST_F(Limit, ThatWasStatedYieldsOnlyToAFullQueue) {
  limit.set_stated(16.7e6);
  EXPECT_EQ(flips(100, 25, 5), 16.7);
  EXPECT_EQ(flips(16, 25, 30), 25);
}

TEST_F(Limit, IsDroppedWhenFlipsComeFasterEvenIfWeHeldThem) {
  limit.set_stated(16.7e6);
  EXPECT_EQ(flips(2, 7, 0, 3), 0);
  EXPECT_EQ(limit.state(), State::kUnknown);
}

TEST_F(Limit, ThatOnlyWeMeasuredIsDroppedWhenFramesGetLighter) {
  work_ms = 30;
  flips(50, 20, 25);
  EXPECT_EQ(flips(100, 20, 1, 5), 20);
  work_ms = 5;
  EXPECT_EQ(flips(5, 20, 1, 15), 0);
}

}  // namespace
}  // namespace tactus::core
