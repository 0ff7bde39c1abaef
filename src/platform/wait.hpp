#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "core/time.hpp"

namespace tactus::platform {

/// A precise wait that another thread can cut short. One thread at a time waits on it.
class Alarm {
 public:
  /// Returns true at the deadline, never before it; or false as soon as wake() has been called
  /// since the previous wait returned.
  bool wait_until(Ns deadline);

  /// From any thread. It never waits behind the sleeper, and is cheap when there is none.
  void wake();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool woken_ = false;
};

}  // namespace tactus::platform
