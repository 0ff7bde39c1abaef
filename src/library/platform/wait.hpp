#pragma once

#include "library/base/time.hpp"
#include "library/platform/sleeper.hpp"

namespace tactus::platform {

/// A precise wait that another thread can cut short. One thread at a time waits on it.
class Alarm {
 public:
  /// Returns true at the deadline, never before it; or false as soon as wake() has been called
  /// since the previous wait returned.
  bool wait_until(Ns deadline);

  /// From any thread. It never blocks, and makes a system call only if there is a sleeper.
  void wake() {
    if (state_.load() == kWoken) return;
    if (state_.exchange(kWoken) == kAsleep) sleeper_.interrupt(state_);
  }

 private:
  void sleep_until_near(Ns deadline);

  SleepState state_{kAwake};
  Sleeper sleeper_;
};

}  // namespace tactus::platform
