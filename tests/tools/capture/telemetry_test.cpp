#include "tools/capture/samples.hpp"

namespace tactus::capture {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Lines frameview_with_sensors() {
  Lines lines = presentmon_1();
  lines[0] +=
      ",GPU0Util(%),GPU0Clk(MHz),GPU1Util(%),GPU1Clk(MHz),CPUCoreUtil%[ 0],CPUCoreUtil%[ "
      "1],CPUUtil(%),MsPCLatency";
  for (std::size_t row = 1; row < lines.size(); ++row) {
    lines[row] +=
        fmt::format(",8,300,{},1900,{},20,0,{}", 50 + row, row, row == 2 ? "error" : "30");
  }
  return lines;
}

TEST(Telemetry, IsOfTheBusiestGpuAndCoreAndLeavesOutDeadSensors) {
  const tactus::Run run = game_in(frameview_with_sensors());
  EXPECT_EQ(run.skipped_rows, 0U);
  EXPECT_EQ(run.telemetry.at(Sensor::kGpuLoad, 0), 51);
  EXPECT_EQ(run.telemetry.at(Sensor::kGpuClock, 0), 1900);
  EXPECT_EQ(run.telemetry.at(Sensor::kBusiestCoreLoad, 0), 20);
  EXPECT_EQ(run.telemetry.at(Sensor::kBusiestCoreLoad, 39), 40);
  EXPECT_TRUE(std::isnan(run.telemetry.at(Sensor::kPcLatency, 1)));
  EXPECT_THAT(run.telemetry[Sensor::kCpuLoad], IsEmpty());
}

TEST(Telemetry, StaysWithItsFramesThroughDamageAndTrimming) {
  Lines lines = frameview_with_sensors();
  lines[3] = with_field(lines[3], 8, "damaged");
  const tactus::Run run = game_in(lines, {.from_s = 0.1});
  EXPECT_LT(run.frames.size(), 32U);
  EXPECT_EQ(run.telemetry[Sensor::kGpuLoad].size(), run.frames.size());
  EXPECT_EQ(run.telemetry[Sensor::kGpuLoad].back(), 90);
}

TEST(Telemetry, OfCapFrameXFollowsItsOwnClock) {
  const tactus::Run run = game_in(
      R"({"Runs":[{"CaptureData":{"MsBetweenPresents":[100,100,100,100],"PcLatency":[40,41,"NaN",43]},
    "SensorData2":{"MeasureTime":{"Values":[0.15,0.4]},"/gpu/0/load/0":{"Name":"GPU Core","Type":"Load","Values":[70,90]},
    "/gpu/0/clock/0":{"Name":"GPU Core","Type":"Clock","Values":[1800,1900]}}}]})");
  EXPECT_THAT(run.telemetry[Sensor::kGpuLoad], ElementsAre(70, 70, 90, 90));
  EXPECT_EQ(run.telemetry.at(Sensor::kGpuClock, 3), 1900);
  EXPECT_EQ(run.telemetry.at(Sensor::kPcLatency, 3), 43);
}

TEST(PolledLogs, OfNvidiaAppAreSamples) {
  const tactus::Run run =
      game_in(Lines{"Timestamp (Elapsed time in seconds),PID,FPS,FPS 1(%) Low,GPU1 Utilization(%)",
                    "0.5,7,N/A,N/A,3", "1.0,7,100,80,97", "1.5,7,125,90,98"});
  EXPECT_TRUE(run.sampled && run.samples_are_means);
  EXPECT_THAT(frame_times(run), ElementsAre(10, 8));
  EXPECT_THAT(run.telemetry[Sensor::kGpuLoad], ElementsAre(97, 98));
}

TEST(PolledLogs, OfAfterburnerHaveARunForEachSession) {
  const std::vector<tactus::Run> runs =
      parse_capture(joined({"00, 03-06-2021 23:59:58, Hardware monitoring log v1.6",
                            "01, 03-06-2021 23:59:58, Some GPU",
                            "02, 03-06-2021 23:59:58, GPU usage ,Framerate ,Frametime",
                            "03, 03-06-2021 23:59:58, 0 ,% ,0.000 ,100.000",
                            "80, 03-06-2021 23:59:59, 90.000 ,100.000 ,31.000",
                            "80, 04-06-2021 00:00:01, 80.000 ,50.000 ,44.000",
                            "02, 04-06-2021 10:00:00, Framerate ,GPU usage ,Frametime",
                            "80, 04-06-2021 10:00:01, 40.000 ,70.000 ,30.000",
                            "02, 04-06-2021 11:00:00, GPU usage ,Framerate ,Frametime",
                            "80, 04-06-2021 11:00:01, 60.000 ,200.000 ,9.000"}),
                    "log.hml");
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_THAT(frame_times(runs[0]), ElementsAre(10, 20));
  EXPECT_EQ(runs[0].frames[1].present_begin, 2 * kSecond);
  EXPECT_THAT(runs[0].notes, Contains(HasSubstr("other columns")));
  EXPECT_THAT(frame_times(runs[1]), ElementsAre(5));
}

}  // namespace
}  // namespace tactus::capture
