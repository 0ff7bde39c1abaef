#include "runtime/render_ahead_guard.hpp"

#include <gtest/gtest.h>

namespace tactus::runtime {
namespace {

class GuardedGame : public testing::Test {
 protected:
  /// Plays at 60 fps, and returns the share of frames that were paced.
  double play(int seconds, int ahead_in_ten, bool held_when_paced = true) {
    int paced = 0;
    for (int frame = 0; frame < 60 * seconds; ++frame) {
      const bool pacing = guard.allows_pacing();
      paced += pacing ? 1 : 0;
      guard.observe(now += kSecond / 60, pacing && held_when_paced, frame % 10 < ahead_in_ten);
    }
    return paced / (60.0 * seconds);
  }

  RenderAheadGuard guard;
  Ns now = 0;
};

TEST_F(GuardedGame, IsPacedThoughSomeFramesDrawNothing) {
  EXPECT_EQ(play(600, 4), 1);
}

TEST_F(GuardedGame, IsLeftAloneWhileNothingIsHeld) {
  EXPECT_EQ(play(600, 10, false), 1);
}

TEST_F(GuardedGame, IsReleasedWithinASecondIfItRendersAheadAndRarelyTriedAgain) {
  play(1, 10);
  EXPECT_FALSE(guard.allows_pacing());
  EXPECT_LT(play(600, 10), 0.01);
}

TEST_F(GuardedGame, IsPacedAgainOnceItStops) {
  play(1, 10);
  play(15, 0);
  EXPECT_EQ(play(60, 0), 1);
}

}  // namespace
}  // namespace tactus::runtime
