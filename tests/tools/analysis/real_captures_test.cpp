// Other people's captures, against the figures that were published with them.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "tools/analysis/findings.hpp"
#include "tools/capture/capture.hpp"

namespace tactus::analysis {
namespace {

Run real_run(const std::string& name) {
  return capture::read_capture(test::shared_capture(name)).front();
}

Metrics guild_wars(const std::string& name) {
  return measure(real_run("presentmon-v2/gw2-" + name + ".csv"));
}

TEST(RealCaptures, GiveTheFiguresPublishedForGuildWars) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  struct Published {
    const char* name;
    double fps, cpu, gpu;
    double low = 0, lower = 0;
  };
  for (const Published& published : {Published{"cpubound-hitches", 48.3, 20.19, 16.91, 27.6, 14.7},
                                     {"cpubound-smooth", 62.0, 15.84, 14.51, 42.7, 34.1},
                                     {"stationary", 117.0, 8.33, 6.43},
                                     {"gpubound", 108.7, 8.04, 8.18},
                                     {"openworld-gpubound", 119.0, 5.79, 8.05},
                                     {"cap144-vrr", 123.5, 7.52, 7.05}}) {
    SCOPED_TRACE(published.name);
    const Metrics metrics = guild_wars(published.name);
    EXPECT_NEAR(*metrics.presented_fps, published.fps, 0.05);
    EXPECT_NEAR(*metrics.mean_work_ms[TACTUS_STAGE_GAME], published.cpu, 0.005);
    EXPECT_NEAR(*metrics.mean_work_ms[TACTUS_STAGE_GPU], published.gpu, 0.005);
    if (published.low == 0) continue;
    EXPECT_NEAR(metrics.low_1pct_fps->percentile, published.low, 0.05);
    EXPECT_NEAR(metrics.low_01pct_fps->percentile, published.lower, 0.05);
  }
  EXPECT_NEAR(guild_wars("cap144-vrr").frame_time_ms->deviation, 1.64, 0.005);
}

TEST(RealCaptures, GiveTheFiguresThatHeimdallPublished) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  for (const std::filesystem::path name :
       {"presentmon-v1/amd-anon-200.csv", "presentmon-v2/amd-anon-200.csv",
        "capframex-json/amd-anon-1.8.6-cpugpu.json"}) {
    SCOPED_TRACE(name);
    const auto file = test::shared_capture(name).replace_extension("expected.json");
    const auto published = nlohmann::json::parse(test::read_file(file))["summary"];
    const Metrics metrics = measure(real_run(name));
    EXPECT_NEAR(*metrics.presented_fps, published["avgFps"], 1e-4);
    EXPECT_NEAR(*metrics.duration_s, published["durationSeconds"], 1e-6);
    EXPECT_NEAR(metrics.frame_time_ms->p50, published["frameTimeP50Ms"], 1e-4);
    EXPECT_NEAR(metrics.frame_time_ms->p95, published["frameTimeP95Ms"], 1e-4);
    EXPECT_NEAR(metrics.frame_time_ms->p99, published["frameTimeP99Ms"], 1e-4);
    EXPECT_NEAR(metrics.low_01pct_fps->worst_mean, published["pointOnePercentLowFps"], 1e-3);
    // Heimdall averages the slowest two. Ours takes a third when the count is a multiple of 100.
    const double two = 2e3 / published["onePercentLowFps"].get<double>();
    const double three = two + published["frameTimeP99Ms"].get<double>();
    EXPECT_NEAR(metrics.low_1pct_fps->worst_mean, metrics.frames == 200 ? 3e3 / three : 2e3 / two,
                1e-3);
  }
}

/// PresentMon's own animation error for each row of a file that holds one swap chain.
std::vector<std::string> animation_error_column(const std::string& text) {
  std::vector<std::string> cells;
  std::istringstream lines(text);
  std::ptrdiff_t column = -1;
  for (std::string line; std::getline(lines, line);) {
    if (column < 0) {
      column =
          std::count(line.begin(),
                     line.begin() + static_cast<std::ptrdiff_t>(line.find("AnimationError")), ',');
      continue;
    }
    std::istringstream row(line);
    std::string& cell = cells.emplace_back();
    for (std::ptrdiff_t index = 0; index <= column; ++index) std::getline(row, cell, ',');
  }
  return cells;
}

TEST(RealCaptures, GiveTheAnimationErrorThatPresentMonWrote) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  const std::string name = "presentmon-v2/gw2-many-hitches.csv";
  const Column ours = derive_series(real_run(name)).animation_error;
  const auto theirs = animation_error_column(test::read_file(test::shared_capture(name)));
  ASSERT_EQ(ours.size(), theirs.size());
  for (std::size_t frame = 1; frame < ours.size(); ++frame) {
    ASSERT_NEAR(ours[frame], std::stod(theirs[frame]), 0.002) << frame;
  }
}

