#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/process.hpp"

namespace tactus::sim {
namespace {

test::Outcome run_simulate(test::Arguments arguments) {
  arguments.insert(arguments.begin(), {TACTUS_BIN_DIR "/tactus", "simulate"});
  return test::run_program(arguments);
}

nlohmann::json json_of(test::Arguments arguments) {
  arguments.emplace_back("--json");
  const test::Outcome outcome = run_simulate(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

/// 200 frames of 4 ms on the CPU and 6 on the GPU.
std::string steady_capture() {
  std::string csv =
      "Application,ProcessID,SwapChainAddress,CPUStartTime,FrameTime,CPUBusy,CPUWait,"
      "GPULatency,GPUTime,GPUBusy,GPUWait,DisplayLatency,DisplayedTime\n";
  for (int frame = 0; frame < 200; ++frame) {
    csv += "game.exe,1,0x1," + std::to_string(frame * 10) + ",10,4,6,4,6,6,0,10,10\n";
  }
  return csv;
}

TEST(SimulateCommand, ComparesEveryModeAndChoosesOne) {
  nlohmann::json json = json_of({});
  std::vector<std::string> names;
  for (const auto& run : json["runs"]) names.push_back(run["name"]);
  EXPECT_THAT(names, testing::ElementsAre("unpaced", "sync1", "sync2", "slack", "adaptive"));
  EXPECT_EQ(json["choice"]["name"], "adaptive");
  EXPECT_EQ(json, json_of({}));
  EXPECT_THAT(run_simulate({}).out, testing::HasSubstr("Choose adaptive"));
}

TEST(SimulateCommand, OneModeGivesOneRunWithTheFlagsApplied) {
  nlohmann::json json = json_of({"--work", "1,1,1,1", "--mode", "unpaced", "--refresh", "120",
                                 "--compositor", "--frames", "50"});
  ASSERT_EQ(json["runs"].size(), 1U);
  EXPECT_FALSE(json.contains("choice"));
  EXPECT_EQ(json["runs"][0]["frames"], 50);
  EXPECT_NEAR(json["runs"][0]["latency_ms"]["mean"], 7 * 1000.0 / 120, 1.5);
}

TEST(SimulateCommand, GeneratedImagesAreShownAndOnlyRenderedOnesQueue) {
  const test::Arguments arguments{"--generated", "1", "--refresh", "120", "--mode", "unpaced"};
  nlohmann::json run = json_of(arguments)["runs"][0];
  EXPECT_NEAR(run["presented_fps"], 60, 0.1);
  EXPECT_NEAR(run["displayed_fps"], 120, 0.1);
  EXPECT_THAT(run_simulate(arguments).out, testing::HasSubstr("100% of frames spend"));
}

TEST(SimulateCommand, AChosenCapIsNoFault) {
  EXPECT_THAT(run_simulate({"--max-fps", "30", "--mode", "adaptive"}).out,
              testing::HasSubstr("No pacing fault found"));
}

TEST(SimulateCommand, AnExportKeepsItsCapAndItsGeneratedFlips) {
  const test::TempDir folder;
  const std::string file = folder / "frames.csv";
  for (test::Arguments flags : {test::Arguments{"--max-fps", "60"}, {"--generated", "2"}}) {
    flags.insert(flags.end(), {"--refresh", "120", "--mode", "sync2", "--csv", file});
    nlohmann::json simulated = json_of(flags)["runs"][0];
    nlohmann::json read = nlohmann::json::parse(
        test::run_program({TACTUS_BIN_DIR "/tactus", "analyze", file, "--json"}).out)["runs"][0];
    EXPECT_NEAR(read["refresh_hz"], 120, 0.01);
    EXPECT_NEAR(read["displayed_fps"], simulated["displayed_fps"], 0.01);
    EXPECT_EQ(read["missed_vblanks"], simulated["missed_vblanks"]);
    EXPECT_EQ(read["faults"], simulated["faults"]);
  }
}

TEST(SimulateCommand, ReportsTheAnimationErrorOfEachDelta) {
  nlohmann::json run = json_of({"--work", "1,1,1,1", "--hitch", "100:90", "--mode", "unpaced",
                                "--delta", "paced"})["runs"][0];
  nlohmann::json errors = run["animation_error_by_delta_ms"];
  EXPECT_EQ(run["missed_vblanks"], 0);
  EXPECT_GT(errors["raw"], 0.2);
  EXPECT_LT(errors["smoothed"], 0.01);
  EXPECT_NEAR(errors["paced"], run["animation_error_ms"]["mean"], 1e-3);
}

TEST(SimulateCommand, ReplaysACaptureNamedByAFlagOrBesideAScenario) {
  const test::TempDir folder;
  const std::string capture = test::write_file(folder / "game.csv", steady_capture());
  const std::string scenario = test::write_file(folder / "a.toml", "workload.capture = 'game.csv'");
  nlohmann::json json = json_of(
      {"--workload", capture, "--gpu-scale", "0.5", "--engine", "unreal", "--refresh", "60"});
  EXPECT_EQ(json["runs"][0]["frames"], 200);
  EXPECT_EQ(json["runs"][0]["mean_work_ms"]["gpu"], 3);
  EXPECT_EQ(json, json_of({scenario, "--set", "workload.gpu_scale=0.5"}));
  EXPECT_EQ(json_of({scenario}), json_of({scenario, "--set", "workload.capture=" + capture}));

  EXPECT_EQ(run_simulate({scenario, "--trace", capture}).status, 1);
  EXPECT_EQ(test::read_file(capture), steady_capture());
}

TEST(SimulateCommand, ReplaysACaptureInTheModelThatFitsItOrSaysThatItsOwnDoesNot) {
  const test::TempDir folder;
  const std::string capture = folder / "game.csv";
  const double recorded = json_of({"--engine", "two-stage", "--refresh", "75", "--mode", "unpaced",
                                   "--csv", capture})["runs"][0]["latency_ms"]["mean"];
  nlohmann::json replayed = json_of({"--workload", capture, "--mode", "unpaced"})["runs"][0];
  EXPECT_NEAR(replayed["latency_ms"]["mean"], recorded, 1);
  EXPECT_NEAR(replayed["refresh_hz"], 75, 0.01);
  EXPECT_THAT(run_simulate({"--workload", capture}).out, testing::HasSubstr("reproduce"));
  EXPECT_THAT(run_simulate({"--workload", capture, "--engine", "unreal"}).out,
              testing::HasSubstr("contradicts"));
}

TEST(SimulateCommand, BadInputExits1AndWrongUsage2) {
  const test::TempDir folder;
  const std::string times = test::write_file(folder / "times.txt", "16.6\n16.7\n16.8\n");
  const std::tuple<test::Arguments, int, const char*> cases[] = {
      {{"nothing"}, 1, "full-pipeline"},
      {{test::write_file(folder / "a.toml", "\nframe = 3")}, 1, "a.toml, line 2"},
      {{test::write_file(folder / "game.csv", steady_capture())}, 1, "goes after --workload"},
      {{"--workload", times}, 1, "no CPU or GPU work"},
      {{"--frames", "20000000"}, 1, "fewer frames or modes"},
      {{"--mode", "fast"}, 2, "adaptive"},
      {{"--work", "1,2,3"}, 2, "GAME,RENDER,SUBMIT,GPU"},
      {{"--work", "1,2,3,-4"}, 2, "from 0 to"},
      {{"--work", "1,2,3,4", "--workload", times}, 2, "excludes"},
      {{"--hitch", "90"}, 2, "FRAME:MS"},
      {{"--refresh", "0"}, 2, "--refresh"},
      {{"--set", "display.kind=vrr"}, 2, "fixed, variable, immediate"},
  };
  for (const auto& [arguments, status, message] : cases) {
    const test::Outcome outcome = run_simulate(arguments);
    EXPECT_EQ(outcome.status, status) << message;
    EXPECT_THAT(outcome.err, testing::HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST(SimulateCommand, AShownScenarioRunsAsTheShippedOneDoes) {
  const test::TempDir folder;
  const std::string copy =
      test::write_file(folder / "a.toml", run_simulate({"--show", "wheel"}).out);
  EXPECT_EQ(json_of({copy}), json_of({"wheel"}));
  EXPECT_THAT(run_simulate({"--list"}).out, testing::HasSubstr("variable-refresh"));
}

TEST(SimulateOutputs, ReplaceOnlyAnEarlierOneOfTheirOwnKind) {
  const test::TempDir folder;
  const auto write = [](const std::string& option, const std::string& file) {
    return run_simulate({"--frames", "20", option, file});
  };
  const std::string scenario = test::write_file(folder / "my.toml", "frames = 5\n");
  const std::array<std::string, 3> options{"--html", "--trace", "--csv"};
  for (const std::string& option : options) {
    EXPECT_THAT(write(option, scenario).err, testing::HasSubstr("not an earlier output"));
    const std::string own = test::write_file(folder / ("out" + option), "");
    EXPECT_EQ(write(option, own).status, 0);
    for (const std::string& next : options)
      EXPECT_EQ(write(next, own).status, next == option ? 0 : 1);
  }
  EXPECT_EQ(test::read_file(scenario), "frames = 5\n");
}

}  // namespace
}  // namespace tactus::sim
