// The parts of `tactus status` and `compare` that need no game, in virtual time.

#include <gmock/gmock.h>

#include <random>

#include "runtime/live/controls.hpp"
#include "runtime/live/recent_frames.hpp"
#include "tools/live/comparison.hpp"

namespace tactus::runtime {
namespace {

using testing::HasSubstr;

/// Returns the time at the end.
Ns play(RecentFrames& recent, Ns now, Ns duration, Ns interval, Ns latency) {
  for (const Ns end = now + duration; now < end; now += interval) {
    recent.add({.start_ns = now, .present_begin_ns = now, .display_ns = now + latency}, {});
  }
  return now;
}

TEST(RecentFrames, FollowAChangeWithinTwoTurnsAndEndWithTheFrames) {
  RecentFrames recent;
  Ns now = 0;
  for (Ns before = 2 * kSecond; before < 3 * kSecond; before += 100 * kMillisecond) {
    now = play(recent, now, before, 10 * kMillisecond, 30 * kMillisecond);
    now = play(recent, now, 2 * RecentFrames::kTurn + 40 * kMillisecond, 20 * kMillisecond,
               5 * kMillisecond);
    const LiveFigures figures = recent.latest(now).live_figures();
    EXPECT_NEAR(figures.displayed_fps.value_or(0), 50, 0.01);
    EXPECT_NEAR(figures.latency_ms.value_or(0), 5, 0.01);
  }
  EXPECT_FALSE(recent.latest(now + 4 * kSecond).live_figures().latency_ms);
}

TEST(Controls, ATrialEndsByItselfAndKeepsThePlayersSetting) {
  Controls controls({});
  controls.change({{"trial", "off"}}, 0);
  controls.expire_trial(Controls::kLongestTrial);
  EXPECT_FALSE(controls.pacing());
  controls.expire_trial(Controls::kLongestTrial + 1);
  EXPECT_TRUE(controls.pacing());
}

/// Five pairs around these figures, each spell off by some 4%.
live::Measurement noisy(std::mt19937& random, live::Spell unpaced, live::Spell paced) {
  std::normal_distribution<double> noise(1, 0.04);
  live::Measurement measurement;
  for (int pair = 0; pair < 5; ++pair) {
    measurement.pairs.push_back({{unpaced.latency_ms * noise(random), unpaced.fps * noise(random)},
                                 {paced.latency_ms * noise(random), paced.fps * noise(random)}});
  }
  return measurement;
}

TEST(Comparison, NamesEachOutcomeAndRarelyInventsOne) {
  std::mt19937 random(1);
  const auto share_of = [&](live::Spell paced, const char* words) {
    int count = 0;
    for (int trial = 0; trial < 500; ++trial) {
      count +=
          live::comparison_text(noisy(random, {30, 60}, paced)).find(words) != std::string::npos;
    }
    return count / 500.0;
  };
  EXPECT_GT(share_of({30, 60}, "no difference"), 0.9);
  EXPECT_GT(share_of({10, 60}, "Pacing helps"), 0.95);
  EXPECT_GT(share_of({10, 45}, "costs frame rate"), 0.95);
  EXPECT_GT(share_of({45, 60}, "better without pacing"), 0.95);

  live::Measurement unseen = noisy(random, {30, 60}, {10, 61});
  unseen.latency_leaves_out_game_thread = true;
  EXPECT_THAT(live::comparison_text(unseen), HasSubstr("cannot tell"));
}

}  // namespace
}  // namespace tactus::runtime
