#include <algorithm>

#include "samples.hpp"
#include "support/files.hpp"
#include "support/property.hpp"

namespace tactus::capture {
namespace {

/// Line 12 is gone, and all else is as in the clean file.
void expect_line_12_skipped(const Lines& clean, const std::string& damaged) {
  SCOPED_TRACE(damaged);
  Lines lines = clean;
  lines[11] = damaged;
  const auto run = game_in(lines);
  auto expected = game_in(clean);
  expected.frames.erase(expected.frames.begin() + 10);
  ASSERT_EQ(frame_times(run), frame_times(expected));
  EXPECT_EQ(run.frames.back().present_begin, expected.frames.back().present_begin);
  EXPECT_TRUE(run.frames[10].after_gap);
  EXPECT_EQ(run.skipped_rows, 1U);
  EXPECT_THAT(run.notes, Contains(HasSubstr("line 12 (")));
}

TEST(Damage, SkipsAndCountsADamagedRow) {
  const std::vector<std::pair<Lines, std::size_t>> files = {{presentmon_1(), 8},
                                                            {presentmon_2(), 7}};
  for (const auto& [clean, frame_time] : files) {
    const std::string& row = clean[11];
    for (const char* cell : {"7000.5", "-8", "8x", "#VALUE!", "inf", "1e300", "7000,8"}) {
      expect_line_12_skipped(clean, with_field(row, frame_time, cell));
    }
    expect_line_12_skipped(clean, row.substr(0, 50));
    expect_line_12_skipped(clean, row.substr(0, 50) + row);
    expect_line_12_skipped(clean, replaced(row, ",0x1,", ","));
    expect_line_12_skipped(clean, std::string(5000, '\0'));
  }
}

TEST(Damage, KeepsALongFrameThatTheClockBearsOut) {
  const auto run = game_in(Lines{"TimeInSeconds,MsBetweenPresents", "1,10", "1.01,10", "1.02,10",
                                 "8.02,7000", "8.03,10"});
  EXPECT_THAT(frame_times(run), testing::ElementsAre(10, 10, 10, 7000, 10));
}

TEST(Damage, SkipsALastRowCutOffAnywhere) {
  const std::string whole = joined(presentmon_1());
  const std::size_t last_row = whole.size() - presentmon_1().back().size() - 1;
  for (std::size_t size = last_row + 1; size < whole.size() - 1; ++size) {
    const auto run = game_in(whole.substr(0, size));
    ASSERT_EQ(run.frames.size(), 39U) << whole.substr(last_row, size - last_row);
    ASSERT_THAT(run.notes, Contains(HasSubstr("line 41 (cut off)")));
  }
  expect_true_frames(game_in(whole.substr(0, whole.size() - 1)));
}

TEST(Damage, NumbersLinesAcrossBlocks) {
  Lines lines = presentmon_2(20'000);
  for (std::size_t i = 1; i <= 12; ++i) lines[i * 1500] = "oops";
  EXPECT_THAT(game_in(joined(lines, "\r\n")).notes,
              Contains(HasSubstr("line 15001 (too few fields) and 2 more")));
}

TEST(Damage, RefusesAFileThatIsMostlyDamaged) {
  Lines lines = presentmon_2();
  for (std::size_t i = 10; i < lines.size(); ++i) lines[i] = with_field(lines[i], 8, "?");
  EXPECT_THAT(refusal_of(joined(lines)), HasSubstr("31 of its 40 rows are damaged: line 11"));
}

TEST(Damage, RefusesRowsThatASpreadsheetHasSorted) {
  const auto frame_log = [](const std::string& header, const char* row) {
    return table_of(header, [&](const TrueFrame& f) {
      return fmt::format(fmt::runtime(row), f.since_present, f.present(), 1e3 / f.since_present,
                         f.present() * 1e6);
    });
  };
  for (const Lines& clean :
       {presentmon_1(), presentmon_2(), frame_log("frame_time_ms,timestamp_ms", "{0},{1}"),
        frame_log("fps,frametime,cpu_load,elapsed", "{2},{0},1,{3:.0f}"),
        frame_log("run,frame,time_s,frame_time_ms,display_interval_ms", "a,{1},{1}e-3,{0},")}) {
    SCOPED_TRACE(clean[0]);
    EXPECT_EQ(game_in(clean).frames.size(), 40U);
    Lines lines = clean;
    std::reverse(lines.begin() + 1, lines.end());
    EXPECT_THAT(refusal_of(joined(lines)), HasSubstr("not in order of time"));
    for (std::size_t i = 0; i < 40; ++i) lines[1 + i] = clean[1 + i * 11 % 40];
    EXPECT_THAT(refusal_of(joined(lines)), HasSubstr("not in order of time"));
  }
}

TEST(Damage, RefusesTooManySwapChainsFromAnyThread) {
  Lines lines{"ProcessID,MsBetweenPresents,Padding"};
  for (int i = 0; i < 20'000; ++i) lines.push_back(fmt::format("{},10,{:80}", i, 0));
  EXPECT_THAT(refusal_of(joined(lines)), HasSubstr("more than 10000 swap chains"));
}

TEST(Damage, SaysWhatAUselessFileIs) {
  const std::vector<std::pair<std::string, std::string>> files = {
      {"", "test.csv: is empty"},
      {"\xEF\xBB\xBF \r\n", "is empty"},
      {presentmon_2()[0], "header but no frames"},
      {std::string(300, '\0'), "is not text"},
      {"00, 03-06-2021 18:55:13, Hardware monitoring log v1.6\n02,x,Frametime\n", "Afterburner"},
      {"Date,Time,Core Clock [MHz],Frame Time [ms]\n1.1.2025,1:00:00,4000,16\n", "polls"},
      {"0.1% Min FPS,1% Min FPS,Average FPS\n50,55,60\n", "summary"},
      {"Time Stamp,Application,Avg FPS\n1,a,60\n", "summary"},
      {"fps\n60\n59\n61\n", "frame rates"},
      {"Application,SwapChainAddress\na,0x1\n", "no MsBetweenPresents"},
      {"os,cpu,gpu,ram\nLinux,a,b,1\n", "MangoHud log that ends"},
      {"1\n2\n3\n4\n", "count up"},
      {"** Graphics info for pid 1 [app] **\nTotal frames rendered: 9\n", "framestats"},
      {"1,16\n2,17\n3,16\n", "is not a capture"},
      {"1,16.5\n2,17.5\n3,16.5\n", "is not a capture"},
      {"price\n3\n9\n4\n", "begins \"price\""},
      {"time,temperature\n1,20\n3,21\n5,20\n", "is not a capture"},
      {"\x1B[31mred\n", "begins \" [31mred\""},
  };
  for (const auto& [text, message] : files) EXPECT_THAT(refusal_of(text), HasSubstr(message));
}

TEST(Damage, NamesAPathThatCannotBeRead) {
  const test::TempDir folder;
  EXPECT_THAT([&] { read_capture(folder / "none.csv"); },
              testing::ThrowsMessage<Error>(HasSubstr("none.csv: No such file")));
  EXPECT_THAT([&] { read_capture(folder.path()); },
              testing::ThrowsMessage<Error>(HasSubstr("is a folder")));
}

TEST(Damage, NoOneEditMakesALongFrame) {
  test::expect_property([] {
    static const Lines files = {joined(presentmon_1()), joined(presentmon_2())};
    const auto within = [](std::size_t from, std::size_t to) {
      return *rc::gen::resize(100, rc::gen::inRange(from, to));
    };
    std::string text = files[within(0, 2)];
    // From the third row on, since the first has nothing to be checked against.
    text.replace(within(450, text.size()), within(0, 150), within(0, 3),
                 "0179.,-e\n\""[within(0, 10)]);
    for (const auto& run : parse_capture(text, "test.csv")) {
      if (run.frames.size() > 1) RC_ASSERT(std::ranges::max(frame_times(run)) < 30);
    }
  });
}

}  // namespace
}  // namespace tactus::capture
