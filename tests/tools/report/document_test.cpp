#include <gmock/gmock.h>

#include "tools/analysis/runs.hpp"
#include "tools/report/comparison.hpp"
#include "tools/report/json.hpp"
#include "tools/report/text.hpp"
#include "tools/report/verdict.hpp"

namespace tactus::report {
namespace {

using testing::HasSubstr;
using testing::Not;

Run sourced(const std::string& latency_source) {
  Run run = test::run_of_flips(std::vector(100, 16.0));
  run.latency_source = latency_source;
  return run;
}

TEST(Document, ShowsWhatIsUnknownAsUnknown) {
  Document document;
  document.add(test::run_of_frame_times(std::vector(100, 20.0)));
  const Json json = to_json(document);
  EXPECT_EQ(json["schema_version"], 1);
  EXPECT_EQ(json["runs"][0]["presented_fps"], 50);
  for (const char* key : {"/displayed_fps", "/missed_vblanks", "/latency_ms/mean",
                          "/latency_ms/source", "/animation_error_ms/mean", "/hitches/seen"}) {
    EXPECT_TRUE(json["runs"][0].at(Json::json_pointer(key)).is_null()) << key;
  }
  EXPECT_THAT(to_text(document), testing::ContainsRegex("Missed vblanks +unknown"));
  EXPECT_THAT(to_text(document), HasSubstr("too little to check"));
}

TEST(Document, GivesNoCleanBillToWhatItCouldNotDiagnose) {
  Document document;
  document.add(test::run_of_frame_times({16, 16}));
  EXPECT_THAT(to_text(document), Not(HasSubstr("No pacing fault")));
  EXPECT_EQ(verdict_on(document).headline, "Too few frames to diagnose");
  EXPECT_TRUE(to_json(document)["runs"][0]["faults"].is_null());
  EXPECT_THAT(verdict_on(Entry(test::run_of_frame_times(std::vector(100, 33.33)))).headline,
              HasSubstr("half the refresh rate"));
}

TEST(Document, TellsRunsOfOneNameApart) {
  const auto labels = [](const std::vector<std::pair<std::string, std::string>>& runs) {
    Document document;
    for (const auto& [name, file] : runs) document.add(tactus::Run{.name = name}, file);
    std::string all;
    for (const Entry& entry : document.entries) all += entry.label + ';';
    return all;
  };
  EXPECT_EQ(labels({{"x", "a.csv"}, {"y", "b.csv"}}), "x;y;");
  EXPECT_EQ(labels({{"x", "a.csv"}, {"x", "b.csv.gz"}, {"y", "-"}}), "a;b;standard input;");
  EXPECT_EQ(labels({{"x", "old/a.csv"}, {"x", "new/a.csv"}}), "old/a;new/a;");
  EXPECT_EQ(labels({{"x", "a.csv"}, {"x", "a.csv"}, {"y", "a.csv"}}), "x (1);x (2);y;");
  EXPECT_EQ(labels({{"x", "a.csv"}, {"y", "a.csv"}, {"x", "b.csv"}}), "a: x;a: y;b: x;");
  EXPECT_EQ(labels({{"x", "/dev/fd/63"}, {"x", "/dev/fd/62"}}), "x (1);x (2);");
}

TEST(Document, ShowsWhatItCanOfLatencyWithoutDisplayTimes) {
  auto run = test::run_of_flips(std::vector(100, 16.0));
  for (Frame& frame : run.frames) frame.stages[TACTUS_STAGE_GPU].end = frame.start + from_ms(3);
  Document document;
  document.add(run);
  EXPECT_THAT(to_text(document), Not(HasSubstr("Start to ready")));
  for (Frame& frame : run.frames) frame = {.start = frame.start, .stages = frame.stages};
  document.add(run);
  EXPECT_THAT(to_text(document), testing::ContainsRegex("Start to ready.* 3.0 +3.0"));
}

TEST(Document, CountsNoVblanksOnAVariableDisplay) {
  auto run = sourced("");
  run.display_kind = TACTUS_DISPLAY_VARIABLE;
  Document document;
  document.add(run);
  EXPECT_THAT(to_text(document), testing::ContainsRegex("Missed vblanks +not counted"));
}

TEST(Document, FlagsUnlikeSourcesAndDoesNotRankThem) {
  Document document;
  document.add(sourced("input to flip"));
  document.add(sourced("input to flip"));
  EXPECT_TRUE(document.cautions().empty());
  document.add(sourced("present to flip"), "other.csv");
  EXPECT_THAT(to_text(document), HasSubstr("unlike sources"));
  EXPECT_EQ(to_json(document)["cautions"].size(), 1);
  const Json groups = to_json(document)["groups"];
  EXPECT_TRUE(groups[1]["figures"]["latency_ms"]["difference"].is_object());
  EXPECT_TRUE(groups[2]["figures"]["latency_ms"]["difference"].is_null());
}

TEST(Document, RoundsATieTheSameInTheVerdictAndTheTable) {
  // 96.45 is a little less as a float, and a little more once the JSON has rounded it.
  Document document;
  document.add(sourced("")).metrics.displayed_fps = 96.45F;
  EXPECT_THAT(verdict_on(document).detail, HasSubstr("96.5 fps"));
  EXPECT_THAT(to_text(document), testing::ContainsRegex("Displayed fps +96.5"));
  EXPECT_EQ(format_figure(96.25, 1), "96.3");
  EXPECT_EQ(format_figure(-0.04, 1), "0.0");
}

TEST(Document, CarriesAVerbsOwnTextAndKeys) {
  Document document;
  document.add(sourced("")).sections.push_back({.keys = {{"mine", 1}}});
  document.sections.push_back(
      {"Choice", {"Take this."}, {{"", "a"}, {"row", "2"}}, {{"choice", "a"}}});
  EXPECT_EQ(to_json(document)["choice"], "a");
  EXPECT_EQ(to_json(document)["runs"][0]["mine"], 1);
  EXPECT_THAT(to_text(document), testing::EndsWith("Choice\n  Take this.\n        a\n  row   2\n"));
}

TEST(Document, KeepsANameFromDrivingTheTerminalOrBreakingTheJson) {
  auto run = sourced("");
  run.name = "a\x1b[2J\xff";
  Document document;
  document.add(run);
  EXPECT_THAT(to_text(document), Not(HasSubstr("\x1b")));
  EXPECT_EQ(Json::parse(dump(to_json(document)))["runs"][0]["name"], "a\x1b[2J\uFFFD");
}

TEST(Table, ContinuesBelowWhereItIsTooWide) {
  const Table table = {{"", "a", "b", "c"}, {"x", "1", "2", "3"}};
  EXPECT_EQ(to_text(table, 9), "    a   b\nx   1   2\n\n    c\nx   3\n");
  EXPECT_EQ(to_text(table, 1), "    a\nx   1\n\n    b\nx   2\n\n    c\nx   3\n");
}

TEST(Table, LinesUpWideCharacters) {
  EXPECT_EQ(to_text(Table{{"é", "原神"}, {"ab", "1"}}), "é    原神\nab      1\n");
}

}  // namespace
}  // namespace tactus::report
