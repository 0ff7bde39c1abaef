#include "runtime/guard.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <functional>

namespace tactus::runtime {
namespace {

struct Behaviour {
  double period_ms;
  double held_ms;
  double latency_ms;
  bool rendered_ahead = false;
};

/// A game whose frames depend on whether they are paced, and on the time in seconds.
class GuardedGame {
 public:
  using Model = std::function<Behaviour(bool paced, double seconds)>;

  /// Returns the share of the time that was paced.
  double play(double seconds, const Model& model, double shortest_period_ms = 0) {
    Ns paced_time = 0;
    const Ns begin = now_;
    while (now_ - begin < from_ms(seconds * 1000)) {
      const Behaviour frame = model(guard.pacing(), to_ms(now_) / 1000);
      now_ += from_ms(frame.period_ms);
      if (guard.pacing()) paced_time += from_ms(frame.period_ms);
      on_the_way_.push_back({now_, from_ms(frame.held_ms), from_ms(frame.latency_ms),
                             from_ms(shortest_period_ms), frame.rendered_ahead, 0.03});
      if (on_the_way_.size() > Guard::kLag) {
        guard.add(on_the_way_.front());
        on_the_way_.pop_front();
      }
    }
    return static_cast<double>(paced_time) / static_cast<double>(now_ - begin);
  }

  Guard guard;

 private:
  Ns now_ = kSecond;
  std::deque<Guard::Sample> on_the_way_;
};

GuardedGame::Model steady(Behaviour paced, Behaviour unpaced) {
  return [=](bool is_paced, double) { return is_paced ? paced : unpaced; };
}

TEST(Guard, NeverInterruptsPacingAtTheFullRate) {
  EXPECT_EQ(GuardedGame().play(600, steady({16.7, 11, 6}, {16.7, 0, 33}), 16.7), 1);
}

TEST(Guard, ToleratesAMissedVblankEverySecond) {
  int frame = 0;
  const auto model = [&](bool, double) {
    return ++frame % 60 == 0 ? Behaviour{33.4, 27, 6} : Behaviour{16.7, 11, 6};
  };
  EXPECT_EQ(GuardedGame().play(600, model, 16.7), 1);
}

TEST(Guard, BacksOffWithinThreeSecondsFromALargeLoss) {
  GuardedGame game;
  game.play(3, steady({7.7, 6, 2}, {1.7, 0, 4}));
  EXPECT_EQ(game.guard.harm(), Harm::kCostsFrameRate);
  EXPECT_LT(game.play(600, steady({7.7, 6, 2}, {1.7, 0, 4})), 0.02);
}

TEST(Guard, BacksOffFromASmallLoss) {
  GuardedGame game;
  EXPECT_LT(game.play(120, steady({10.5, 4, 12}, {10, 0, 30})), 0.1);
  EXPECT_EQ(game.guard.harm(), Harm::kCostsFrameRate);
}

TEST(Guard, BacksOffWhereLatencyDoesNotFall) {
  GuardedGame game;
  game.play(10, steady({10, 4, 30}, {10, 0, 30}));
  EXPECT_EQ(game.guard.harm(), Harm::kNoLatencyGain);
}

TEST(Guard, BacksOffAtOnceFromAGameThatRendersAhead) {
  GuardedGame game;
  game.play(1, steady({16.7, 14, 2, true}, {16.7, 0, 30, true}), 16.7);
  EXPECT_EQ(game.guard.harm(), Harm::kNoLatencyGain);
  EXPECT_FALSE(game.guard.pacing());
}

TEST(Guard, TrialsOfHarmlessPacingBecomeRare) {
  GuardedGame game;
  EXPECT_GT(game.play(600, steady({10.1, 4, 12}, {10, 0, 30})), 0.99);
  EXPECT_EQ(game.guard.harm(), Harm::kNone);
}

TEST(Guard, DoesNotMistakeAChangeOfSceneForHarm) {
  for (double change = 1; change < 4; change += 0.1) {
    GuardedGame game;
    game.play(5, [=](bool paced, double seconds) {
      return Behaviour{seconds < change ? 20.0 : 10.0, paced ? 4.0 : 0, paced ? 12.0 : 30.0};
    });
    EXPECT_EQ(game.guard.harm(), Harm::kNone) << change;
  }
}

TEST(Guard, PacesAgainOnceTheHarmIsOver) {
  GuardedGame game;
  game.play(5, steady({14, 6, 8}, {10, 0, 30}));
  ASSERT_FALSE(game.guard.pacing());
  game.play(20, steady({10, 4, 12}, {10, 0, 30}));
  EXPECT_EQ(game.guard.harm(), Harm::kNone);
  EXPECT_TRUE(game.guard.pacing());
}

}  // namespace
}  // namespace tactus::runtime
