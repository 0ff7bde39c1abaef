#include <gtest/gtest.h>
#include <tactus/clock.h>

#include <limits>

#include "library/platform/other_clock.hpp"
#include "library/platform/performance_counter.hpp"

namespace tactus::platform {
namespace {

Ns system_clock_now() {
#ifdef _WIN32
  LARGE_INTEGER frequency;
  LARGE_INTEGER counter;
  QueryPerformanceFrequency(&frequency);
  QueryPerformanceCounter(&counter);
  return ticks_to_ns(counter.QuadPart, frequency.QuadPart);
#else
  return read_clock(CLOCK_MONOTONIC);
#endif
}

TEST(Clock, IsTheSystemsOwnWithNoOffset) {
  const Ns before = system_clock_now();
  const Ns now = tactus_now();
  EXPECT_LE(before, now);
  EXPECT_LE(now, system_clock_now());
}

TEST(Clock, CounterTicksConvertExactlyAfterYearsOfUptime) {
  constexpr Ns kTenYears = 315'360'000;
  EXPECT_EQ(ticks_to_ns(kTenYears * 10'000'000 + 1, 10'000'000), kTenYears * kSecond + 100);
  EXPECT_EQ(ticks_to_ns(kTenYears * 3'579'545 + 1, 3'579'545), kTenYears * kSecond + 279);
  EXPECT_EQ(ticks_to_ns(kTenYears * 4'000'000'000 - 4, 4'000'000'000), kTenYears * kSecond - 1);
}

TEST(OtherClock, AnInterruptedReadingIsTakenAgain) {
  int readings = 0;
  offset_from([&readings] {
    if (++readings == 1) tactus_wait_until(tactus_now() + kMillisecond);
    return tactus_now();
  });
  EXPECT_GE(readings, 2);
}

#ifndef _WIN32

TEST(OtherClock, AReadingLandsWhereItWasTaken) {
  for (const clockid_t clock : {CLOCK_MONOTONIC, CLOCK_MONOTONIC_RAW, CLOCK_REALTIME}) {
    const Ns before = tactus_now();
    const Ns converted = from_clock(clock, read_clock(clock));
    const Ns after = tactus_now();
    // However long the thread was held up, the error is within that time.
    EXPECT_GE(converted, before - (after - before)) << clock;
    EXPECT_LE(converted, after + (after - before)) << clock;
  }
}

TEST(OtherClock, UnknownClocksAndImpossibleTimesAreUnknown) {
  EXPECT_EQ(from_clock(static_cast<clockid_t>(9999), kSecond), kUnknown);
  EXPECT_EQ(from_clock(CLOCK_REALTIME, kUnknown), kUnknown);
  EXPECT_EQ(from_clock(CLOCK_THREAD_CPUTIME_ID, std::numeric_limits<Ns>::max()), kUnknown);
}

#endif

}  // namespace
}  // namespace tactus::platform