TEST(RealCaptures, GoldTracesGiveTheSameFiguresFromThreeColumnSets) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  for (const std::string trace : {"0", "1", "2", "3", "4", "5"}) {
    auto expected_run = real_run("presentmon-v23/gold" + trace + ".csv");
    const std::size_t rows = expected_run.frames.size();
    // Version 1 states frame times between present calls, not starts, so they are worked out anew.
    // It has a row more at the end, and lacks the first start and so the second delta.
    const auto keep_common_rows = [&](std::vector<Frame>& frames) {
      frames = {frames.begin() + 2, frames.begin() + static_cast<std::ptrdiff_t>(rows)};
      for (Frame& frame : frames) frame.frame_time = kUnknown;
    };
    keep_common_rows(expected_run.frames);
    const Metrics expected = measure(expected_run);
    for (const std::string set : {"v1", "v2"}) {
      const std::string name = fmt::format("presentmon-{}/gold{}.csv", set, trace);
      SCOPED_TRACE(name);
      auto run = real_run(name);
      EXPECT_EQ(run.name, expected_run.name);
      ASSERT_EQ(run.frames.size(), rows + (set == "v1" ? 1 : 0));
      keep_common_rows(run.frames);
      const Metrics metrics = measure(run);
      EXPECT_NEAR(*metrics.presented_fps, *expected.presented_fps, 0.01);
      EXPECT_NEAR(*metrics.displayed_fps, *expected.displayed_fps, 0.01);
      EXPECT_NEAR(metrics.latency_ms->mean, expected.latency_ms->mean, 0.01);
      EXPECT_NEAR(metrics.animation_error_ms->mean, expected.animation_error_ms->mean, 0.01);
      EXPECT_NEAR(metrics.low_1pct_fps->percentile, expected.low_1pct_fps->percentile, 0.01);
      EXPECT_EQ(metrics.missed_vblanks, expected.missed_vblanks);
      EXPECT_EQ(metrics.discarded_frames, expected.discarded_frames);
    }
  }
}

TEST(RealCaptures, AreDiagnosedAsTheirOwnersDescribedThem) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  using Ids = std::vector<std::string>;
  const std::vector<std::pair<std::string, Ids>> cases = {
      {"presentmon-v2/gw2-cpubound-smooth.csv", {"tearing", "cpu-bound"}},
      {"presentmon-v2/gw2-cpubound-hitches.csv", {"hitches", "tearing", "cpu-bound"}},
      {"presentmon-v2/gw2-gpubound.csv", {"hitches", "tearing", "gpu-bound"}},
      {"presentmon-v2/gw2-openworld-gpubound.csv",
       {"full-queue", "hitches", "tearing", "gpu-bound"}},
      {"presentmon-v1/csgo-2019-drops.csv", {"wasted-frames", "composed"}},
      // Its frames keep to 80 fps within 0.3%, with the GPU idle, on a 120 Hz display.
      {"presentmon-v1/farcry-newdawn.csv", {"rate-mismatch", "hitches", "jitter", "composed"}},
      // A desktop program that draws now and then, always just after a vblank.
      {"presentmon-v1/desktop-2016-blank-app.csv", {"jitter", "hitches"}},
      {"afterburner/native-v1.6.hml", {"sampled-log", "gpu-bound"}},
      {"mangohud/v0.6-glxgears-microseconds.csv", {"sampled-log"}}};
  for (const auto& [name, expected] : cases) {
    const auto run = real_run(name);
    Ids ids;
    for (const Finding& finding : diagnose(run, derive_series(run), measure(run)))
      ids.push_back(finding.id);
    EXPECT_THAT(ids, testing::UnorderedElementsAreArray(expected)) << name;
  }
}

TEST(RealCaptures, ShowTheirDisplays) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  // Its owner had a 165 Hz FreeSync display, though the file says that vsync is off.
  const Refresh variable = guild_wars("cap144-vrr").refresh;
  EXPECT_EQ(variable.kind, TACTUS_DISPLAY_VARIABLE);
  EXPECT_NEAR(1e3 / *variable.period_ms, 165, 0.5);
  // Two games on one desktop's display, one far above its rate and one far below.
  for (const char* name :
       {"capframex-csv/re2-header-2019.csv", "presentmon-v1/farcry-newdawn.csv"}) {
    EXPECT_NEAR(1e3 / *measure(real_run(name)).refresh.period_ms, 119.84, 0.01) << name;
  }
}

}  // namespace
}  // namespace tactus::analysis
