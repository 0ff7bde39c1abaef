#include "library/platform/sleep_planner.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <random>

namespace tactus::platform {
namespace {

/// A machine in virtual time, whose sleeps end late by between half and all of these.
struct Machine {
  Ns long_oversleep;
  Ns nap_oversleep;
};

struct Waits {
  int late = 0;
  double mean_spin_us = 0;
  double mean_sleeps = 0;
};

constexpr int kWaits = 1000;

Waits run_waits(SleepPlanner& planner, const Machine& machine) {
  std::mt19937 random(1);
  Waits waits;
  for (int i = 0; i < kWaits; ++i) {
    const Ns deadline = 8 * kMillisecond;
    Ns now = 0;
    while (const auto sleep = planner.next(now, deadline)) {
      const Ns most = sleep->nap ? machine.nap_oversleep : machine.long_oversleep;
      now = sleep->until + most - static_cast<Ns>(random() % (most / 2));
      planner.learn(*sleep, now);
      waits.mean_sleeps += 1.0 / kWaits;
    }
    waits.late += now > deadline ? 1 : 0;
    waits.mean_spin_us += to_ms(std::max<Ns>(deadline - now, 0)) * 1000 / kWaits;
  }
  return waits;
}

TEST(SleepPlanner, LearnsAPromptMachineASlowOneAndThePromptOneAgain) {
  SleepPlanner planner(200 * kMicrosecond);
  const Machine prompt{20 * kMicrosecond, 8 * kMicrosecond};
  const Machine slow{900 * kMicrosecond, 120 * kMicrosecond};
  for (const Machine& machine : {prompt, slow, prompt}) {
    run_waits(planner, machine);
    const Waits waits = run_waits(planner, machine);
    EXPECT_LT(waits.late, kWaits / 12);
    EXPECT_LT(waits.mean_spin_us, 30 + to_ms(machine.nap_oversleep) * 1000 / 2);
    EXPECT_LT(waits.mean_sleeps, machine.long_oversleep == prompt.long_oversleep ? 2.1 : 4);
  }
}

TEST(SleepPlanner, AStalledMachineNeverMeansALongSpin) {
  SleepPlanner planner(200 * kMicrosecond);
  for (const Ns oversleep : {kMillisecond / 5, kMillisecond, kSecond}) {
    run_waits(planner, {oversleep, oversleep});
  }
  EXPECT_TRUE(planner.next(0, 250 * kMicrosecond));
}

TEST(SleepPlanner, AStallOrAnEarlyWakingTeachesNothing) {
  SleepPlanner planner(200 * kMicrosecond);
  const PlannedSleep before = *planner.next(0, kSecond);
  planner.learn(before, before.until - 1);
  EXPECT_EQ(planner.next(0, kSecond)->until, before.until);
  planner.learn(before, before.until + 3600 * kSecond);
  EXPECT_EQ(planner.next(0, kSecond)->until, before.until);
}

TEST(SleepPlanner, RepeatedStallsMeanACrowdedMachineForAWhile) {
  SleepPlanner planner(200 * kMicrosecond);
  const auto stall_at = [&](Ns time) { planner.learn({time, false}, time + 4 * kMillisecond); };
  stall_at(10 * kSecond);
  stall_at(20 * kSecond);
  EXPECT_FALSE(planner.crowded(21 * kSecond));
  stall_at(20 * kSecond + 100 * kMillisecond);
  EXPECT_TRUE(planner.crowded(21 * kSecond));
  EXPECT_FALSE(planner.crowded(100 * kSecond));
}

TEST(SleepPlanner, TakesAnyDeadline) {
  const SleepPlanner planner(200 * kMicrosecond);
  EXPECT_FALSE(planner.next(kSecond, std::numeric_limits<Ns>::min()));
  EXPECT_FALSE(planner.next(kSecond, kSecond));
  EXPECT_EQ(planner.next(kSecond, std::numeric_limits<Ns>::max())->until,
            kSecond + SleepPlanner::kLongestSleep);
}

}  // namespace
}  // namespace tactus::platform
