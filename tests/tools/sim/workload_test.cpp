#include <gtest/gtest.h>

#include <cmath>

#include "tools/sim/helpers.hpp"

namespace tactus::sim {
namespace {

std::vector<double> work_ms(const WorkloadSettings& settings, tactus_stage stage, int frames,
                            int warm_up = 0) {
  Workload workload(settings, warm_up, 60);
  std::vector<double> ms(frames);
  for (double& one : ms) one = to_ms(workload.next()[stage]);
  return ms;
}

WorkloadSettings captured_gpu_ms(std::initializer_list<double> times) {
  auto work = std::make_shared<std::vector<Work>>();
  for (const double ms : times) work->push_back({kMillisecond, 0, 0, from_ms(ms)});
  return {.captured = work};
}

TEST(Workload, StepsAndHitchesComeAtTheirFramesAfterTheWarmUp) {
  const WorkloadSettings settings = settings_of(R"(
      [workload]
      gpu_ms = 4
      gpu_scale = 0.5
      step = [{frame = 4, gpu_scale = 1}, {frame = 2, gpu_ms = 10}]
      hitch = [{frame = 0, ms = 100, stage = "gpu", every = 3}, {frame = 1, ms = 7}])")
                                        .workload;
  EXPECT_EQ(work_ms(settings, TACTUS_STAGE_GPU, 7, 2),
            (std::vector<double>{2, 2, 102, 2, 5, 105, 10}));
  EXPECT_EQ(work_ms(settings, TACTUS_STAGE_GAME, 3), (std::vector<double>{3, 10, 3}));
}

TEST(Workload, NoiseHasTheAskedSpreadAndFollowsItsSeed) {
  const std::vector<double> ms = work_ms({.noise = 0.2}, TACTUS_STAGE_GPU, 20'000);
  const analysis::Summary summary =
      *analysis::Distribution(analysis::Column(ms.begin(), ms.end())).summary();
  EXPECT_NEAR(summary.mean, 6, 0.03);
  EXPECT_NEAR(summary.deviation, 1.2, 0.03);
  EXPECT_EQ(ms, work_ms({.noise = 0.2}, TACTUS_STAGE_GPU, 20'000));
  EXPECT_NE(ms, work_ms({.noise = 0.2, .seed = 2}, TACTUS_STAGE_GPU, 20'000));
}

TEST(Workload, ACaptureLoopsAndWarmsUpOnItsEnd) {
  EXPECT_EQ(work_ms(captured_gpu_ms({1, 2, 3}), TACTUS_STAGE_GPU, 8, 4),
            (std::vector<double>{3, 1, 2, 3, 1, 2, 3, 1}));
}

TEST(Workload, FitScalesEveryStageAlike) {
  WorkloadSettings settings = captured_gpu_ms({20, 40});
  settings.fit = true;
  EXPECT_NEAR(work_ms(settings, TACTUS_STAGE_GPU, 2)[1], 0.8 * kRefreshMs, 1e-5);
  EXPECT_NEAR(work_ms(settings, TACTUS_STAGE_GAME, 1)[0], 0.8 * kRefreshMs / 40, 1e-5);
}

TEST(Workload, AbsurdCapturedTimesAreBounded) {
  EXPECT_EQ(work_ms(captured_gpu_ms({1e12}), TACTUS_STAGE_GPU, 1)[0], kMaxStageMs);
}

}  // namespace
}  // namespace tactus::sim
