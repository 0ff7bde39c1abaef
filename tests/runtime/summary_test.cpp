#include "runtime/summary.hpp"

#include <gmock/gmock.h>

namespace tactus::runtime {
namespace {

using testing::HasSubstr;

/// At 100 fps, each frame presented 2 ms after its start.
Summary summary_of(Treatment treatment, Ns held, Ns until_displayed) {
  Summary summary;
  for (Ns start = 0; start <= kSecond; start += 10 * kMillisecond) {
    tactus_frame_times frame{};
    frame.start_ns = start;
    frame.held_ns = held;
    frame.present_begin_ns = frame.present_end_ns = start + 2 * kMillisecond;
    frame.display_ns = known(until_displayed) ? start + until_displayed : kUnknown;
    summary.add(frame, treatment);
  }
  return summary;
}

TEST(Summary, GivesTheRateTheWaitAndTheLatency) {
  const Summary summary = summary_of(Treatment::kAtPresent, 7 * kMillisecond, 5 * kMillisecond);
  EXPECT_EQ(summary.text("game", "  Compared.\n"),
            "tactus: game: 101 frames in 1.0 s, 100.00 fps, 1% low 100\n"
            "  Paced by waiting after each present (100% of frames, held back 7.0 ms each).\n"
            "  Latency 5.0 ms from start to display, by none; 0 missed vblanks.\n"
            "  Compared.\n");
  EXPECT_EQ(summary.figures(), "5.0 ms from start to display, at 100.00 fps, 1% low 100.\n");
}

TEST(Summary, SaysWhenPacingDidNothingAndWhatItCouldNotSee) {
  const std::string paced = summary_of(Treatment::kReflex, 0, kUnknown).text("game", "");
  EXPECT_THAT(paced, HasSubstr("found no queue to remove"));
  EXPECT_THAT(paced, HasSubstr("2.0 ms from start until rendered"));
  EXPECT_THAT(paced, HasSubstr("No display times"));
  EXPECT_THAT(summary_of(Treatment::kObserved, 0, kUnknown).text("game", ""),
              HasSubstr("as asked (100% of frames).\n"));
}

TEST(Summary, TheOnePercentLowIsTheFrameThatOnePercentAreSlowerThan) {
  const auto low_with = [](int frames, int slow_frames) {
    FrameTimeHistogram times;
    for (int frame = 0; frame < frames; ++frame) times.add(from_ms(frame < slow_frames ? 40 : 10));
    return times.one_percent_low_fps().value_or(0);
  };
  EXPECT_NEAR(low_with(1000, 10), 100, 0.25);
  EXPECT_NEAR(low_with(1000, 11), 25, 0.07);
  EXPECT_EQ(low_with(99, 0), 0);
}

TEST(Summary, NamesTheUsualLimitAndNotTheLast) {
  Summary summary;
  for (const auto limit : {TACTUS_LIMIT_GPU, TACTUS_LIMIT_GPU, TACTUS_LIMIT_MAX_FPS}) {
    summary.note(limit, {});
  }
  EXPECT_THAT(summary.text("game", ""), HasSubstr("limited by: GPU."));
}

}  // namespace
}  // namespace tactus::runtime
