#pragma once

#include <tactus/clock.h>

#include <ctime>
#include <limits>

#include "library/base/time.hpp"

namespace tactus::platform {

/// What to add to a time on another clock to put it on the clock of tactus_now(). `read_other`
/// returns that clock's present time. Clocks drift and step, so ask again for each conversion.
template <typename ReadOther>
Ns offset_from(ReadOther read_other) {
  // The thread may be preempted between two readings: the narrowest bracket is the one to trust.
  constexpr int kTries = 3;
  constexpr Ns kNarrowEnough = kMicrosecond;
  Ns narrowest = std::numeric_limits<Ns>::max();
  Ns offset = 0;
  for (int i = 0; i < kTries && narrowest > kNarrowEnough; ++i) {
    const Ns before = tactus_now();
    const Ns other = read_other();
    const Ns width = tactus_now() - before;
    if (width < narrowest) {
      narrowest = width;
      offset = before + width / 2 - other;
    }
  }
  return offset;
}

#ifndef _WIN32

/// The present time on a POSIX clock, or kUnknown if the system has no such clock.
inline Ns read_clock(clockid_t clock) {
  timespec time{};
  if (clock_gettime(clock, &time) != 0) return kUnknown;
  return time.tv_sec * kSecond + time.tv_nsec;
}

/// A recent time on a POSIX clock, such as CLOCK_MONOTONIC_RAW or CLOCK_REALTIME, on the clock of
/// tactus_now(). It is kUnknown if the system has no such clock, or the time is impossible.
inline Ns from_clock(clockid_t clock, Ns time) {
  if (time < 0) return kUnknown;
  if (clock == CLOCK_MONOTONIC) return time;
  if (!known(read_clock(clock))) return kUnknown;
  const Ns offset = offset_from([clock] { return read_clock(clock); });
  if (offset > 0 && time > std::numeric_limits<Ns>::max() - offset) return kUnknown;
  return time + offset;
}

#endif

}  // namespace tactus::platform
