#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/process.hpp"

namespace tactus::cli {
namespace {

using testing::HasSubstr;

/// Ten seconds of a light game that is four frames ahead of a 60 Hz display, and of its launcher.
std::string queued_capture() {
  std::string text =
      "Application,ProcessID,SwapChainAddress,PresentRuntime,SyncInterval,PresentFlags,"
      "AllowsTearing,PresentMode,CPUStartTime,FrameTime,CPUBusy,CPUWait,GPULatency,GPUTime,GPUBusy,"
      "GPUWait,DisplayLatency,DisplayedTime\n";
  for (int frame = 0; frame < 600; ++frame) {
    const std::string rest = ",DXGI,1,0,0,Hardware: Independent Flip," +
                             std::to_string(frame * 16.6667) +
                             ",16.6667,4,12.6667,4,6,6,0,66.6668,16.6667\n";
    text += "game.exe,10,0x1" + rest;
    if (frame < 30) text += "launcher.exe,11,0x2" + rest;
  }
  return text;
}

class Analyze : public testing::Test {
 protected:
  static test::Outcome analyze(test::Arguments arguments) {
    arguments.insert(arguments.begin(), {TACTUS_BIN_DIR "/tactus", "analyze"});
    return test::run_program(arguments);
  }

  static nlohmann::json runs_of(test::Arguments arguments) {
    arguments.emplace_back("--json");
    const test::Outcome outcome = analyze(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out)["runs"];
  }

  /// Runs a line of the shell in the folder.
  [[nodiscard]] test::Outcome shell(const std::string& line) const {
    return test::run_program({"bash", "-c", R"(cd "$0"; PATH=$1:$PATH; set -o pipefail; )" + line,
                              folder.path(), TACTUS_BIN_DIR});
  }

