#include <tactus/clock.h>

#include "platform/other_clock.hpp"
#include "platform/sleeper.hpp"

#if defined(TACTUS_FUTEX_WAIT)
#include <linux/futex.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#else
#include <algorithm>
#include <chrono>
#endif

int64_t tactus_now() {
  return tactus::platform::read_clock(CLOCK_MONOTONIC);
}

namespace tactus::platform {

#if defined(TACTUS_FUTEX_WAIT)

namespace {

#if !defined(SYS_futex)
constexpr long kFutexCall = SYS_futex_time64;
#elif defined(SYS_futex_time64)  // A 32-bit system has one call for each size of time_t.
constexpr long kFutexCall = sizeof(time_t) > sizeof(long) ? SYS_futex_time64 : SYS_futex;
#else
constexpr long kFutexCall = SYS_futex;
#endif

constexpr long kLeastTimerSlack = 1;  // Zero would mean the default.

// The C library's prctl returns an int, which a long slack does not fit.
long timer_slack_call(long option, long slack) {
  return syscall(SYS_prctl, option, slack, 0L, 0L, 0L);
}

}  // namespace

void Sleeper::sleep_until(SleepState& state, Ns until) {
  timespec time{};
  time.tv_sec = static_cast<time_t>(until / kSecond);
  time.tv_nsec = static_cast<long>(until % kSecond);
  syscall(kFutexCall, &state, FUTEX_WAIT_BITSET_PRIVATE, kAsleep, &time, nullptr,
          FUTEX_BITSET_MATCH_ANY);
}

void Sleeper::interrupt(SleepState& state) {
  syscall(kFutexCall, &state, FUTEX_WAKE_PRIVATE, 1, nullptr, nullptr, 0);
}

PreciseTimers::PreciseTimers() : errno_(errno), slack_(timer_slack_call(PR_GET_TIMERSLACK, 0)) {
  if (slack_ > kLeastTimerSlack) timer_slack_call(PR_SET_TIMERSLACK, kLeastTimerSlack);
}

PreciseTimers::~PreciseTimers() {
  if (slack_ > kLeastTimerSlack) timer_slack_call(PR_SET_TIMERSLACK, slack_);
  errno = errno_;
}

#else

// To be certain of being heard, interrupt() would have to take the mutex, and so might block. It
// can instead be missed in the instant before a sleep begins, and short sleeps bound what that
// costs.
void Sleeper::sleep_until(SleepState& state, Ns until) {
  constexpr Ns kLongestUnheard = 4 * kMillisecond;
  std::unique_lock lock(mutex_);
  const std::chrono::nanoseconds length(std::min(until - tactus_now(), kLongestUnheard));
  interruption_.wait_for(lock, length, [&state] { return state.load() != kAsleep; });
}

void Sleeper::interrupt(SleepState& /*state*/) {
  interruption_.notify_one();
}

#endif

}  // namespace tactus::platform
