#include "runtime/summary.hpp"

#include <gmock/gmock.h>

namespace tactus::runtime {
namespace {

using testing::HasSubstr;

/// At 100 fps, each frame presented 2 ms after its start.
Summary summary_of(Treatment treatment, Ns held, Ns until_displayed,
                   InputBasis basis = InputBasis::kStart) {
  Summary summary;
  for (Ns start = 0; start <= kSecond; start += 10 * kMillisecond) {
    tactus_frame_times frame{};
    frame.start_ns = start;
    frame.held_ns = held;
    frame.present_begin_ns = frame.present_end_ns = start + 2 * kMillisecond;
    frame.display_ns = known(until_displayed) ? start + until_displayed : kUnknown;
    summary.add(frame, {.treatment = treatment, .input = {.basis = basis}});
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
  const std::optional<RunFigures> kept = parse_figures(format_figures(summary.figures("Vulkan")));
  EXPECT_EQ(kept.value_or(RunFigures{}).latency_ms, 5);
  EXPECT_EQ(kept.value_or(RunFigures{}).conditions, "Vulkan at 0x0, vsync off, timed by none");
}

TEST(Summary, CallsALowerBoundOne) {
  const auto text_with = [](InputBasis basis, std::uint32_t early) {
    Summary summary = summary_of(Treatment::kAtPresent, 0, 5 * kMillisecond, basis);
    summary.note(TACTUS_LIMIT_DISPLAY, {.times_are_early = early}, {});
    return summary.text("game", "");
  };
  EXPECT_THAT(text_with(InputBasis::kSeen, 0), HasSubstr("Latency 5.0 ms from input"));
  EXPECT_THAT(text_with(InputBasis::kSeen, 1), HasSubstr("Latency 5.0 ms or more"));
  EXPECT_THAT(text_with(InputBasis::kOwnSleep, 0), HasSubstr("Latency 5.0 ms or more"));
  EXPECT_THAT(text_with(InputBasis::kOtherThread, 0), HasSubstr("Latency 5.0 ms or more"));
}

TEST(Summary, ClaimsAGainOnlyAgainstALikeRunAndForTheThreadThatReadsInput) {
  const RunFigures now{5, 60, "the same"};
  const auto against = [&](double latency, const char* conditions, Outcome outcome) {
    return verdict_lines(now, outcome, RunFigures{latency, 60, conditions});
  };
  EXPECT_THAT(against(30, "the same", Outcome::kHeldBack), HasSubstr("It helped: "));
  EXPECT_THAT(against(5.5, "the same", Outcome::kHeldBack), HasSubstr("It did not help: "));
  EXPECT_THAT(against(30, "another", Outcome::kHeldBack), testing::Not(HasSubstr("30")));
  EXPECT_THAT(against(30, "the same", Outcome::kHeldOtherThread), HasSubstr("cannot tell"));
  EXPECT_EQ(
      summary_of(Treatment::kAtPresent, 7 * kMillisecond, 1, InputBasis::kOtherThread).outcome(),
      Outcome::kHeldOtherThread);
  EXPECT_EQ(summary_of(Treatment::kOptionOff, 0, 1).outcome(), Outcome::kOptionOff);
  EXPECT_FALSE(parse_figures("32.4 ms from start to display, at 60.12 fps.\n"));
}

TEST(Summary, SaysWhenPacingDidNothingAndWhatItCouldNotSee) {
  const std::string paced = summary_of(Treatment::kReflex, 0, kUnknown).text("game", "");
  EXPECT_THAT(paced, HasSubstr("found no queue to remove"));
  EXPECT_THAT(paced, HasSubstr("2.0 ms or more from start until rendered"));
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
    summary.note(limit, {}, {});
  }
  EXPECT_THAT(summary.text("game", ""), HasSubstr("limited by: GPU."));
}

}  // namespace
}  // namespace tactus::runtime
