#include "adapters/dxgi/present_history.hpp"

#include <gtest/gtest.h>

namespace tactus::adapters::dxgi {
namespace {

constexpr Ns kPeriod = 16'680'567;

constexpr Ns vblank(Ns refresh) {
  return kSecond + refresh * kPeriod;
}

/// Counts start from the parameter, so that in one run they wrap.
class History : public testing::TestWithParam<std::uint32_t> {
 protected:
  /// Present n is of frame 100 + n.
  void present(std::uint32_t count, Ns called = 0) {
    history.expect(GetParam() + count, 100 + count, called);
  }

  News read(std::uint32_t count, std::uint32_t shown_at, std::uint32_t sync) {
    return history.read(
        {GetParam() + count, GetParam() + shown_at, GetParam() + sync, vblank(sync)});
  }

  PresentHistory history;
};

INSTANTIATE_TEST_SUITE_P(FirstCount, History, testing::Values(0U, 0xffff'fffeU));

TEST_P(History, AFrameIsReportedOnceAndLaterRefreshesAsVblanks) {
  present(1);
  const News news = read(1, 5, 5);
  EXPECT_EQ(news.frame_id, 101U);
  EXPECT_EQ(news.displayed, vblank(5));
  EXPECT_EQ(news.vblank, kUnknown);
  EXPECT_EQ(read(1, 5, 5).displayed, kUnknown);
  EXPECT_EQ(read(1, 5, 5).vblank, kUnknown);
  EXPECT_EQ(read(1, 5, 6).vblank, vblank(6));
}

TEST_P(History, DisplayTimesComeFromTheRefreshCounts) {
  for (const std::uint32_t count : {1, 2, 3}) present(count);
  read(1, 1, 1);
  const News behind = read(2, 2, 4);
  EXPECT_EQ(behind.displayed, vblank(2));
  EXPECT_EQ(behind.vblank, vblank(4));
  EXPECT_EQ(read(3, 5, 4).displayed, vblank(5));
}

TEST_P(History, AFrameWaitsUntilThePeriodIsKnown) {
  present(1);
  EXPECT_EQ(read(1, 1, 2).displayed, kUnknown);
  EXPECT_EQ(read(1, 1, 3).displayed, vblank(1));
}

TEST_P(History, FramesInAGapStayUnknown) {
  for (const std::uint32_t count : {1, 2, 3, 4}) present(count);
  EXPECT_EQ(read(1, 1, 1).frame_id, 101U);
  EXPECT_EQ(read(4, 4, 4).frame_id, 104U);
  EXPECT_EQ(read(4, 4, 5).frame_id, 0U);
}

TEST_P(History, APresentOfSomeoneElsesIsNoFrame) {
  present(1);
  EXPECT_EQ(read(2, 1, 1).frame_id, 0U);
  EXPECT_EQ(read(65, 2, 2).frame_id, 0U);
}

TEST_P(History, ARefreshFarFromAnyTimestampIsNotGuessed) {
  present(1);
  read(0, 0, 100);
  EXPECT_EQ(read(1, 10, 101).displayed, kUnknown);
  EXPECT_EQ(read(1, 200, 102).displayed, kUnknown);
}

TEST_P(History, NoPeriodIsTakenAcrossABreakInTheCounts) {
  present(1);
  read(0, 0, 1);
  history.forget_refreshes();
  EXPECT_EQ(read(1, 8, 9).displayed, kUnknown);
  EXPECT_EQ(read(1, 2, 3).displayed, kUnknown);
}

TEST_P(History, AFrameIsNeverDisplayedBeforeItsPresent) {
  present(1, vblank(5) + kMillisecond);
  EXPECT_EQ(read(1, 5, 5).displayed, kUnknown);
}

TEST_P(History, EmptyStatisticsSayNothing) {
  present(2);
  const News news = history.read({});
  EXPECT_EQ(news.displayed, kUnknown);
  EXPECT_EQ(news.vblank, kUnknown);
}

}  // namespace
}  // namespace tactus::adapters::dxgi
