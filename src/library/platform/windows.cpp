#include <tactus/clock.h>

#include "library/platform/performance_counter.hpp"
#include "library/platform/sleeper.hpp"

int64_t tactus_now() {
  LARGE_INTEGER counter;
  QueryPerformanceCounter(&counter);
  return tactus::platform::from_performance_counter(counter.QuadPart);
}

namespace tactus::platform {
namespace {

constexpr DWORD kHighResolutionTimer = 2;  // Older headers do not name this flag.
constexpr Ns kTimerUnit = 100;

HANDLE create_timer() {
  constexpr DWORD kAccess = TIMER_MODIFY_STATE | SYNCHRONIZE;
  HANDLE timer = CreateWaitableTimerExW(nullptr, nullptr, kHighResolutionTimer, kAccess);
  // Windows refuses the flag before version 1803.
  return timer != nullptr ? timer : CreateWaitableTimerExW(nullptr, nullptr, 0, kAccess);
}

}  // namespace

Sleeper::~Sleeper() {
  if (timer_ != nullptr) CloseHandle(timer_);
  if (interruption_ != nullptr) CloseHandle(interruption_);
}

void Sleeper::sleep_until(SleepState& state, Ns until) {
  // Made at the first sleep, so that a deadline that has passed costs no system call.
  if (timer_ == nullptr) timer_ = create_timer();
  if (interruption_ == nullptr) interruption_ = CreateEventW(nullptr, FALSE, FALSE, nullptr);
  if (state.load() != kAsleep) return;  // The waker may have found no event to set.

  const Ns length = until - tactus_now();
  if (length <= 0) return;
  LARGE_INTEGER due;
  due.QuadPart = -((length + kTimerUnit - 1) / kTimerUnit);  // Negative means relative.
  HANDLE handles[] = {interruption_, timer_};
  const bool slept = SetWaitableTimer(timer_, &due, 0, nullptr, nullptr, FALSE) != 0 &&
                     WaitForMultipleObjects(2, handles, FALSE, INFINITE) != WAIT_FAILED;
  if (!slept) Sleep(length > kMillisecond ? 1 : 0);  // Out of handles: coarse, but no spin.
}

void Sleeper::interrupt(SleepState& /*state*/) {
  if (HANDLE event = interruption_) SetEvent(event);
}

}  // namespace tactus::platform
