#include "platform/wait.hpp"

#include <tactus/clock.h>

#include <utility>

namespace tactus::platform {

bool Alarm::wait_until(Ns deadline) {
  std::unique_lock lock(mutex_);
  const std::chrono::steady_clock::time_point until{std::chrono::nanoseconds(deadline)};
  changed_.wait_until(lock, until, [this] { return woken_; });
  return !std::exchange(woken_, false);
}

void Alarm::wake() {
  const std::lock_guard lock(mutex_);
  woken_ = true;
  changed_.notify_one();
}

}  // namespace tactus::platform

int64_t tactus_now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void tactus_wait_until(int64_t deadline_ns) {
  tactus::platform::Alarm().wait_until(deadline_ns);
}
