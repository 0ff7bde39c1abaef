#include <random>

#include "samples.hpp"
#include "tools/capture/numbers.hpp"

namespace tactus::capture {
namespace {

std::string as_utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u'\uFEFF' + text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(SavedForms, GiveTheSameFrames) {
  for (const Lines& lines : {presentmon_1(), presentmon_2()}) {
    const std::string clean = joined(lines);
    const std::string semicolons = replaced(clean, ",", ";");
    const std::string quoted = '"' + replaced(joined(lines, "\"\n\""), ",", "\",\"") + '"';
    const std::vector<std::pair<const char*, std::string>> forms = {
        {"mark", "\xEF\xBB\xBF" + clean},
        {"UTF-16LE", as_utf16({clean.begin(), clean.end()}, false)},
        {"UTF-16BE", as_utf16({clean.begin(), clean.end()}, true)},
        {"CRLF", joined(lines, "\r\n")},
        {"CR", joined(lines, "\r")},
        {"blank rows", joined(lines, "\n  \n,,,\n")},
        {"trailing separator", joined(lines, ",\n")},
        {"semicolons", semicolons},
        {"decimal commas", replaced(semicolons, ".", ",")},
        {"tabs", replaced(clean, ",", "\t")},
        {"spaces", replaced(clean, ",", " , ")},
        {"quotes", quoted},
        {"quoted decimal commas", replaced(quoted, ".", ",")},
        {"title", "Frame time, run 3\n\n" + clean},
        {"totals", clean + "Total,480,,0,0,,1,2,3,4,5,6\n"},
        {"separator line", "sep=;\n" + semicolons},
        {"other names", replaced(replaced(clean, "MsBetweenP", "ms_between_p"), "CPUB", "cpu b")},
    };
    for (const auto& [name, text] : forms) {
      SCOPED_TRACE(name);
      expect_true_frames(game_in(text));
    }
  }
}

TEST(SavedForms, DecodeUtf16AcrossBlocks) {
  const std::string text = replaced(joined(presentmon_2(6000), "\r\n"), "Game", "");
  std::u16string wide;
  for (const char c : text) {
    wide += c;
    if (c == '\n' && wide.size() < text.size()) wide += u"遊🎮";
  }
  const auto run = game_in(as_utf16(wide, false));
  expect_true_frames(run, 6000);
  EXPECT_EQ(run.name, "遊🎮.exe");
}

TEST(SavedForms, ShortDecimalsRoundAsAllOthersDo) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 20'000; ++i) {
    const double value = std::ldexp(static_cast<double>(random()) - 0x1p63, -10 - i % 60);
    const std::string cell = fmt::format("{:.{}f}", value, i % 14);
    ASSERT_EQ(parse_number(cell, false), std::stod(cell)) << cell;
    ASSERT_EQ(parse_number(replaced(cell, ".", ","), true), std::stod(cell)) << cell;
  }
}

TEST(SavedForms, NamesAreValidTextWithoutControlCharacters) {
  EXPECT_EQ(game_in(replaced(joined(presentmon_2()), "Game", "Caf\xE9\x1B")).name,
            "Caf\uFFFD .exe");
}

TEST(SavedForms, DecimalCommasAndPointsMayBeMixed) {
  const auto run =
      game_in(Lines{"frame;frame_time_ms", "0;16,5", "1;17.25", "2;16,75", "3;18.5", "4;16,125"});
  EXPECT_THAT(frame_times(run), testing::ElementsAre(16.5, 17.25, 16.75, 18.5, 16.125));
  // Here each comma could as well be grouping thousands.
  EXPECT_THAT(
      refusal_of("frame;frame_time_ms\n0;16,500\n1;17.250\n2;16,750\n3;16,125\n"),
      HasSubstr("line 2 (a comma that may be a decimal mark, in a file with decimal points)"));
}

TEST(SavedForms, ThousandsMayBeGroupedAndUnitsGiven) {
  for (const char* second : {"1,016,500", "1.016.500", "1 016 500", "1016500"}) {
    const auto run = game_in(Lines{"frame;timestamp_us;gpu_load", ";us;", "0;1000000;50 %",
                                   fmt::format("1;{};60%", second), "2;1033000;70"});
    EXPECT_THAT(frame_times(run), testing::ElementsAre(-1, 16.5, 16.5)) << second;
    EXPECT_THAT(run.telemetry[Sensor::kGpuLoad], testing::ElementsAre(50, 60, 70));
  }
}

TEST(SavedForms, FrameTimesSortedEitherWayAreRefused) {
  Lines lines;
  for (int row = 0; row < 200; ++row)
    lines.push_back(fmt::format("{:.4f}", 16 + 4 * std::sin(row * row)));
  EXPECT_EQ(game_in(lines).frames.size(), 200U);
  std::ranges::sort(lines);
  EXPECT_THAT(refusal_of(joined(lines)), HasSubstr("sorted by frame time"));
  std::ranges::reverse(lines);
  EXPECT_THAT(refusal_of("frame_time_ms\n" + joined(lines)), HasSubstr("sorted by frame time"));
}

TEST(UnknownTables, AreNeverSilentlyTakenForFrameTimes) {
  const auto table = [](const char* header, double change) {
    return joined(table_of(header, [&](const TrueFrame& f) {
      return fmt::format("{},{}", f.gpu, 16 + change * f.busy);
    }));
  };
  EXPECT_THAT(game_in(table("DrawCalls,FrameInterval", 1)).notes,
              Contains(HasSubstr("column \"FrameInterval\" was taken for frame times")));
  EXPECT_THAT(refusal_of(table("DrawCalls,FrameInterval", 0)), HasSubstr("never changes"));
  EXPECT_THAT(game_in(table("gpu_ms,frame_time_ms", 0)).notes, testing::IsEmpty());
}

}  // namespace
}  // namespace tactus::capture
