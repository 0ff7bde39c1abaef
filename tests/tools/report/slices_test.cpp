#include "tools/report/slices.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace tactus::report {
namespace {

std::vector<std::string> gpu_slices(Ns work) {
  Run run{.frames = {{.start = 0}}};
  run.frames[0].stages[TACTUS_STAGE_GPU] = {from_ms(1), from_ms(65), work};
  const Entry entry(run);
  std::vector<std::string> slices;
  Slicer(entry, [&](const Slice& slice) {
    slices.push_back(fmt::format("{} {}", slice.label, to_ms(slice.end - slice.begin)));
  }).slice(0);
  return slices;
}

TEST(Slices, DrawOnlyBusyTimeAsWork) {
  EXPECT_THAT(gpu_slices(from_ms(14)), testing::ElementsAre("Idle at some point 50", "Frame 14"));
  EXPECT_THAT(gpu_slices(from_ms(64)), testing::ElementsAre("Frame 64"));
  EXPECT_THAT(gpu_slices(kUnknown), testing::ElementsAre("Works or idles on frame 64"));
}

}  // namespace
}  // namespace tactus::report
