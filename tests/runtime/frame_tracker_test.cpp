#include "runtime/frame_tracker.hpp"

#include <gtest/gtest.h>
#include <tactus/stats.h>

namespace tactus::runtime {
namespace {

/// Times are in milliseconds.
class Tracking : public testing::Test {
 protected:
  static tactus_pacer* create_pacer() {
    const tactus_pacer_config config = tactus_pacer_default_config();
    tactus_pacer* created = nullptr;
    tactus_pacer_create(&config, &created);
    return created;
  }
  static std::thread::id other_thread() {
    std::jthread thread([] {});
    return thread.get_id();
  }
  ~Tracking() override { tactus_pacer_destroy(pacer); }

  static Ns at(double ms) { return kSecond + from_ms(ms); }

  /// Returns the new frame, or 0.
  std::uint64_t ask(double ms, Tag tag = {}, double cpu_ms = 0) {
    const Call call{at(ms), game, from_ms(cpu_ms)};
    if (!tracker.ask(call, tag)) return 0;
    const tactus_frame frame = tactus_begin_frame(pacer, call.time);
    tracker.begin(frame, call, tag);
    return frame.id;
  }

  std::uint64_t present(double ms, std::thread::id thread, Tag tag = {}) {
    const std::uint64_t id = tracker.present({at(ms), thread}, tag).id;
    tracker.present_returned(at(ms));
    return id;
  }

  tactus_frame_times times(std::uint64_t id) {
    tactus_frame_times found{};
    EXPECT_EQ(tactus_pacer_frame_times(pacer, id, &found), TACTUS_OK);
    return found;
  }
  double work(std::uint64_t id, tactus_stage stage) {
    return to_ms(times(id).stages[stage].work_ns);
  }

  tactus_pacer* pacer = create_pacer();
  FrameTracker tracker{pacer};
  const std::thread::id game = std::this_thread::get_id();
  const std::thread::id render = other_thread();
};

TEST_F(Tracking, FramesThatAMinimisedGameNeverPresentedAreForgotten) {
  std::uint64_t newest = 0;
  for (int frame = 0; frame < 20; ++frame) newest = ask(10 * frame);
  EXPECT_EQ(present(195, render), newest);
  newest = ask(200);
  EXPECT_EQ(present(205, render), newest);
}

TEST_F(Tracking, TheThreadsOwnWaitsAreNotWork) {
  ask(0);
  tracker.waited(game, at(1), at(9));
  tracker.waited(render, at(9), at(11));
  EXPECT_EQ(tracker.submit({}), 1U);
  EXPECT_TRUE(tracker.present({at(12), game}, {}).submitted_work);
  EXPECT_EQ(work(1, TACTUS_STAGE_GAME), 4);
}

TEST_F(Tracking, UnmarkedFramesOfTwoThreadsArePresentedInOrder) {
  ask(0);
  ask(4);
  EXPECT_EQ(tracker.submit({}), 1U);
  EXPECT_EQ(present(7, render), 1U);
  ask(8);
  EXPECT_EQ(present(11, render), 2U);
  EXPECT_EQ(work(1, TACTUS_STAGE_GAME), 4);
  EXPECT_EQ(work(1, TACTUS_STAGE_RENDER), 3);
  EXPECT_EQ(work(2, TACTUS_STAGE_RENDER), 3);
}

TEST_F(Tracking, AGameThreadReleasedByAPresentIsChargedItsCpuTime) {
  ask(0, 1, 0);
  ask(3, 2, 3);
  present(16, render);
  ask(16.1, 3, 6);
  EXPECT_EQ(work(2, TACTUS_STAGE_GAME), 3);
}

TEST_F(Tracking, MarksGiveTheStages) {
  ask(0);
  tracker.mark(Mark::kSimulationBegin, 70, at(0));
  tracker.mark(Mark::kSimulationEnd, 70, at(2));
  tracker.mark(Mark::kRenderBegin, 70, at(5));
  ask(5);
  tracker.mark(Mark::kSimulationBegin, 71, at(5));
  EXPECT_EQ(tracker.submit(71), 2U);
  EXPECT_EQ(present(8, render, 70), 1U);
  EXPECT_EQ(work(1, TACTUS_STAGE_GAME), 2);
  EXPECT_EQ(work(1, TACTUS_STAGE_RENDER), 3);
}

TEST_F(Tracking, AMarkBeforeTheSleepNamesTheFrameAfterIt) {
  for (std::uint64_t frame = 1; frame < 4; ++frame) {
    tracker.mark(Mark::kSimulationBegin, 100 + frame, at(0));
    EXPECT_EQ(ask(static_cast<double>(frame)), frame);
  }
  EXPECT_EQ(present(9, render, 102), 2U);
}

TEST_F(Tracking, AskingTwiceBeginsOneFrame) {
  present(0, game);
  EXPECT_EQ(ask(1), 1U);
  EXPECT_EQ(ask(2), 0U);
  EXPECT_EQ(present(3, game), 1U);
  EXPECT_EQ(ask(4, 9), 2U);
  EXPECT_EQ(ask(5, 9), 0U);
}

TEST_F(Tracking, ASecondPresentOfAFrameDoesNotTakeTheNextOne) {
  ask(0, 1);
  ask(1, 2);
  tracker.mark(Mark::kPresent, 1, at(2));
  EXPECT_EQ(present(2, render), 1U);
  tracker.mark(Mark::kPresent, 1, at(3));
  EXPECT_EQ(present(3, render), 0U);
  tracker.mark(Mark::kPresent, 2, at(4));
  EXPECT_EQ(present(4, render), 2U);
}

TEST_F(Tracking, AFrameFromBeforeTheFirstSleepDoesNotTakeTheNextOne) {
  ask(0, 50);
  tracker.mark(Mark::kPresent, 49, at(1));
  EXPECT_EQ(present(1, render), 0U);
  ask(2, 51);
  tracker.mark(Mark::kPresent, 50, at(3));
  EXPECT_EQ(present(3, render), 1U);
}

TEST_F(Tracking, MarksWinOverAPresentIdThatCountsDifferently) {
  ask(0, 1);
  ask(1, 2);
  tracker.mark(Mark::kPresent, 1, at(2));
  EXPECT_EQ(present(2, render, 2), 1U);
}

TEST_F(Tracking, FramesThatAreNeverPresentedAreDiscarded) {
  for (std::uint64_t frame = 1; frame <= 10; ++frame) ask(static_cast<double>(frame), frame);
  tracker.mark(Mark::kPresent, 9, at(11));
  EXPECT_EQ(present(11, render), 9U);
  EXPECT_EQ(times(1).discarded, 1U);
  EXPECT_EQ(times(8).discarded, 1U);
  EXPECT_EQ(times(10).discarded, 0U);
}

}  // namespace
}  // namespace tactus::runtime
