#include <algorithm>
#include <cmath>
#include <map>

#include "library/core/delta/subjects.hpp"
#include "support/allocations.hpp"

namespace tactus::delta_test {
namespace {

const Ns kStep = period_at(60);

struct Stepped {
  std::map<unsigned, int> frames_by_count;
  double worst_speed_error = 0;  ///< Of the time drawn in a frame against its delta, once settled.
};

Stepped step_through(const Deltas& deltas) {
  const auto fixed_step = make_fixed_step(tactus_fixed_step_default_config());
  Stepped stepped;
  double fraction = 0;
  int frame = 0;
  for (const Ns delta : deltas) {
    const tactus_steps steps = tactus_fixed_step_advance(fixed_step.get(), delta);
    ++stepped.frames_by_count[steps.count];
    const double drawn = (steps.count + steps.fraction - fraction) * kStep;
    const double error = ++frame > 30 ? std::abs(drawn / delta - 1) : 0;
    stepped.worst_speed_error = std::max(stepped.worst_speed_error, error);
    fraction = steps.fraction;
  }
  return stepped;
}

TEST(FixedStep, GivesWholeStepsAndTheFractionLeft) {
  tactus_fixed_step_config config = tactus_fixed_step_default_config();
  config.step_ns = 10 * kMillisecond;
  const auto fixed_step = make_fixed_step(config);
  const std::size_t allocations = test::allocations();
  tactus_steps steps = tactus_fixed_step_advance(fixed_step.get(), 34 * kMillisecond);
  EXPECT_EQ(steps.count, 3U);
  EXPECT_DOUBLE_EQ(steps.fraction, 0.4);
  steps = tactus_fixed_step_advance(fixed_step.get(), 2 * kMillisecond);
  EXPECT_EQ(steps.count, 0U);
  EXPECT_DOUBLE_EQ(steps.fraction, 0.6);
  tactus_fixed_step_reset(fixed_step.get());
  EXPECT_EQ(tactus_fixed_step_advance(fixed_step.get(), 0).fraction, 0);
  EXPECT_EQ(test::allocations(), allocations);
}

TEST(FixedStep, DoesNotFlickerOnADisplayJustUnderTheStepRate) {
  for (const Ns jitter : {Ns{0}, 200 * kMicrosecond, 4 * kMillisecond}) {
    Stepped stepped = step_through(steady(period_at(59.94), 35'964, jitter));  // Ten minutes.
    EXPECT_EQ(stepped.frames_by_count[0], 0) << jitter;
    EXPECT_NEAR(stepped.frames_by_count[2], 36, 1) << jitter;
  }
}

TEST(FixedStep, DoesNotFlickerAtOrJustOverTheStepRateOrAtHalfOfIt) {
  const Ns jitter = kMillisecond;
  EXPECT_EQ(step_through(steady(kStep, 5000, jitter)).frames_by_count[1], 5000);
  EXPECT_EQ(step_through(steady(period_at(60.05), 5000, jitter)).frames_by_count[2], 0);
  EXPECT_EQ(step_through(steady(period_at(29.97), 5000, jitter)).frames_by_count[1], 0);
}

TEST(FixedStep, HoldingTheCountMakesNoVisibleJump) {
  for (const double hertz : {59.0, 59.94, 60.05, 61.0}) {
    EXPECT_LT(step_through(steady(period_at(hertz), 5000)).worst_speed_error, 0.0401) << hertz;
  }
}

TEST(FixedStep, AtOtherRatesTheTimeDrawnIsExact) {
  for (const double hertz : {24.0, 40.0, 50.0, 75.0, 120.0, 144.0, 1000.0}) {
    EXPECT_LT(step_through(steady(period_at(hertz), 1000)).worst_speed_error, 1e-6) << hertz;
  }
}

TEST(FixedStep, CatchingUpIsLimitedAndTheRestIsReported) {
  const auto fixed_step = make_fixed_step(tactus_fixed_step_default_config());
  const tactus_steps steps = tactus_fixed_step_advance(fixed_step.get(), 10 * kSecond);
  EXPECT_EQ(steps.count, 15U);
  EXPECT_EQ(steps.dropped_ns, 9750 * kMillisecond);
  EXPECT_EQ(tactus_fixed_step_advance(fixed_step.get(), kStep).count, 1U);
}

TEST(FixedStep, EachRefusalHasItsName) {
  tactus_fixed_step* fixed_step = nullptr;
  tactus_fixed_step_config config{};
  EXPECT_EQ(tactus_fixed_step_create(nullptr, &fixed_step), TACTUS_ERROR_NULL_ARGUMENT);
  EXPECT_EQ(tactus_fixed_step_create(&config, &fixed_step), TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS);
  config = tactus_fixed_step_default_config();
  for (const Ns step : {Ns{0}, Ns{60}, config.max_delta_ns + 1}) {
    config.step_ns = step;
    EXPECT_EQ(tactus_fixed_step_create(&config, &fixed_step), TACTUS_ERROR_INVALID_STEP);
  }
  EXPECT_EQ(tactus_fixed_step_advance(fixed_step, kSecond).count, 0U);
}

static_assert(sizeof(tactus_fixed_step_config) == 64);
static_assert(sizeof(tactus_steps) == 48);

}  // namespace
}  // namespace tactus::delta_test
