#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>
#include <tactus/tactus.hpp>

#include "library/base/time.hpp"

namespace tactus {
namespace {

/// A display, and a clock that watches it.
struct Watched {
  Watched(double hertz, double advertised)
      : period(period_of(hertz)), clock(advertised > 0 ? to_ns(period_of(advertised)) : 0) {}

  /// `lateness` returns how late the next timestamp is, or kUnknown to lose it.
  void run(int vblanks, const std::function<Ns()>& lateness = [] { return 0; }) {
    for (int i = 0; i < vblanks; ++i) {
      time += period;
      if (const Ns late = lateness(); known(late)) clock.observe(to_ns(time) + late);
    }
  }

  void expect_locked(double period_error, double phase_error) const {
    EXPECT_EQ(clock.estimate().locked, 1U);
    EXPECT_NEAR(clock.estimate().period_ns, period, period_error);
    EXPECT_NEAR(clock.next(to_ns(time + period / 2)), time + period, phase_error);
  }

  double period;
  double time = 1e12;
  VsyncClock clock;
};

TEST(VsyncClock, FindsAFractionalPeriodWhateverTheHint) {
  for (const double hertz : {23.976, 59.94, 143.91, 500.0}) {
    for (const double hint : {0.0, std::round(hertz), 75.0}) {
      Watched display(hertz, hint);
      EXPECT_EQ(display.clock.estimate().locked, 0U);
      display.run(40);
      display.expect_locked(0.1, 3);
    }
  }
}

TEST(VsyncClock, FitsTheLowerEnvelopeOfLateTimestamps) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    for (const double hertz : {59.95, 143.91}) {
      std::mt19937 random(seed);
      Watched display(hertz, std::round(hertz));
      display.run(400, [&] { return static_cast<Ns>(random() % (3 * kMillisecond)); });
      display.expect_locked(display.period / 1000, 400 * kMicrosecond);
      EXPECT_NEAR(to_ms(display.clock.estimate().jitter_ns), 1.5, 0.5);
    }
  }
}

TEST(VsyncClock, ShrugsOffMissingAndVeryLateTimestamps) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    Watched display(59.95, seed % 2 == 0 ? 60 : 0);
    display.run(600, [&]() -> Ns {
      if (random() % 3 == 0) return kUnknown;
      return static_cast<Ns>(random() %
                             (random() % 20 == 0 ? 15 * kMillisecond : 100 * kMicrosecond));
    });
    display.expect_locked(500, 50 * kMicrosecond);
  }
}

TEST(VsyncClock, SeesThroughAMillisecondTimer) {
  for (const double hertz : {59.95, 75.0, 144.0, 165.0}) {
    Watched display(hertz, std::round(hertz));
    display.run(400, [&] { return kMillisecond - to_ns(display.time) % kMillisecond; });
    display.expect_locked(display.period / 2000, 400 * kMicrosecond);
  }
}

TEST(VsyncClock, AcceptsVblanksThatAreStampedInBatches) {
  Watched display(59.95, 60);
  int count = 0;
  display.run(300, [&] { return ++count % 4 == 1 ? to_ns(display.period) - 1000 : 0; });
  display.expect_locked(50, 5000);
}

TEST(VsyncClock, RelocksAfterAModeChange) {
  for (const auto& [from, to] : {std::pair{59.95, 143.91},
                                 {143.91, 59.95},
                                 {60.0, 120.0},
                                 {60.0, 59.0},
                                 {60.0, 60.5},
                                 {60.0, 50.0}}) {
    SCOPED_TRACE(testing::Message() << from << " to " << to);
    Watched display(from, std::round(from));
    display.run(300);
    display.period = period_of(to);
    display.run(40);
    display.expect_locked(10, 1000);
  }
}

TEST(VsyncClock, FollowsASmallChangeOfRate) {
  Watched display(60, 60);
  display.run(300);
  display.period = period_of(59.94);
  display.run(300);
  display.expect_locked(100, 10 * kMicrosecond);
}

TEST(VsyncClock, FollowsAJumpInPhaseAndALongPause) {
  Watched display(59.95, 60);
  display.run(100);
  for (const double jump : {3e6, -2e6, 9e6, 3600e9 + 5e6}) {
    display.time += jump;
    display.run(4);
    display.expect_locked(1, 100);
    display.run(20);
  }
}

TEST(VsyncClock, HalfRateIsBelievedOnlyIfTheHintDoesNotObject) {
  Watched advertised(60, 60);
  Watched unadvertised(60, 0);
  for (Watched* display : {&advertised, &unadvertised}) {
    display->run(100);
    display->period *= 2;
    display->run(100);
  }
  EXPECT_NEAR(advertised.clock.estimate().period_ns, period_of(60), 1);
  EXPECT_NEAR(unadvertised.clock.estimate().period_ns, period_of(30), 1);
}

TEST(VsyncClock, RarelyLocksToTimestampsWithNoGrid) {
  std::mt19937 random(1);
  VsyncClock clock(kSecond / 144);
  Ns time = 0;
  unsigned locked = 0;
  for (int i = 0; i < 10'000; ++i) {
    clock.observe(time += 7 * kMillisecond + static_cast<Ns>(random() % (10 * kMillisecond)));
    locked += clock.estimate().locked;
  }
  EXPECT_LT(locked, 100U);
}

/// The compositor of the visionOS fault: it presents one period after the tick that it dequeues,
/// and comes back for the next tick that late. Returns its frame rate.
double compositor_rate(Ns period, Ns lateness, const std::function<Ns(Ns now)>& dequeue) {
  constexpr int kFrames = 600;
  Ns now = 0;
  const auto frame = [&] { return now = dequeue(now) + period + lateness; };
  const Ns first = frame();
  for (int i = 0; i < kFrames; ++i) frame();
  return kFrames * 1e9 / static_cast<double>(now - first);
}

TEST(VsyncClock, WakingALittleLateKeepsTheTick) {
  constexpr Ns kPeriod = 16'666'625;
  for (const Ns lateness : {Ns{1}, kMicrosecond, kMillisecond, kPeriod / 2, kPeriod - 1}) {
    Ns tick = 0;
    const auto rounding_up = [&](Ns now) {
      tick += kPeriod;
      if (now > tick) tick += (now - tick + kPeriod - 1) / kPeriod * kPeriod;
      return tick;
    };
    EXPECT_NEAR(compositor_rate(kPeriod, lateness, rounding_up), 30, 0.01) << lateness;

    VsyncClock clock(kPeriod);
    const auto ours = [&](Ns now) { return clock.dequeue(now).time_ns; };
    EXPECT_NEAR(compositor_rate(kPeriod, lateness, ours), 60, 0.01) << lateness;
  }
}

TEST(VsyncClock, WholeMissedPeriodsAreSkippedAndCounted) {
  VsyncClock clock(10 * kMillisecond);
  clock.observe(0);
  EXPECT_EQ(clock.dequeue(1).time_ns, 10 * kMillisecond);
  EXPECT_EQ(clock.dequeue(11 * kMillisecond).time_ns, 20 * kMillisecond);
  const tactus_tick tick = clock.dequeue(59 * kMillisecond);
  EXPECT_EQ(tick.time_ns, 50 * kMillisecond);
  EXPECT_EQ(tick.skipped, 2U);
  EXPECT_EQ(tick.count, 4U);
}

TEST(VsyncClock, RefusesAnImpossibleHint) {
  EXPECT_EQ(VsyncClock(60).result(), TACTUS_ERROR_INVALID_REFRESH_PERIOD);
  EXPECT_EQ(VsyncClock(60).next(123), 123);
}

}  // namespace
}  // namespace tactus
