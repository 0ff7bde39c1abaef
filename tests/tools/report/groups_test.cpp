#include "tools/report/compare/groups.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tools/analysis/runs.hpp"
#include "tools/text/printable.hpp"

namespace tactus::report {
namespace {

struct Captured {
  std::string file;
  std::string program = "game.exe";  ///< Empty if the capture names none.
  double frame_ms = 10;
};

Document grouped(const std::vector<Captured>& captures,
                 const Grouping& grouping = {.folders = {"."}}) {
  Document document;
  for (const Captured& capture : captures) {
    Run run = test::run_of_frame_times(std::vector(3, capture.frame_ms));
    run.name = capture.program.empty() ? file_label(capture.file) : capture.program;
    document.entries.emplace_back(std::move(run), capture.file);
  }
  group_runs(document, grouping);
  return document;
}

/// Such as "old 2; new 3 against old; ".
std::string outline(const Document& document) {
  std::string text;
  for (const Group& group : document.groups) {
    text += fmt::format("{} {}", group.label, group.runs.size());
    if (group.baseline) text += " against " + document.groups[*group.baseline].label;
    text += "; ";
  }
  return text;
}

TEST(Groups, AreNamedByTheirFolders) {
  EXPECT_EQ(outline(grouped({{"r/old/logs/a.csv"}, {"r/old/logs/b.csv"}, {"r/new/logs/c.csv"}})),
            "old 2; new 1 against old; ");
  EXPECT_EQ(outline(grouped({{"old/x.csv"}, {"new/y.csv"}})), "old 1; new 1 against old; ");
  EXPECT_EQ(
      outline(grouped({{"old/run1/x.csv"}, {"old/run2/x.csv"}, {"new/1/x.csv"}, {"new/2/x.csv"}})),
      "old 2; new 2 against old; ");
}

TEST(Groups, KnowEachToolsRepeats) {
  for (const char* form :
       {"FrameView_game.exe_2024_01_03T12010{}_Log", "game_2024-01-03_12-01-0{}",
        "pmcap-game.exe-240103-12010{}", "OCAT-game.exe-2019-03-10T9121{}",
        "Profile(20240103_12010{})", "high run {}", "Pass{}_high", "high ({})", "high-{}", "{}"}) {
    std::vector<Captured> captures;
    for (const int run : {1, 2}) {
      captures.push_back({"high/" + fmt::format(fmt::runtime(form), run) + ".csv"});
    }
    EXPECT_EQ(outline(grouped(captures)), "high 2; ") << form;
  }
}

TEST(Groups, DoNotTakeASettingsNumberForARunsNumber) {
  for (const auto& [one, other] : {std::pair{"cap-30", "cap-60"},
                                   {"vsync_0", "vsync_1"},
                                   {"sync1", "sync2"},
                                   {"1080p", "1440p"}}) {
    EXPECT_EQ(outline(grouped({{fmt::format("{}.csv", one)}, {fmt::format("{}.csv", other)}})),
              fmt::format("{0} 1; {1} 1 against {0}; ", one, other));
  }
  EXPECT_EQ(outline(grouped({{"cap-30-1.csv", ""},
                             {"cap-30-2.csv", ""},
                             {"cap-60-1.csv", ""},
                             {"cap-60-2.csv", ""}})),
            "cap-30 2; cap-60 2 against cap-30; ");
}

TEST(Groups, TakeANumberAtTheEndOfAWordForARunsOnlyInASeries) {
  EXPECT_EQ(grouped({{"fsr1.csv", ""}, {"fsr2.csv", ""}, {"fsr3.csv", ""}, {"native.csv", ""}})
                .groups.size(),
            4U);
  EXPECT_EQ(outline(grouped({{"old1.csv", ""},
                             {"old2.csv", ""},
                             {"old3.csv", ""},
                             {"new1.csv", ""},
                             {"new2.csv", ""},
                             {"new3.csv", ""}})),
            "old 3; new 3 against old; ");
}

TEST(Groups, KeepUnlikeCapturesApart) {
  const std::vector<Captured> sizes = {
      {"a/1080p.csv"}, {"a/4k.csv", "game.exe", 30}, {"b/1080p.csv"}, {"b/4k.csv", "game.exe", 30}};
  Document document = grouped(sizes);
  ASSERT_TRUE(set_baseline(document, "a"));
  EXPECT_EQ(outline(document),
            "a/1080p 1; a/4k 1; b/1080p 1 against a/1080p; b/4k 1 against a/4k; ");

  const Document forced = grouped(sizes, {GroupBy::kFolder});
  EXPECT_EQ(outline(forced), "a 2; b 2 against a; ");
  EXPECT_THAT(forced.cautions(), testing::Contains(testing::HasSubstr("differ widely")));
  EXPECT_EQ(grouped({{"run1.csv"}, {"run2.csv"}}, {GroupBy::kFile}).groups.size(), 2);
  EXPECT_EQ(grouped({{"run1.csv"}, {"run1.csv"}}).groups.size(), 2);
}

TEST(Groups, CompareTwoNamedCapturesThatDifferOnlyInTime) {
  const Document document = grouped({{"FrameView_game.exe_2024_01_03T120101_Log.csv"},
                                     {"FrameView_game.exe_2024_01_03T121530_Log.csv"}},
                                    {});
  EXPECT_EQ(outline(document),
            "2024_01_03T120101 1; 2024_01_03T121530 1 against 2024_01_03T120101; ");
}

TEST(Groups, CompareTwoFilesOrFoldersThatTheUserNamed) {
  EXPECT_EQ(grouped({{"test-1.csv"}, {"test-2.csv"}}, {}).groups.size(), 2);
  EXPECT_EQ(outline(grouped({{"build-1/x.csv"}, {"build-2/x.csv"}},
                            {.folders = {"build-1/", "build-2"}})),
            "build-1 1; build-2 1 against build-1; ");
}

TEST(Groups, CompareEachGameWithItself) {
  EXPECT_EQ(outline(grouped({{"old/1.csv", "doom"},
                             {"old/2.csv", "quake"},
                             {"new/1.csv", "quake"},
                             {"new/2.csv", "doom"},
                             {"new/3.csv", "hexen"}})),
            "old/1 1; old/2 1; new/1 1 against old/2; new/2 1 against old/1; new/3 1; ");
}

TEST(Groups, CutLongNamesToWhatDiffers) {
  EXPECT_EQ(
      outline(grouped({{"Cyberpunk2077_RTX4080_DLSS 3.5_1440p_2024-01-03_12-01-01.csv", ""},
                       {"Cyberpunk2077_RTX4080_DLSS 3.7_1440p_2024-01-04_09-30-00.csv", ""}})),
      "3.5 1; 3.7 1 against 3.5; ");
  EXPECT_EQ(outline(grouped({{"a_long_name_for_a_capture_file.csv"},
                             {"a_long_name_for_a_capture_file_rt.csv"}})),
            "file 1; file_rt 1 against file; ");
  EXPECT_EQ(outline(grouped({{"fg-off.csv"}, {"fg-on.csv"}})),
            "fg-off 1; fg-on 1 against fg-off; ");
}

}  // namespace
}  // namespace tactus::report
