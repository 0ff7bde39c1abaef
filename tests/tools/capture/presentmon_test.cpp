#include "samples.hpp"

namespace tactus::capture {
namespace {

using WriteClock = std::function<std::string(double milliseconds)>;

Lines presentmon_23(const std::string& clock_name, const WriteClock& clock) {
  return table_of("Application,ProcessID,SwapChainAddress," + clock_name +
                      ",MsBetweenPresents,MsBetweenDisplayChange,MsUntilDisplayed,"
                      "MsBetweenAppStart,MsCPUBusy,MsCPUWait,MsGPUBusy,MsAnimationError",
                  [&](const TrueFrame& f) {
                    return fmt::format(
                        "Game.exe,12,0x1,{},{},16.7,{},{},{},{},{},-1844674407370955",
                        clock(f.present()), f.since_present, or_na(f.until_displayed()),
                        f.busy + f.wait, f.busy, f.wait, f.gpu);
                  });
}

TEST(PresentMon, ReadsVersion1) {
  const auto run = game_in(presentmon_1());
  expect_true_frames(run);
  EXPECT_EQ(run.name, "Game.exe");
  EXPECT_EQ(run.origin, "PresentMon 1.x");
  EXPECT_TRUE(run.cpu_time_includes_waits);
  EXPECT_EQ(run.frames[0].start, kUnknown);
  EXPECT_EQ(run.frames[0].frame_time, from_ms(8.25));
  EXPECT_EQ(run.frames[1].ready() - run.frames[1].present_begin, from_ms(5.5));
  EXPECT_EQ(run.frames[1].stages[TACTUS_STAGE_GPU].work, kUnknown);
  EXPECT_EQ(run.frames[1].presentation, Presentation::kComposed);
  EXPECT_EQ(run.frames[1].sync, Sync::kVsync);
}

TEST(PresentMon, ReadsVersion2) {
  const auto run = game_in(presentmon_2());
  expect_true_frames(run);
  EXPECT_EQ(run.origin, "PresentMon 2.x");
  EXPECT_EQ(run.frames[1].frame_time, from_ms(9.625));
  EXPECT_EQ(run.frames[1].delta, from_ms(8.25));
  EXPECT_EQ(run.frames[1].stages[TACTUS_STAGE_GPU].work, from_ms(5.5));
  EXPECT_EQ(run.frames[1].ready() - run.frames[1].present_begin, from_ms(5.5));
  EXPECT_EQ(run.frames[1].presentation, Presentation::kDirect);
  EXPECT_EQ(run.frames[1].sync, Sync::kTearing);
}

TEST(PresentMon, FindsEachClocksUnitWhateverItsName) {
  const auto scaled = [](double factor) {
    return [=](double ms) { return fmt::format("{:.7f}", ms * factor); };
  };
  const std::vector<std::pair<std::string, WriteClock>> clocks = {
      {"TimeInMs", scaled(1)},
      {"TimeInSeconds", scaled(1e-3)},
      {"TimeInSeconds", scaled(1)},
      {"TimeInQPC", scaled(10'000)},
      {"TimeInQPC", scaled(3'579.545)},
      {"TimeInDateTime",
       [](double ms) { return fmt::format("2025-3-9 14:05:{:012.9f}", ms / 1e3); }},
  };
  for (const auto& [name, clock] : clocks) {
    SCOPED_TRACE(name + " " + clock(1));
    Lines lines = presentmon_23(name, clock);
    expect_true_frames(game_in(lines));

    // Only the clock can show that rows are missing, and how long they took.
    lines.erase(lines.begin() + 10, lines.begin() + 20);
    const auto run = game_in(lines);
    EXPECT_TRUE(run.frames[9].after_gap);
    EXPECT_NEAR(to_ms(run.frames[9].start - run.frames[0].start),
                true_frames()[19].start - true_frames()[0].start, 0.01);
    EXPECT_THAT(run.notes, Contains(HasSubstr("lacks frames")));
  }
}

TEST(PresentMon, DoesWithoutAClockThatASpreadsheetRounded) {
  for (const char* cell : {"2.46696E+12", "05:07.1", "10.907.744"}) {
    expect_true_frames(game_in(presentmon_23("TimeInQPC", [&](double) { return cell; })));
  }
}

TEST(PresentMon, AllowsForAClockThatLosesDigitsAsItGrows) {
  Lines lines{"TimeInSeconds,MsBetweenPresents,Padding"};
  for (int i = 0; i < 100; ++i)
    lines.push_back(fmt::format("{:.6g},8,{:3000}", 999.2 + i * 0.008, 0));
  for (int i = 0; i < 100; ++i) lines.push_back(fmt::format("{:.6g},8,0", 1000 + i * 0.008));
  const auto run = game_in(lines);
  EXPECT_EQ(run.frames.size(), 200U);
  EXPECT_THAT(run.notes, testing::IsEmpty());
}

TEST(PresentMon, IgnoresAWrappedAnimationError) {
  const auto run = game_in(presentmon_23("TimeInMs", or_na));
  EXPECT_EQ(run.frames[2].delta, run.frames[2].start - run.frames[1].start);
}

TEST(PresentMon, TakesTheDeltaFromTheGamesMarkers) {
  // The game steps by 10 ms, whatever its CPU starts do.
  const auto run = game_in(Lines{"CPUStartTime,CPUBusy,CPUWait,DisplayLatency,AnimationError",
                                 "0,7,1,20,NA", "8,11,1,23,-1", "20,7,1,NA,NA", "28,7,1,22,1"});
  EXPECT_EQ(run.frames[1].delta, from_ms(10));
  EXPECT_EQ(run.frames[2].delta + run.frames[3].delta, from_ms(20));
  EXPECT_THAT(run.delta_source, HasSubstr("markers"));
}

void expect_doubled_frames(const tactus::Run& run) {
  ASSERT_EQ(run.frames.size(), 40U);
  for (std::size_t i = 2; i < run.frames.size(); ++i) {
    const Frame& frame = run.frames[i];
    ASSERT_EQ(frame.generated, i % 2 == 0) << i;
    ASSERT_FALSE(frame.after_gap) << i;
    ASSERT_EQ(frame.displayed - run.frames[i - 1].displayed, from_ms(10)) << i;
    ASSERT_EQ(frame.frame_time, frame.generated ? 0 : from_ms(20)) << i;
    ASSERT_EQ(frame.delta, frame.generated ? kUnknown : from_ms(20)) << i;
    ASSERT_EQ(frame.start, frame.generated ? kUnknown : frame.displayed - from_ms(45)) << i;
  }
}

TEST(PresentMon, TellsGeneratedFramesFromRenderedOnes) {
  const std::string current =
      "FrameType,TimeInMs,MsBetweenPresents,MsUntilDisplayed,CPUStartTimeInMs,MsBetweenAppStart,"
      "MsCPUBusy,MsCPUWait";
  Lines older{"FrameType,CPUStartTime,FrameTime,CPUBusy,CPUWait,DisplayLatency"};
  Lines one_present{current};
  Lines own_presents{current};
  for (int start = 0; start < 400; start += 20) {
    older.push_back(fmt::format("AMD AFMF,{},0,0,0,35", start));
    older.push_back(fmt::format("Application,{},20,19,1,45", start));
    one_present.push_back(fmt::format("AMD AFMF,{},20,16,{},0,0,0", start + 19, start));
    one_present.push_back(fmt::format("Application,{},20,26,{},20,19,1", start + 19, start));
    own_presents.push_back(fmt::format("Intel XeSS-FG,{},10,5,{},0,0,0", start + 30, start));
    own_presents.push_back(fmt::format("Application,{},10,5,{},20,19,1", start + 40, start));
  }
  for (const Lines& lines : {older, one_present, own_presents}) {
    SCOPED_TRACE(lines[1]);
    expect_doubled_frames(game_in(lines));
  }
}

TEST(PresentMon, DiscardsAFrameReplacedAtItsOwnFlip) {
  const auto run = game_in(Lines{"MsBetweenPresents,MsUntilDisplayed", "5,20", "5,15", "5,26"});
  EXPECT_EQ(run.frames[0].fate, Fate::kDiscarded);
  EXPECT_EQ(run.frames[1].fate, Fate::kDisplayed);
}

TEST(PresentMon, LeavesWhatWasNotTrackedUnknown) {
  const auto run = game_in(Lines{"CPUStartTime,CPUBusy,CPUWait,GPULatency,GPUBusy,GPUWait",
                                 "0,7,1,0,0,0", "8,7,1,0,0,0"});
  EXPECT_EQ(run.frames[1].fate, Fate::kNotKnown);
  EXPECT_EQ(run.frames[1].ready(), kUnknown);
  EXPECT_EQ(run.frames[1].stages[TACTUS_STAGE_GPU].work, kUnknown);
  EXPECT_EQ(run.frames[1].sync, Sync::kNotKnown);
}

TEST(PresentMon, KeepsAFrameWhoseFateTheToolLost) {
  Lines lines = presentmon_1();
  lines[4] = with_field(lines[4], 6, "Error");
  const auto run = game_in(lines);
  ASSERT_EQ(run.frames.size(), 40U);
  EXPECT_EQ(run.frames[3].fate, Fate::kNotKnown);
}

TEST(PresentMon, ReadsOcatsShortRows) {
  Lines lines = presentmon_1();
  lines[0] += ",Motherboard,OS,Comment";
  lines[1] += ",\"Maker, Inc.\",Windows";
  const auto run = game_in(lines);
  expect_true_frames(run);
  EXPECT_EQ(run.origin, "OCAT");
}

TEST(PresentMon, ReadsJoinedFiles) {
  const auto run = game_in(joined(presentmon_2()) + "\xEF\xBB\xBF" + joined(presentmon_2()));
  ASSERT_EQ(run.frames.size(), 80U);
  EXPECT_TRUE(run.frames[40].after_gap);
  EXPECT_GT(run.frames[40].start, run.frames[39].start);
}

TEST(PresentMon, KeepsTheOrderOfRowsThatSpanManyBlocks) {
  expect_true_frames(game_in(presentmon_2(30'000)), 30'000);
}

TEST(PresentMon, TellsOfASwapIntervalOfTwo) {
  EXPECT_EQ(game_in(presentmon_1()).swap_interval, 0);
  EXPECT_EQ(game_in(replaced(joined(presentmon_1()), ",0x1,1,", ",0x1,2,")).swap_interval, 2);
}

}  // namespace
}  // namespace tactus::capture
