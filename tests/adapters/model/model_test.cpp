#include <gtest/gtest.h>

#include "adapters/model/swap_chain.hpp"

namespace tactus::model {
namespace {

constexpr Ns ms = kMillisecond;

DisplaySpec at_100_hz(tactus_display_kind kind) {
  return {.kind = kind, .period_ns = period_of(100)};
}

TEST(Display, FixedFlipsAtTheFirstFreeVblank) {
  Display display(at_100_hz(TACTUS_DISPLAY_FIXED));
  EXPECT_EQ(display.flip(3 * ms), 10 * ms);
  EXPECT_EQ(display.flip(4 * ms), 20 * ms);
  EXPECT_EQ(display.flip(30 * ms), 30 * ms);
  EXPECT_EQ(display.flip(40 * ms + 1), 50 * ms);
}

TEST(Display, AFrameMustBeReadyByTheLatch) {
  Display display({.period_ns = period_of(100), .latch = 2 * ms});
  EXPECT_EQ(display.flip(8 * ms), 10 * ms);
  EXPECT_EQ(display.flip(19 * ms), 30 * ms);
}

TEST(Display, AFractionalRateDoesNotDrift) {
  Display display({.period_ns = period_of(59.94)});
  Ns flip = 0;
  for (int frame = 0; frame < 59'940; ++frame) flip = display.flip(1);
  EXPECT_EQ(flip, 1000 * kSecond);
}

TEST(Display, VariableFlipsWhenReadyButNoFasterThanItsRate) {
  Display display(at_100_hz(TACTUS_DISPLAY_VARIABLE));
  EXPECT_EQ(display.flip(3 * ms), 3 * ms);
  EXPECT_EQ(display.flip(4 * ms), 13 * ms);
  EXPECT_EQ(display.flip(524 * ms), 524 * ms);
}

TEST(Display, AFrameThatArrivesDuringARepeatWaitsForIt) {
  DisplaySpec spec = at_100_hz(TACTUS_DISPLAY_VARIABLE);
  spec.max_hold = 25 * ms;
  Display display(spec);
  display.flip(0);
  EXPECT_EQ(display.flip(25 * ms), 25 * ms);
  EXPECT_EQ(display.flip(51 * ms), 60 * ms);
  EXPECT_EQ(display.flip(122 * ms), 122 * ms);
  EXPECT_EQ(display.repeats_within(25 * ms), 0);
  EXPECT_EQ(display.repeats_within(62 * ms), 2);
}

TEST(Display, OneThatWaitsForLateFramesMakesUpOnlyASmallDelay) {
  DisplaySpec spec = at_100_hz(TACTUS_DISPLAY_FIXED);
  spec.waits_for_late_frames = true;
  Display display(spec);
  display.flip(0);
  EXPECT_EQ(display.flip(12 * ms), 12 * ms);
  EXPECT_EQ(display.flip(13 * ms), 20 * ms);
  EXPECT_EQ(display.flip(34 * ms), 34 * ms);
  EXPECT_EQ(display.flip(35 * ms), 44 * ms);
}

TEST(Display, ImmediateTearsWhereTheScanoutIs) {
  Display display(at_100_hz(TACTUS_DISPLAY_IMMEDIATE));
  EXPECT_EQ(display.flip(23 * ms), 23 * ms);
  EXPECT_NEAR(display.scanout_position(23 * ms), 0.3, 1e-9);
}

TEST(SwapChain, RemembersEarlierFlips) {
  SwapChain chain(at_100_hz(TACTUS_DISPLAY_FIXED), false);
  chain.present(1 * ms);
  EXPECT_FALSE(known(chain.flip_before(2)));
  for (int frame = 1; frame < 40; ++frame) chain.present(1 * ms);
  EXPECT_EQ(chain.flip_before(1), 400 * ms);
  EXPECT_EQ(chain.flip_before(SwapChain::kMaxFramesInFlight), 250 * ms);
}

TEST(SwapChain, ACompositorAddsOneRefresh) {
  for (const auto kind : {TACTUS_DISPLAY_FIXED, TACTUS_DISPLAY_VARIABLE}) {
    const Presented presented = SwapChain(at_100_hz(kind), true).present(3 * ms);
    EXPECT_EQ(presented.displayed - presented.flip, 10 * ms);
  }
}

TEST(SwapChain, WithVsyncOffACompositorTakesTheNewestFrame) {
  SwapChain chain(at_100_hz(TACTUS_DISPLAY_IMMEDIATE), true);
  EXPECT_FALSE(chain.present(3 * ms).replaces_previous);
  const Presented newer = chain.present(7 * ms);
  EXPECT_TRUE(newer.replaces_previous);
  EXPECT_EQ(newer.flip, 7 * ms);
  EXPECT_EQ(newer.displayed, 20 * ms);
  EXPECT_FALSE(chain.present(11 * ms).replaces_previous);
}

}  // namespace
}  // namespace tactus::model
