#include "library/platform/wait.hpp"

#include <gtest/gtest.h>
#include <tactus/clock.h>

#include <array>
#include <atomic>
#include <limits>
#include <thread>
#include <vector>

#include "support/allocations.hpp"

#ifndef _WIN32
#include <pthread.h>

#include <csignal>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace tactus::platform {
namespace {

constexpr Ns kNever = std::numeric_limits<Ns>::max();

TEST(Wait, NeverReturnsEarly) {
  for (Ns length = 1; length < 30 * kMillisecond; length *= 3) {
    const Ns deadline = tactus_now() + length;
    tactus_wait_until(deadline);
    EXPECT_GE(tactus_now(), deadline);
  }
}

TEST(Wait, ADeadlineThatHasPassedIsReached) {
  Alarm alarm;
  for (const Ns deadline : {std::numeric_limits<Ns>::min(), Ns{-1}, Ns{0}, tactus_now()}) {
    EXPECT_TRUE(alarm.wait_until(deadline));
  }
}

TEST(Wait, WakesBeforeAWaitEndOnlyThatWait) {
  Alarm alarm;
  alarm.wake();
  alarm.wake();
  EXPECT_FALSE(alarm.wait_until(kNever));
  EXPECT_TRUE(alarm.wait_until(tactus_now() + kMillisecond));
}

TEST(Wait, AWakeEndsASleepThatWouldLastForEver) {
  Alarm alarm;
  int message = 0;
  std::thread waker([&] {
    tactus_wait_until(tactus_now() + 5 * kMillisecond);
    message = 1;
    alarm.wake();
  });
  EXPECT_FALSE(alarm.wait_until(kNever));
  EXPECT_EQ(message, 1);
  waker.join();
}

// A lost wake leaves a thread asleep for ever, and the test times out.
TEST(Wait, NoWakeIsLostAmongThreeThreads) {
  constexpr int kRounds = 300;
  constexpr int kWakers = 3;
  Alarm alarm;
  Alarm turns[kWakers];
  std::atomic<int> reports = 0;
  std::vector<std::thread> wakers;
  wakers.reserve(kWakers);
  for (Alarm& turn : turns) {
    wakers.emplace_back([&] {
      for (int round = 0; round < kRounds; ++round) {
        turn.wait_until(kNever);
        ++reports;
        alarm.wake();
      }
    });
  }
  for (int round = 1; round <= kRounds; ++round) {
    for (Alarm& turn : turns) turn.wake();
    while (reports < round * kWakers) EXPECT_FALSE(alarm.wait_until(kNever));
  }
  for (std::thread& waker : wakers) waker.join();
}

TEST(Wait, NeverAllocates) {
  const std::size_t before = test::allocations();
  Alarm alarm;
  alarm.wait_until(tactus_now() + kMillisecond);
  alarm.wake();
  tactus_wait_until(tactus_now() + kMillisecond);
  EXPECT_EQ(test::allocations(), before);
}

#ifndef _WIN32

std::atomic<int> signals_caught = 0;

TEST(Wait, SurvivesSignals) {
  struct sigaction action = {};
  struct sigaction previous = {};
  action.sa_handler = [](int) { ++signals_caught; };
  ASSERT_EQ(sigaction(SIGUSR1, &action, &previous), 0);
  std::atomic<bool> done = false;
  std::thread sender([&done, sleeper = pthread_self()] {
    while (!done) {
      pthread_kill(sleeper, SIGUSR1);
      tactus_wait_until(tactus_now() + 500 * kMicrosecond);
    }
  });
  while (signals_caught < 20) {
    const Ns deadline = tactus_now() + 5 * kMillisecond;
    EXPECT_TRUE(Alarm().wait_until(deadline));
    EXPECT_GE(tactus_now(), deadline);
  }
  done = true;
  sender.join();
  sigaction(SIGUSR1, &previous, nullptr);
}

#endif

#ifdef __linux__

/// The bytes of this thread's sched_attr: its policy, niceness and time slice.
std::array<std::uint64_t, 6> scheduling_attributes() {
  std::array<std::uint64_t, 6> attributes{};
  syscall(SYS_sched_getattr, 0, attributes.data(), sizeof attributes, 0);
  return attributes;
}

TEST(Wait, LeavesTheThreadAsItFoundIt) {
  std::thread([] {
    constexpr unsigned long kSlack = 123'456;
    ASSERT_EQ(prctl(PR_SET_TIMERSLACK, kSlack), 0);
    ASSERT_EQ(setpriority(PRIO_PROCESS, gettid(), 19), 0);
    const auto attributes = scheduling_attributes();
    errno = EDOM;
    tactus_wait_until(tactus_now() + 2 * kMillisecond);
    EXPECT_EQ(errno, EDOM);
    EXPECT_EQ(prctl(PR_GET_TIMERSLACK), kSlack);
    EXPECT_EQ(scheduling_attributes(), attributes);

    {
      [[maybe_unused]] const PromptWaking on_a_crowded_machine(true);
    }
    EXPECT_EQ(scheduling_attributes(), attributes);

    Alarm alarm;
    std::thread waker([&alarm] {
      tactus_wait_until(tactus_now() + 2 * kMillisecond);
      alarm.wake();
    });
    alarm.wait_until(kNever);
    waker.join();
    EXPECT_EQ(prctl(PR_GET_TIMERSLACK), kSlack);
    EXPECT_EQ(scheduling_attributes(), attributes);
  }).join();
}

#endif

}  // namespace
}  // namespace tactus::platform
