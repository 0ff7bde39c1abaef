#include "samples.hpp"

namespace tactus::capture {
namespace {

std::string json_array(const std::string& name,
                       const std::function<double(const TrueFrame&)>& get) {
  std::string values;
  for (const TrueFrame& frame : true_frames()) values += fmt::format("{},", get(frame));
  return fmt::format(R"("{}":[{}],)", name, values.substr(0, values.size() - 1));
}

std::string capframex_run(const std::string& arrays) {
  return R"({"CaptureData":{)" + arrays +
         R"("PcLatency":null},"SensorData2":{"MsBetweenPresents":[1]}})";
}

std::string capframex_file(const std::string& runs) {
  return R"({"Info":{"GameName":"A Game","ProcessName":"Game.exe"},"Runs":[)" + runs + "]}";
}

std::string arrays_from_present() {
  return json_array("TimeInSeconds", [](auto& f) { return f.start / 1000; }) +
         json_array("MsBetweenPresents", [](auto& f) { return f.since_present; }) +
         json_array("MsInPresentAPI", [](auto& f) { return f.wait; }) +
         json_array("MsUntilDisplayed", [](auto& f) { return f.until_displayed(); }) +
         json_array("MsUntilRenderComplete", [](auto&) { return 0.0; }) +
         json_array("GpuActive", [](auto&) { return 0.0; }) +
         json_array("PresentMode", [](auto&) { return 4.0; }) + R"("Dropped":[false,false],)";
}

TEST(CapFrameX, ReadsArraysMeasuredFromThePresent) {
  const auto run = game_in("\xEF\xBB\xBF" + capframex_file(capframex_run(arrays_from_present())));
  expect_true_frames(run);
  EXPECT_EQ(run.name, "Game.exe");
  EXPECT_EQ(run.frames[1].presentation, Presentation::kComposed);
  EXPECT_EQ(run.frames[1].ready(), kUnknown);
  EXPECT_EQ(run.frames[1].stages[TACTUS_STAGE_GPU].work, kUnknown);
}

TEST(CapFrameX, ReadsPresentMon2sValuesUnderTheOldNames) {
  expect_true_frames(game_in(capframex_file(
      capframex_run(json_array("TimeInSeconds", [](auto& f) { return f.start / 1000; }) +
                    json_array("MsBetweenPresents", [](auto& f) { return f.busy + f.wait; }) +
                    json_array("CpuActive", [](auto& f) { return f.busy; }) +
                    json_array("MsUntilDisplayed", [](auto& f) { return f.latency; })))));
}

TEST(CapFrameX, KeepsAggregatedRunsInOrderAndSkipsNaN) {
  const auto runs =
      parse_capture(capframex_file(capframex_run(R"("MsBetweenPresents":[5,"NaN",7],)") + "," +
                                   capframex_run(arrays_from_present())),
                    "test.json");
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_THAT(frame_times(runs[0]), testing::ElementsAre(5, 7));
  EXPECT_EQ(runs[0].skipped_rows, 1U);
  EXPECT_THAT(runs[1].notes, Contains(HasSubstr("run 2 of 2")));
}

TEST(CapFrameX, RefusesOtherJson) {
  EXPECT_THAT(refusal_of(R"({"runs":[{"name":"x"}]})"), HasSubstr("not a CapFrameX capture"));
  EXPECT_THAT(refusal_of(capframex_file(capframex_run(""))), HasSubstr("no frame times"));
  EXPECT_THAT(refusal_of(R"({"Runs":[{"CaptureData":{"MsBetweenPresents":[1,)"),
              HasSubstr("cut-off JSON"));
  EXPECT_THAT(refusal_of("title\n{\n\"MsBetweenPresents\": [\n1,\n2,\n"), HasSubstr("JSON"));
  EXPECT_THAT(refusal_of("{\"a\":" + std::string(5000, '[') + std::string(5000, ']') + "}"),
              HasSubstr("too deep"));
}

}  // namespace
}  // namespace tactus::capture
