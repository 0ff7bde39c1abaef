#include <tactus/clock.h>

#include "library/platform/other_clock.hpp"
#include "library/platform/sleeper.hpp"

#if defined(TACTUS_FUTEX_WAIT)
#include <linux/futex.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <utility>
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

// From Linux 6.12 a waking thread preempts one that has a longer time slice. Otherwise, with every
// core busy, it may wait for the scheduler's next tick: some milliseconds.
constexpr std::uint64_t kShortestTimeSlice = 100 * kMicrosecond;

// The kernel's sched_attr, which the C library may not declare.
struct SchedulingAttributes {
  std::uint32_t size;
  std::uint32_t policy;
  std::uint64_t flags;
  std::int32_t nice;
  std::uint32_t priority;
  std::uint64_t runtime;
  std::uint64_t deadline;
  std::uint64_t period;
};

// Returns the old slice, or 0 if nothing was changed. The other attributes are read afresh each
// time, because another thread may have changed them while this one slept.
std::uint64_t exchange_time_slice(std::uint64_t slice) {
  SchedulingAttributes attributes{};
  if (syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0) != 0) return 0;
  if (attributes.policy != SCHED_OTHER || attributes.runtime == 0) return 0;
  const std::uint64_t old = std::exchange(attributes.runtime, slice);
  return syscall(SYS_sched_setattr, 0, &attributes, 0) == 0 ? old : 0;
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

PromptWaking::PromptWaking(bool crowded)
    : errno_(errno),
      slack_(timer_slack_call(PR_GET_TIMERSLACK, 0)),
      slice_(crowded ? exchange_time_slice(kShortestTimeSlice) : 0) {
  if (slack_ > kLeastTimerSlack) timer_slack_call(PR_SET_TIMERSLACK, kLeastTimerSlack);
}

PromptWaking::~PromptWaking() {
  if (slack_ > kLeastTimerSlack) timer_slack_call(PR_SET_TIMERSLACK, slack_);
  if (slice_ != 0) exchange_time_slice(slice_);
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
