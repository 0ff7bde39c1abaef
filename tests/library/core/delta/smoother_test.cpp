#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "library/core/delta/subjects.hpp"
#include "support/allocations.hpp"

namespace tactus::delta_test {
namespace {

constexpr Ns kFrame = 16'666'667;
constexpr std::size_t kLeadIn = 60;

Ns sum(const Deltas& deltas) {
  return std::accumulate(deltas.begin(), deltas.end(), Ns{0});
}

/// The largest difference from `expected`, as a fraction of it, from one frame on.
double deviation(const Deltas& deltas, Ns expected, std::size_t from) {
  Ns most = 0;
  for (std::size_t i = from; i < deltas.size(); ++i) {
    most = std::max(most, std::abs(deltas[i] - expected));
  }
  return static_cast<double>(most) / static_cast<double>(expected);
}

/// The short frames, of `work` each, with which a pipeline regains `lost` time.
Deltas refill(Ns lost, Ns work) {
  Deltas deltas;
  for (; lost > 0; lost -= kFrame - work) deltas.push_back(std::max(work, kFrame - lost));
  return deltas;
}

/// Every behaviour holds with no refresh period, the right one and a wrong one.
class Smoother : public testing::TestWithParam<Ns> {
 protected:
  Smoother() { config.refresh_period_ns = GetParam(); }

  [[nodiscard]] Deltas smooth(Deltas deltas) const {
    const auto smoother = make_smoother(config);
    for (Ns& delta : deltas) delta = tactus_smooth_delta(smoother.get(), delta);
    return deltas;
  }

