#include "library/platform/wait.hpp"

#include <tactus/clock.h>

#include "library/platform/sleep_planner.hpp"

namespace tactus::platform {
namespace {

// Oversleep belongs to the machine, so every thread learns from the sleeps of the others.
constinit SleepPlanner machine_planner{Sleeper::kLongestSpin};

}  // namespace

bool Alarm::wait_until(Ns deadline) {
  sleep_until_near(deadline);
  while (state_.load() != kWoken) {
    if (tactus_now() >= deadline) return true;
  }
  state_.exchange(kAwake);  // Not a store: it must see what a second waker wrote before waking.
  return false;
}

void Alarm::sleep_until_near(Ns deadline) {
  const Ns began = tactus_now();
  std::optional<PlannedSleep> sleep = machine_planner.next(began, deadline);
  if (!sleep || state_.load() == kWoken) return;

  [[maybe_unused]] const PromptWaking prompt_waking(machine_planner.crowded(began));
  while (sleep) {
    std::uint32_t expected = kAwake;
    if (!state_.compare_exchange_strong(expected, kAsleep)) return;
    sleeper_.sleep_until(state_, sleep->until);
    expected = kAsleep;
    if (!state_.compare_exchange_strong(expected, kAwake)) return;

    const Ns now = tactus_now();
    machine_planner.learn(*sleep, now);
    sleep = machine_planner.next(now, deadline);
  }
}

}  // namespace tactus::platform

void tactus_wait_until(int64_t deadline_ns) {
  tactus::platform::Alarm().wait_until(deadline_ns);
}