  test::TempDir folder;
  std::string capture = test::write_file(folder / "game.csv", queued_capture());
  std::string plain = test::write_file(folder / "plain.txt", "frame_time_ms\n20\n20\n20\n20\n");
};

TEST_F(Analyze, MeasuresDiagnosesAndEstimates) {
  const nlohmann::json run = runs_of({capture})[0];
  EXPECT_EQ(run["name"], "game.exe");
  EXPECT_NEAR(run["displayed_fps"], 60, 0.01);
  EXPECT_NEAR(run["latency_ms"]["mean"], 66.67, 0.01);
  EXPECT_EQ(run["missed_vblanks"], 0);
  EXPECT_EQ(run["findings"][0]["id"], "full-queue");
  EXPECT_NEAR(run["what_if"]["reproduced"]["latency_ms"], 66.67, 5);
  EXPECT_LT(run["what_if"]["estimates"].back()["latency_ms"], 20);
  EXPECT_THAT(analyze({capture}).out,
              testing::AllOf(HasSubstr("full-queue"), HasSubstr("What if")));
}

TEST_F(Analyze, ComparesChoosesAndTrims) {
  EXPECT_EQ(runs_of({capture, plain})[1]["presented_fps"], 50);
  EXPECT_EQ(runs_of({capture}).size(), 1);
  EXPECT_EQ(runs_of({capture, "--all"}).size(), 2);
  EXPECT_EQ(runs_of({capture, "--process", "launcher"})[0]["frames"], 30);
  EXPECT_NEAR(runs_of({capture, "--from", "2", "--to", "4"})[0]["frames"], 120, 1);
  EXPECT_EQ(runs_of({plain, "--refresh", "144"})[0]["refresh_hz"], 144);
}

TEST_F(Analyze, ReadsAFolderAndLeavesOutWhatIsNoCapture) {
  test::write_file(folder / "game_summary.csv", "Average FPS\n60\n");
  for (int time = 0; time < 2; ++time) {
    const nlohmann::json runs = runs_of({folder.path(), "--html", folder / "report.html"});
    ASSERT_EQ(runs.size(), 2);
    EXPECT_EQ(runs[1]["file"], plain);
  }
  EXPECT_THAT(analyze({folder.path()}).err, HasSubstr("game_summary.csv, which is not a capture"));
  EXPECT_THAT(shell("mkdir none; tactus analyze none").err, HasSubstr("none: holds no captures"));
}

TEST_F(Analyze, LeavesAFoldersExportOutButNotItsDamagedCapture) {
  EXPECT_EQ(shell("tactus analyze . --csv out.csv && tactus analyze . --csv out.csv").status, 0);
  EXPECT_EQ(runs_of({folder.path()}).size(), 2);
  const test::Outcome outcome =
      shell("gzip <game.csv >whole; head -c 99 whole >cut.gz; tactus analyze .");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cut.gz: cannot be read or unpacked"));
  EXPECT_EQ(shell("tactus analyze game.csv --csv cut.gz").status, 1);
}

/// Three runs each in review/before and review/after/deep, at about 50 and 55 fps.
constexpr const char* kMakeReview =
    "mkdir -p review/before review/after/deep review/.git; cp game.csv review/.git; "
    "ln -s .. review/after/loop; for n in 1 2 10; do "
    "for i in {1..50}; do echo 20.0$n; done >review/before/run$n.txt; "
    "for i in {1..50}; do echo 18.1$n; done >review/after/deep/run$n.txt; done; ";

TEST_F(Analyze, GroupsFoldersAtAnyDepthAndGivesOneVerdict) {
  const test::Outcome text =
      shell(kMakeReview + std::string("tactus analyze review --html a.html"));
  const nlohmann::json json = nlohmann::json::parse(shell("tactus analyze review --json").out);
  const std::string headline = "after/deep is better than before";
  EXPECT_EQ(json["verdict"]["headline"], headline);
  EXPECT_THAT(text.out, testing::StartsWith(headline));
  EXPECT_THAT(test::read_file(folder / "a.html"), HasSubstr(headline));
  EXPECT_EQ(json["runs"].size(), 6);
  EXPECT_EQ(json["runs"][2]["label"], "after/deep/run10");
  EXPECT_NEAR(json["groups"][0]["figures"]["presented_fps"]["difference"]["percent"], 10.5, 0.05);
  EXPECT_THAT(text.out, HasSubstr("better +10.5%"));
}

TEST_F(Analyze, TakesABaselineByNameOrPathForABudget) {
  const std::string budget = " --require 'presented_fps>=baseline-3%'";
  EXPECT_EQ(shell(kMakeReview + ("tactus analyze review" + budget)).status, 0);
  EXPECT_EQ(shell("tactus analyze review --baseline after/deep" + budget).status, 3);
  const test::Outcome added =
      shell("tactus analyze review/before --baseline review/after/deep" + budget);
  EXPECT_EQ(added.status, 3);
  EXPECT_THAT(added.out, testing::StartsWith("before is worse than after/deep"));
  EXPECT_THAT(shell("cd review/before; tactus analyze . --baseline run2.txt").out,
              testing::StartsWith("Against run2,"));
  const test::Outcome wrong = shell("tactus analyze review --baseline none");
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.err, HasSubstr("after/deep, before"));
}

TEST_F(Analyze, GroupsThePassesOfOneFileAndAFolderOfExports) {
  const std::string pass = R"({"CaptureData": {"MsBetweenPresents": [10, 10, 10]}})";
  test::write_file(folder / "passes.json", R"({"Runs": [)" + pass + "," + pass + "]}");
  for (const char* line :
       {"tactus analyze passes.json --json",
        "mkdir e; for n in 1 2; do tactus analyze game.csv --csv - >e/run$n.csv; "
        "done; tactus analyze e --json"}) {
    EXPECT_EQ(nlohmann::json::parse(shell(line).out)["groups"][0]["runs"].size(), 2) << line;
  }
}

TEST_F(Analyze, FindsUnrealsLateColumnsInAPipe) {
  test::write_file(folder / "unreal.csv",
                   "EVENTS,FrameTime\n,16,4,7\n,16,4,7\n,16,4,7\n"
                   "EVENTS,FrameTime,GameThreadTime,GPUTime\n[HasHeaderRowAtEnd],1\n");
  const std::string rows = shell("cat unreal.csv | tactus analyze - --csv - | cut -d, -f2-").out;
  EXPECT_THAT(rows, HasSubstr(",7"));
  EXPECT_EQ(rows, shell("tactus analyze unreal.csv --csv - | cut -d, -f2-").out);
}

TEST_F(Analyze, ReadsStandardInput) {
  EXPECT_EQ(shell("gzip <game.csv | tactus analyze -").out, analyze({capture}).out);
  EXPECT_EQ(shell("tactus analyze - --csv - <game.csv").out, analyze({capture, "--csv", "-"}).out);
}

TEST_F(Analyze, GivesTimesAsFromTakesThem) {
  const test::Outcome outcome = shell(
      "for i in {1..1000}; do echo $((i == 700 ? 100 : 10)); done | tactus analyze - --from 5");
  EXPECT_THAT(outcome.out, HasSubstr("at 7.1 s"));
}

TEST_F(Analyze, FitsANarrowTerminal) {
  const test::Outcome outcome = shell("COLUMNS=60 tactus analyze game.csv plain.txt | wc -L");
  EXPECT_THAT(std::stoi(outcome.out), testing::AllOf(testing::Gt(50), testing::Le(60)));
}

TEST_F(Analyze, FinishesWhenItsReaderHasLeft) {
  // A megabyte of rows cannot all go into the pipe before `head` has left.
  const std::string line =
      "for i in {1..30000}; do echo 10; done | tactus analyze - --csv - --html a.html ";
  EXPECT_EQ(shell(line + "| head -1").status, 0);
  EXPECT_TRUE(std::filesystem::exists(folder / "a.html"));
  EXPECT_EQ(shell(line + "--require 'frames<5' | head -1").status, 3);
  EXPECT_EQ(shell(line + ">/dev/full").status, 1);
}

TEST_F(Analyze, KeepsTheFileThatStandardOutputAddsTo) {
  EXPECT_THAT(
      shell("echo kept >log; tactus analyze plain.txt --csv /dev/stdout >>log; cat log").out,
      testing::StartsWith("kept\nrun,frame,"));
}

TEST_F(Analyze, ListsTheVerbsIfNoneIsNamed) {
  for (const char* line : {"tactus", "tactus game.csv"}) {
    const test::Outcome outcome = shell(line);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("Measure, diagnose and compare"));
  }
}

