#include "runtime/input_finder.hpp"

#include <gtest/gtest.h>
#include <tactus/clock.h>

#include <map>
#include <string_view>
#include <vector>

namespace tactus::runtime {
namespace {

/// Each letter is a millisecond: work, an input call, a timer's sleep, an event's, or an acquire.
/// Returns the input's time in milliseconds from the frame's beginning, or -99.
std::pair<Ns, InputBasis> input_of(std::string_view frame, InputFinder& finder, int repeats = 3) {
  const std::map<char, Pause::Kind> kinds{{'i', Pause::Kind::kInput},
                                          {'t', Pause::Kind::kTimer},
                                          {'e', Pause::Kind::kEvent},
                                          {'a', Pause::Kind::kSwapchain}};
  InputFinder::Input input;
  Ns begin = 0;
  for (Ns now = kSecond; repeats > 0; --repeats) {
    begin = now;
    std::vector<Pause> pauses;
    for (const char letter : frame) {
      if (letter != 'w') pauses.push_back({kinds.at(letter), now, now + kMillisecond});
      now += kMillisecond;
    }
    input = finder.observe(pauses, begin, now);
  }
  return {known(input.time) ? (input.time - begin) / kMillisecond : -99, input.basis};
}

void expect_input(std::string_view frame, Ns time, InputBasis basis) {
  InputFinder finder;
  EXPECT_EQ(input_of(frame, finder), std::pair(time, basis)) << frame;
}

TEST(InputFinder, TakesTheLastPollThatHasMostOfTheWorkAhead) {
  expect_input("tttiwww", 4, InputBasis::kSeen);
  expect_input("itttwww", 1, InputBasis::kSeen);
  expect_input("ititiwww", 5, InputBasis::kSeen);
  expect_input("iwwweee", 1, InputBasis::kSeen);
  expect_input("iwwwwiw", 1, InputBasis::kSeen);
}

TEST(InputFinder, APollAfterTheDrawingIsTheNextFramesInput) {
  expect_input("wwwiee", -2, InputBasis::kSeen);
}

TEST(InputFinder, WithNoPollOnlyASleepBeforeTheWorkIsLeftOut) {
  expect_input("eeewww", 3, InputBasis::kOwnSleep);
  expect_input("wwweee", -99, InputBasis::kStart);
  expect_input("aaawww", -99, InputBasis::kStart);
}

TEST(InputFinder, TheWaitMovesOnlyWhileEveryFrameBeginsWithAPoll) {
  InputFinder finder;
  input_of("wwwi", finder, 20);
  EXPECT_FALSE(finder.polls_before_work());
  input_of("iwww", finder, 20);
  EXPECT_TRUE(finder.polls_before_work());
  input_of("www", finder, 1);
  EXPECT_FALSE(finder.polls_before_work());
}

TEST(Pauses, AnOuterPauseReplacesInnerOnesAndNoneIsLostToALongFrame) {
  watch_this_thread();
  take_pauses();
  const Ns now = tactus_now();
  note_pause(Pause::Kind::kEvent, now - kMillisecond);
  note_pause(Pause::Kind::kSwapchain, now - 2 * kMillisecond);
  const std::span<const Pause> pauses = take_pauses();
  ASSERT_EQ(pauses.size(), 1U);
  EXPECT_EQ(pauses[0].kind, Pause::Kind::kSwapchain);

  for (Ns age = 1000; age > 0; --age) note_pause(Pause::Kind::kTimer, now - age * kMillisecond);
  const std::span<const Pause> many = take_pauses();
  EXPECT_EQ(many.front().begin, now - kSecond);
  EXPECT_GE(many.back().end, now);
}

}  // namespace
}  // namespace tactus::runtime
