#include <gtest/gtest.h>

#include <tactus/tactus.hpp>
#include <vector>

#include "library/base/time.hpp"

namespace tactus {
namespace {

/// Frames on a 100 Hz display whose every time is dictated: 2 ms of game, then 3 ms of GPU.
class Dictated : public testing::Test {
 protected:
  static constexpr Ns kPeriod = 10 * kMillisecond;

  tactus_frame begin() { return pacer.begin_frame(now += kPeriod); }

  tactus_frame frame(Ns game = 2 * kMillisecond, bool shown = true) {
    const tactus_frame begun = begin();
    pacer.report_stage(begun.id, TACTUS_STAGE_GAME, now, now + game);
    pacer.report_stage(begun.id, TACTUS_STAGE_GPU, now + game, now + game + 3 * kMillisecond);
    if (shown) {
      pacer.report_displayed(begun.id, now + 9 * kMillisecond);
    } else {
      pacer.report_discarded(begun.id);
    }
    pacer.next_start(now + kPeriod);
    return begun;
  }

  void frames(int count) {
    for (int i = 0; i < count; ++i) frame();
  }

  tactus_frame_times times_of(std::uint64_t id) {
    tactus_frame_times times;
    EXPECT_EQ(tactus_pacer_frame_times(pacer.get(), id, &times), TACTUS_OK);
    return times;
  }

  std::vector<std::uint64_t> sunk;  // Outlives the pacer, which writes to it.
  Pacer pacer;
  Ns now = 0;
};

TEST_F(Dictated, NothingIsKnownAtFirst) {
  const tactus_stats stats = pacer.stats();
  EXPECT_EQ(stats.latency.raw_ns, TACTUS_UNKNOWN);
  EXPECT_EQ(stats.frame.average_ns, TACTUS_UNKNOWN);
  EXPECT_EQ(stats.latest.id, 0U);
  EXPECT_EQ(stats.displayed_fps, 0);
}

TEST_F(Dictated, FiguresAreRawAndAveraged) {
  frames(300);
  const tactus_frame heavy = frame(5 * kMillisecond);
  const tactus_stats stats = pacer.stats();
  EXPECT_EQ(stats.stages[TACTUS_STAGE_GAME].raw_ns, from_ms(5));
  EXPECT_EQ(stats.stages[TACTUS_STAGE_GAME].average_ns, from_ms(0.9 * 2 + 0.1 * 5));
  EXPECT_EQ(stats.stages[TACTUS_STAGE_GPU].average_ns, from_ms(3));
  EXPECT_EQ(stats.stages[TACTUS_STAGE_RENDER].raw_ns, TACTUS_UNKNOWN);
  EXPECT_EQ(stats.frame.raw_ns, kPeriod);
  EXPECT_EQ(stats.latency.average_ns, from_ms(9));
  EXPECT_LT(stats.animation_error.average_ns, kMicrosecond);
  EXPECT_NEAR(stats.displayed_fps, 100, 1e-6);
  EXPECT_EQ(stats.missed_vblanks, 0U);

  EXPECT_EQ(stats.latest.id, heavy.id);
  EXPECT_EQ(stats.latest.delta_ns, heavy.delta_ns);
  EXPECT_EQ(stats.latest.predicted_display_ns, heavy.display_ns);
  EXPECT_EQ(stats.latest.stages[TACTUS_STAGE_GPU].end_ns, heavy.start_ns + from_ms(8));
}

TEST_F(Dictated, MissedVblanksAndDiscardedFramesLowerTheDisplayedRate) {
  frames(100);
  for (int i = 0; i < 60; ++i) {
    frames(2);
    frame(2 * kMillisecond, false);
    frame();
    now += kPeriod;
  }
  frame();
  const tactus_stats stats = pacer.stats();
  EXPECT_EQ(stats.discarded_frames, 60U);
  EXPECT_EQ(stats.missed_vblanks, 120U);
  EXPECT_NEAR(stats.displayed_fps, 60, 1);
  EXPECT_EQ(stats.latest.missed_vblanks, 1U);
  EXPECT_EQ(stats.latest.animation_error_ns, stats.latest.delta_ns - 2 * kPeriod);
}

TEST_F(Dictated, AStagesWorkIsTheUnionOfItsSpans) {
  const std::uint64_t id = begin().id;
  pacer.report_span(id, TACTUS_STAGE_GPU, now + 100, now + 300);
  pacer.report_span(id, TACTUS_STAGE_GPU, now + 600, now + 700);
  pacer.report_span(id, TACTUS_STAGE_GPU, now + 200, now + 400);
  pacer.report_stage(id, TACTUS_STAGE_GPU, now + 650, now + 900);
  const tactus_stage_times gpu = times_of(id).stages[TACTUS_STAGE_GPU];
  EXPECT_EQ(gpu.work_ns, 300 + 300);
  EXPECT_EQ(gpu.begin_ns, now + 100);
  EXPECT_EQ(gpu.end_ns, now + 900);

  // A parallel queue may report after the last.
  pacer.report_stage(id, TACTUS_STAGE_RENDER, now + 50, now + 100);
  pacer.report_span(id, TACTUS_STAGE_RENDER, now, now + 70);
  EXPECT_EQ(times_of(id).stages[TACTUS_STAGE_RENDER].work_ns, 100);
}

TEST_F(Dictated, ManySpansAddUp) {
  const std::uint64_t id = begin().id;
  for (Ns i = 0; i < 100; ++i)
    pacer.report_span(id, TACTUS_STAGE_GPU, now + 10 * i, now + 10 * i + 7);
  EXPECT_EQ(times_of(id).stages[TACTUS_STAGE_GPU].work_ns, 700);
}

TEST_F(Dictated, OnlyRecentFramesAreKept) {
  frames(200);
  tactus_frame_times times;
  for (const std::uint64_t id : {0, 72, 201}) {
    EXPECT_EQ(tactus_pacer_frame_times(pacer.get(), id, &times), TACTUS_ERROR_UNKNOWN_FRAME);
  }
  EXPECT_EQ(times_of(73).start_ns, 73 * kPeriod);
}

TEST_F(Dictated, TheSinkGetsEveryFrameOnceInOrder) {
  const tactus_frame_sink sink = [](void* ids, const tactus_frame_times* times) {
    static_cast<std::vector<std::uint64_t>*>(ids)->push_back(times->id);
  };
  tactus_pacer_set_sink(pacer.get(), sink, &sunk);
  frames(50);
  EXPECT_EQ(sunk.size(), 50U);
  for (int i = 0; i < 300; ++i) {
    begin();
    if (i % 5 == 0) pacer.reset();
  }
  frames(3);
  begin();
  pacer = Pacer();
  ASSERT_EQ(sunk.size(), 354U);
  for (std::size_t i = 0; i < sunk.size(); ++i) ASSERT_EQ(sunk[i], i + 1);
}

}  // namespace
}  // namespace tactus
