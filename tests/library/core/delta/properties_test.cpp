#include <rapidcheck.h>

#include <algorithm>
#include <limits>

#include "library/core/delta/subjects.hpp"
#include "support/property.hpp"

namespace tactus::delta_test {
namespace {

rc::Gen<Ns> between(Ns least, Ns most) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

/// Runs of like frames, which set a rate, among frames of any length at all.
Deltas any_deltas() {
  const auto delta = rc::gen::oneOf(between(0, 40 * kMillisecond), between(0, 400 * kMillisecond),
                                    rc::gen::arbitrary<Ns>(),
                                    rc::gen::element<Ns>(0, 1, -1, std::numeric_limits<Ns>::min(),
                                                         std::numeric_limits<Ns>::max()));
  const auto length = rc::gen::element<Ns>(1, 1, 1, 2, 3, 12);
  Deltas deltas;
  for (Ns runs = *between(1, 30); runs > 0; --runs) {
    const Ns frames = *length;
    deltas.insert(deltas.end(), frames, *delta);
  }
  return deltas;
}

TEST(DeltaProperties, TheSmootherIsPositiveAndKeepsItsBoundOnAnyInput) {
  test::expect_property([] {
    tactus_smoother_config config = tactus_smoother_default_config();
    if (*rc::gen::arbitrary<bool>()) {
      config.refresh_period_ns = *between(kMillisecond, 40 * kMillisecond);
      config.hitches.pass_through_from_ns = *rc::gen::element<Ns>(0, kMillisecond, 10 * kSecond);
      config.hitches.absorb_below_ns = *between(0, config.hitches.pass_through_from_ns);
      config.hitches.max_catch_up = *rc::gen::element(0.001, 0.5);
    }
    const auto smoother = make_smoother(config);
    Ns behind = 0;
    for (const Ns raw : any_deltas()) {
      const Ns delta = tactus_smooth_delta(smoother.get(), raw);
      RC_ASSERT(delta > 0);
      behind += std::max<Ns>(raw, 1) - delta;
      RC_ASSERT(behind == tactus_smoother_owed_ns(smoother.get()));
      RC_ASSERT(behind <= config.hitches.pass_through_from_ns);
      RC_ASSERT(-behind <= 2 * config.hitches.pass_through_from_ns);
    }
  });
}

TEST(DeltaProperties, AfterAnyInputSteadyFramesSettleEveryDebt) {
  test::expect_property([] {
    const auto smoother = make_smoother(tactus_smoother_default_config());
    for (const Ns raw : any_deltas()) tactus_smooth_delta(smoother.get(), raw);
    const Ns frame = *between(10 * kMillisecond, 40 * kMillisecond);
    Ns delta = 0;
    for (int i = 0; i < 1000; ++i) delta = tactus_smooth_delta(smoother.get(), frame);
    RC_ASSERT(std::abs(delta - frame) < kMicrosecond);
    RC_ASSERT(std::abs(tactus_smoother_owed_ns(smoother.get())) < kMicrosecond);
  });
}

TEST(DeltaProperties, TheFixedStepAccountsForAllTimeAndNeverDrawsBackwards) {
  test::expect_property([] {
    tactus_fixed_step_config config = tactus_fixed_step_default_config();
    config.step_ns = *between(10 * kMicrosecond, 40 * kMillisecond);
    const auto step = static_cast<double>(config.step_ns);
    const auto fixed_step = make_fixed_step(config);
    Ns unstepped = 0;
    double fraction = 0;
    for (const Ns delta : any_deltas()) {
      const tactus_steps steps = tactus_fixed_step_advance(fixed_step.get(), delta);
      RC_ASSERT(steps.fraction >= 0 && steps.fraction < 1);
      RC_ASSERT(steps.count <= config.max_delta_ns / config.step_ns + 2);
      RC_ASSERT(steps.count + steps.fraction >= fraction);
      fraction = steps.fraction;
      unstepped += std::max<Ns>(delta, 0) - steps.dropped_ns - steps.count * config.step_ns;
      RC_ASSERT(std::abs(static_cast<double>(unstepped) - fraction * step) <= step / 4 + 1);
    }
  });
}

}  // namespace
}  // namespace tactus::delta_test