TEST_F(Analyze, ExitsWithThreeOnABrokenBudgetAndStillReports) {
  EXPECT_EQ(analyze({"--require", "latency_ms.p99<70", capture}).status, 0);
  const std::string page = folder / "report.html";
  const test::Outcome broken = analyze({capture, "--require", "displayed_fps>59", "--require",
                                        "latency_ms.p99<40", "--json", "--html", page});
  EXPECT_EQ(broken.status, 3);
  EXPECT_THAT(broken.err, HasSubstr("latency_ms.p99<40"));
  EXPECT_EQ(nlohmann::json::parse(broken.out)["budgets"][1]["met"], false);
  EXPECT_TRUE(std::filesystem::exists(page));
}

TEST_F(Analyze, ExitsWithThreeOnABudgetForAnUnknownValue) {
  const test::Outcome outcome = analyze({capture, plain, "--require", "latency_ms.p99<70"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("unknown"));
}

TEST_F(Analyze, TellsWrongUsageFromBadInput) {
  EXPECT_EQ(analyze({}).status, 2);
  for (const test::Arguments& wrong : {test::Arguments{capture, "--require", "latncy<4"},
                                       {capture, "--from", "4", "--to", "2"},
                                       {capture, "--refresh", "nan"},
                                       {capture, "--html", ""}}) {
    EXPECT_EQ(analyze(wrong).status, 2) << wrong[1];
  }
  const test::Outcome missing = analyze({capture, folder / "absent.csv"});
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, HasSubstr("absent.csv"));
  EXPECT_EQ(missing.out, "");
}

TEST_F(Analyze, WritesEachExportAndReplacesItsOwn) {
  const test::Arguments arguments = {capture,           "--html", folder / "a.html", "--trace",
                                     folder / "a.json", "--csv",  folder / "a.csv"};
  EXPECT_EQ(analyze(arguments).status, 0);
  EXPECT_EQ(analyze(arguments).status, 0);
  EXPECT_TRUE(nlohmann::json::parse(test::read_file(folder / "a.json")).contains("traceEvents"));
  EXPECT_EQ(std::ranges::count(test::read_file(folder / "a.csv"), '\n'), 601);
  EXPECT_EQ(analyze({capture, "--csv", "-"}).out, test::read_file(folder / "a.csv"));
}

TEST_F(Analyze, AnAndroidExportKeepsItsCompositor) {
  // Each frame is ready one and a third refreshes before it is shown, as is usual there.
  std::string dump = "16666667\n";
  for (std::int64_t frame = 100; frame < 220; ++frame) {
    const std::int64_t shown = frame * 16'666'667;
    const std::string ready = std::to_string(shown - 22'666'667);
    dump.append(ready).append("\t").append(std::to_string(shown)).append("\t").append(ready) +=
        '\n';
  }
  test::write_file(folder / "latency.txt", dump);
  const test::Outcome again =
      shell("tactus analyze latency.txt --csv out.csv >/dev/null && tactus analyze out.csv");
  EXPECT_THAT(again.out, HasSubstr("No pacing fault")) << again.err;
}

TEST_F(Analyze, NeverWritesOverACapture) {
  std::filesystem::create_hard_link(capture, folder / "twin.csv");
  std::filesystem::create_symlink(capture, folder / "link.csv");
  ASSERT_EQ(shell("gzip <game.csv >game.csv.gz && tactus analyze game.csv --csv own.csv").status,
            0);
  EXPECT_THAT(shell("tactus analyze - --csv own.csv <own.csv").err, HasSubstr("one of the inputs"));
  for (const test::Arguments& arguments :
       {test::Arguments{capture, "--csv", capture},
        {capture, "--html", folder / "twin.csv"},
        {capture, "--trace", folder / "link.csv"},
        {capture, "--csv", folder / "game.csv.gz"},
        {folder.path(), "--csv", plain},
        {"--csv", capture, plain},
        {capture, "--csv", folder / "a", "--trace", folder / "./a"},
        {capture, "--html", folder / "absent/a.html"}}) {
    const test::Outcome outcome = analyze(arguments);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write"));
  }
  EXPECT_EQ(test::read_file(capture), queued_capture());
}

}  // namespace
}  // namespace tactus::cli