  tactus_smoother_config config = tactus_smoother_default_config();
};

INSTANTIATE_TEST_SUITE_P(Hints, Smoother, testing::Values(0, kFrame, period_at(144)));

TEST_P(Smoother, TheWheelStaysOnItsSpokesThroughAnAbsorbedHitch) {
  for (const Ns hitch : {90 * kMillisecond - kFrame, 90 * kMillisecond, 99 * kMillisecond}) {
    for (const Ns work : {kMillisecond, 3 * kMillisecond, 5 * kMillisecond}) {
      const Deltas raw = steady(kFrame, kLeadIn, 200 * kMicrosecond) + Deltas{kFrame + hitch} +
                         refill(hitch, work) + steady(kFrame, 200, 200 * kMicrosecond);
      const Deltas out = smooth(raw);
      EXPECT_GT(deviation(raw, kFrame, kLeadIn), 4);
      Ns off_spoke = 0;
      for (std::size_t i = kLeadIn; i < out.size(); ++i) {
        off_spoke += out[i] - kFrame;
        ASSERT_LT(std::abs(off_spoke), kFrame / 20) << hitch << ' ' << work << ' ' << i;
      }
    }
  }
}

TEST_P(Smoother, ShortFramesPayForAHitchAndTheOutputIsFlat) {
  const Ns hitch = 60 * kMillisecond;
  const Deltas raw = steady(kFrame, kLeadIn) + Deltas{kFrame + hitch} +
                     refill(hitch, 4 * kMillisecond) + steady(kFrame, 50);
  EXPECT_EQ(smooth(raw), steady(kFrame, raw.size()));
}

TEST_P(Smoother, WhatShortFramesDoNotRepayIsSpreadUnseen) {
  const Deltas raw = steady(kFrame, kLeadIn) + Deltas{95 * kMillisecond} +
                     refill(20 * kMillisecond, 4 * kMillisecond) + steady(kFrame, 240);
  const Deltas out = smooth(raw);
  EXPECT_EQ(out[kLeadIn], kFrame);
  EXPECT_LE(deviation(out, kFrame, 0), config.hitches.max_catch_up);
  EXPECT_NEAR(sum(out), sum(raw), 100 * kMicrosecond);
}

TEST_P(Smoother, ALargeHitchPassesThroughAndItsRefillIsSmoothed) {
  for (const Ns hitch : {120 * kMillisecond, 300 * kMillisecond, 3600 * kSecond}) {
    const Deltas raw =
        steady(kFrame, kLeadIn) + Deltas{hitch} + steady(2 * kMillisecond, 8) + steady(kFrame, 400);
    const Deltas out = smooth(raw);
    EXPECT_EQ(out[kLeadIn], hitch);
    EXPECT_LE(deviation(out, kFrame, kLeadIn + 1), config.hitches.max_catch_up);
    EXPECT_NEAR(sum(out), sum(raw), 100 * kMicrosecond);
  }
}

TEST_P(Smoother, TheThresholdsChooseAmongTheThreeBehaviours) {
  config.hitches.absorb_below_ns = 20 * kMillisecond;
  config.hitches.pass_through_from_ns = 50 * kMillisecond;
  config.hitches.max_catch_up = 0.1;
  const auto delta_at = [this](Ns hitch) {
    return smooth(steady(kFrame, kLeadIn) + Deltas{kFrame + hitch}).back();
  };
  EXPECT_EQ(delta_at(19 * kMillisecond), kFrame);
  EXPECT_GT(delta_at(20 * kMillisecond), kFrame);
  EXPECT_LE(delta_at(49 * kMillisecond), kFrame + kFrame / 10);
  EXPECT_EQ(delta_at(50 * kMillisecond), kFrame + 50 * kMillisecond);
}

TEST_P(Smoother, FollowsAChangeOfAQuarterOrMoreWithinThreeFrames) {
  for (const double hertz : {20.0, 30.0, 60.0, 144.0, 500.0}) {
    for (const double ratio : {0.1, 0.5, 0.75, 0.8, 1.25, 1.5, 2.0, 2.4, 10.0}) {
      for (unsigned seed = 0; seed < 10; ++seed) {
        const Ns before = period_at(hertz);
        const Ns after = period_at(hertz * ratio);
        const Ns jitter = seed == 0 ? 0 : std::min(before, after) / 50;
        const Deltas out =
            smooth(steady(before, kLeadIn, jitter, seed) + steady(after, 60, jitter, seed));
        ASSERT_LT(deviation(out, after, kLeadIn + 2), 0.06) << hertz << ' ' << ratio << ' ' << seed;
      }
    }
  }
}

TEST_P(Smoother, FollowsASmallerChangeWithinTenFrames) {
  for (const double ratio : {0.85, 0.9, 0.95, 0.98, 1.02, 1.05, 1.1, 1.15, 1.2}) {
    const Ns after = period_at(60 * ratio);
    const Deltas out = smooth(steady(kFrame, kLeadIn) + steady(after, 100));
    EXPECT_LT(deviation(out, after, kLeadIn + 9), std::abs(ratio - 1) / 4) << ratio;
  }
}

TEST_P(Smoother, FollowsAChangeJustAfterAHitchWithinTenFrames) {
  for (const Ns hitch : {30 * kMillisecond, 90 * kMillisecond, 500 * kMillisecond}) {
    for (const double hertz : {30.0, 50.0, 66.0, 80.0, 144.0}) {
      const Ns after = period_at(hertz);
      const Deltas out = smooth(steady(kFrame, kLeadIn) + Deltas{hitch} + steady(after, 100));
      EXPECT_LE(deviation(out, after, kLeadIn + 10), 0.0401) << hitch << ' ' << hertz;
    }
  }
}

TEST_P(Smoother, ThreeLongFramesAreFollowedOnlyUntilTheyProveAHitch) {
  const Deltas out = smooth(steady(kFrame, kLeadIn) + steady(2 * kFrame, 3) +
                            refill(3 * kFrame, 3 * kMillisecond) + steady(kFrame, 50));
  EXPECT_EQ(out[kLeadIn + 2], 2 * kFrame);
  EXPECT_LE(deviation(out, kFrame, kLeadIn + 3), config.hitches.max_catch_up);
}

TEST_P(Smoother, TheEndOfALoadingScreenMakesNoJump) {
  EXPECT_LT(deviation(smooth(steady(kSecond, 20) + steady(kFrame, 50)), kFrame, 20), 0.001);
}

TEST_P(Smoother, RemovesJitterWithVsync) {
  const Deltas raw = steady(kFrame, 2000, 2 * kMillisecond);
  EXPECT_GT(deviation(raw, kFrame, kLeadIn), 0.1);
  EXPECT_LT(deviation(smooth(raw), kFrame, kLeadIn), 0.01);
}

TEST_P(Smoother, TracksADriftingRateWithoutVsync) {
  Deltas trend;
  for (Ns i = 0; i < 1000; ++i) trend.push_back(9 * kMillisecond + std::abs(i - 500) * 10'000);
  Deltas raw = steady(0, trend.size(), 2 * kMillisecond);
  for (std::size_t i = 0; i < raw.size(); ++i) raw[i] += trend[i];
  const Deltas out = smooth(raw);
  Ns raw_error = 0;
  Ns error = 0;
  for (std::size_t i = kLeadIn; i < raw.size(); ++i) {
    raw_error += std::abs(raw[i] - trend[i]);
    error += std::abs(out[i] - trend[i]);
  }
  EXPECT_LT(error, raw_error / 5);
}

TEST_P(Smoother, AnUnevenCadenceBecomesItsMean) {
  for (const Deltas& cadence : {Deltas{kFrame, 2 * kFrame}, Deltas{kFrame, kFrame, 2 * kFrame},
                                Deltas{5 * kMillisecond, 20 * kMillisecond}}) {
    Deltas raw;
    while (raw.size() < 600) raw = raw + cadence;
    const Deltas out = smooth(raw);
    EXPECT_LT(deviation(out, sum(cadence) / std::ssize(cadence), 300), 0.03) << cadence.size();
    EXPECT_NEAR(sum(out), sum(raw), 2 * kFrame);
  }
}

TEST_P(Smoother, TenMinutesOnADisplayThatIsNotQuiteSixtyHertzDoNotDrift) {
  const Deltas raw = steady(period_at(59.95), 35'970, kMillisecond);
  const Deltas out = smooth(raw);
  EXPECT_NEAR(sum(raw) - kFrame * std::ssize(raw), 500 * kMillisecond, 5 * kMillisecond);
  EXPECT_NEAR(sum(out), sum(raw), 4 * kMillisecond);
  EXPECT_LT(deviation(out, period_at(59.95), kLeadIn), 0.01);
}

TEST_P(Smoother, ALongOrEmptyFirstFrameDoesNotLinger) {
  for (const Ns first : {Ns{0}, 5 * kSecond}) {
    EXPECT_EQ(deviation(smooth(Deltas{first} + steady(kFrame, 50)), kFrame, 1), 0);
  }
}

TEST_P(Smoother, FillingThePipelineAtTheStartLeavesNoDebt) {
  const Deltas raw = steady(2 * kMillisecond, 6) + steady(kFrame, 50);
  EXPECT_EQ(smooth(raw), raw);
}

TEST(SmootherApi, ConfigureKeepsTheDebtAndResetForgetsIt) {
  tactus_smoother_config config = tactus_smoother_default_config();
  const auto owner = make_smoother(config);
  tactus_smoother* smoother = owner.get();
  const Deltas raw = steady(kFrame, kLeadIn) + Deltas{3 * kFrame};
  config.refresh_period_ns = period_at(144);

  const std::size_t allocations = test::allocations();
  for (const Ns delta : raw) tactus_smooth_delta(smoother, delta);
  EXPECT_EQ(tactus_smoother_configure(smoother, &config), TACTUS_OK);
  EXPECT_EQ(tactus_smoother_owed_ns(smoother), 2 * kFrame);
  tactus_smoother_reset(smoother);
  EXPECT_EQ(tactus_smoother_owed_ns(smoother), 0);
  EXPECT_EQ(tactus_smooth_delta(smoother, kMillisecond), kMillisecond);
  EXPECT_EQ(test::allocations(), allocations);
}

TEST(SmootherApi, EachRefusalHasItsName) {
  const auto result_of = [](void (*change)(tactus_smoother_config&)) {
    tactus_smoother_config config = tactus_smoother_default_config();
    const auto running = make_smoother(config);
    change(config);
    tactus_smoother* smoother = running.get();
    const tactus_result result = tactus_smoother_create(&config, &smoother);
    EXPECT_EQ(smoother, nullptr);
    EXPECT_EQ(tactus_smoother_configure(running.get(), &config), result);
    return result;
  };
  using Config = tactus_smoother_config;
  EXPECT_EQ(result_of([](Config& c) { c = {}; }), TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS);
  EXPECT_EQ(result_of([](Config& c) { c.refresh_period_ns = 60; }),
            TACTUS_ERROR_INVALID_REFRESH_PERIOD);
  EXPECT_EQ(result_of([](Config& c) { c.hitches.absorb_below_ns = kSecond; }),
            TACTUS_ERROR_INVALID_HITCH_RULES);
  EXPECT_EQ(result_of([](Config& c) { c.hitches.max_catch_up = std::nan(""); }),
            TACTUS_ERROR_INVALID_HITCH_RULES);
}

TEST(SmootherApi, NullSmoothsNothing) {
  tactus_smoother* smoother = nullptr;
  EXPECT_EQ(tactus_smoother_create(nullptr, &smoother), TACTUS_ERROR_NULL_ARGUMENT);
  EXPECT_EQ(tactus_smooth_delta(nullptr, kFrame), kFrame);
  EXPECT_EQ(tactus_smooth_delta(nullptr, -5), 1);
  EXPECT_EQ(tactus_smoother_owed_ns(nullptr), 0);
  tactus_smoother_reset(nullptr);
  tactus_smoother_destroy(nullptr);
}

static_assert(sizeof(tactus_hitch_rules) == 48);
static_assert(sizeof(tactus_smoother_config) == 128);

}  // namespace
}  // namespace tactus::delta_test
