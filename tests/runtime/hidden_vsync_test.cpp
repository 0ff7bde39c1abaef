#include "runtime/hidden_vsync.hpp"

#include <gtest/gtest.h>

namespace tactus::runtime {
namespace {

constexpr Ns kRefresh = 10 * kMillisecond;
constexpr HiddenVsync::Frame kWaiting{kRefresh, 7 * kMillisecond, kRefresh};
constexpr HiddenVsync::Frame kHeldByUs{kRefresh, 0, kRefresh};

HiddenVsync after(int frames, HiddenVsync::Frame frame, std::uint64_t discards_each = 0) {
  HiddenVsync vsync;
  for (int i = 0; i < frames; ++i, frame.discarded_so_far += discards_each) vsync.observe(frame);
  return vsync;
}

int frames_until_check(HiddenVsync& vsync, const HiddenVsync::Frame& frame) {
  int frames = 0;
  for (; frames < 10'000 && !vsync.wants_unheld_frame(); ++frames) vsync.observe(frame);
  return frames;
}

TEST(HiddenVsync, IsWaitingAtTheRefreshRateWithNoFrameDiscarded) {
  EXPECT_TRUE(after(20, kWaiting).recognised());
  EXPECT_FALSE(after(200, kHeldByUs).recognised());
  EXPECT_FALSE(after(200, {kRefresh * 9 / 10, kRefresh / 2, kRefresh}).recognised());
  EXPECT_FALSE(after(200, {kRefresh * 11 / 10, kRefresh / 2, kRefresh}).recognised());
  EXPECT_TRUE(after(20, {kRefresh, kRefresh / 2, 0}).recognised());
  EXPECT_FALSE(after(200, {kRefresh, kRefresh / 2, 0}, 1).recognised());
}

TEST(HiddenVsync, OutlastsTheWaitThatPacingRemovesAndIsCheckedWithOneFrame) {
  HiddenVsync vsync = after(20, kWaiting);
  EXPECT_EQ(frames_until_check(vsync, kHeldByUs), 1200);
  vsync.observe(kWaiting);
  EXPECT_TRUE(vsync.recognised());
  EXPECT_FALSE(vsync.wants_unheld_frame());
}

TEST(HiddenVsync, EndsWithinAFewFramesOfACallThatTurnsItOff) {
  HiddenVsync vsync = after(20, kWaiting);
  EXPECT_EQ(frames_until_check(vsync, {kRefresh, 0, kRefresh, 0, true}), 1);
  // Even if the free-running game then waits a little for something else.
  for (int i = 0; i < 6; ++i) vsync.observe({kRefresh / 4, kRefresh / 8, kRefresh});
  EXPECT_FALSE(vsync.recognised());
}

TEST(HiddenVsync, ACallInEveryFrameIsNoReasonToCheck) {
  HiddenVsync vsync = after(20, {kRefresh, kRefresh / 2, kRefresh, 0, true});
  EXPECT_EQ(frames_until_check(vsync, {kRefresh, 0, kRefresh, 0, true}), 1200);
}

}  // namespace
}  // namespace tactus::runtime
