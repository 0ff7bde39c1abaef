#include "adapters/dxgi/real_gpu.hpp"

#include <gtest/gtest.h>
#include <tactus/tactus.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "adapters/dxgi/queries.hpp"

namespace tactus::adapters::dxgi {
namespace {

template <typename Gpu>
class OnARealGpu : public testing::Test {
 protected:
  void SetUp() override {
    tactus_pacer_config config = tactus_pacer_default_config();
    config.mode = TACTUS_MODE_OFF;
    ASSERT_EQ(tactus_pacer_create(&config, &pacer), TACTUS_OK);
    adapter = gpu.start(pacer);
    if (adapter != nullptr) return;
    ASSERT_EQ(std::getenv("TACTUS_REQUIRE_DIRECT3D"), nullptr);
    GTEST_SKIP() << "No device could be made.";
  }

  ~OnARealGpu() override {
    tactus_dxgi_destroy(adapter);
    tactus_pacer_destroy(pacer);
  }

  /// A driver may hand over timestamps a while after the GPU has finished.
  tactus_stage_times gpu_times(std::uint64_t frame) {
    const Ns deadline = tactus_now() + 20 * kSecond;
    while (true) {
      tactus_frame_times times;
      EXPECT_EQ(tactus_pacer_frame_times(pacer, frame, &times), TACTUS_OK);
      const tactus_stage_times& stage = times.stages[TACTUS_STAGE_GPU];
      if (known(stage.work_ns) || tactus_now() > deadline) return stage;
      Sleep(1);
      tactus_dxgi_poll(adapter);
    }
  }

  Gpu gpu;
  tactus_pacer* pacer = nullptr;
  tactus_dxgi* adapter = nullptr;
};

using Versions = testing::Types<Direct3D11, Direct3D12>;
TYPED_TEST_SUITE(OnARealGpu, Versions);

double median_ms(std::vector<Ns> times) {
  std::ranges::sort(times);
  return static_cast<double>(times[times.size() / 2]) / kMillisecond;
}

TYPED_TEST(OnARealGpu, SpansAgreeWithABlockingWait) {
  for (const int copies : {4, 16}) {
    std::vector<Ns> waits;
    std::vector<Ns> spans;
    std::vector<Ns> end_errors;
    for (int i = 0; i < 11; ++i) {
      const std::uint64_t frame = tactus_wait_frame(this->pacer).id;
      const Ns began = tactus_now();
      tactus_dxgi_begin_frame(this->adapter, frame);
      this->gpu.work(copies);
      tactus_dxgi_before_present(this->adapter, frame);
      this->gpu.wait();
      const Ns finished = tactus_now();
      // The adapter sees the result much later, so the moment of seeing it tells it nothing.
      tactus_wait_until(finished + (finished - began));
      EXPECT_TRUE(SUCCEEDED(this->gpu.swap_chain->Present(0, 0)));
      this->gpu.wait();
      tactus_dxgi_after_present(this->adapter);

      const tactus_stage_times times = this->gpu_times(frame);
      ASSERT_TRUE(known(times.work_ns));
      waits.push_back(finished - began);
      spans.push_back(times.work_ns);
      end_errors.push_back(times.end_ns - finished);
    }
    const double wait = median_ms(waits);
    std::printf("%2d copies: wait %.2f ms, GPU span %.2f ms, its end %+.2f ms from the wait's\n",
                copies, wait, median_ms(spans), median_ms(end_errors));
    // Only the long work outweighs what a busy machine adds to a wait.
    if (copies == 4) continue;
    EXPECT_NEAR(median_ms(spans) / wait, 1, 0.5);
    EXPECT_NEAR(median_ms(end_errors) / wait, 0, 0.5);
  }
  EXPECT_EQ(tactus_dxgi_status(this->adapter).gpu_problem, TACTUS_OK);
  EXPECT_EQ(tactus_pacer_status(this->pacer).ignored_reports, 0U);
}

TYPED_TEST(OnARealGpu, TimingStartsWithTheFirstMarkAndSurvivesAResize) {
  // Until then, a program may report GPU times of its own.
  for (int i = 0; i < 3; ++i) {
    const tactus_frame frame = tactus_wait_frame(this->pacer);
    tactus_dxgi_before_present(this->adapter, frame.id);
    this->gpu.swap_chain->Present(0, 0);
    this->gpu.wait();
    tactus_dxgi_poll(this->adapter);
    tactus_report_stage(this->pacer, frame.id, TACTUS_STAGE_GPU, frame.start_ns,
                        frame.start_ns + 7);
    EXPECT_EQ(this->gpu_times(frame.id).work_ns, 7);
  }
  EXPECT_EQ(tactus_dxgi_status(this->adapter).gpu_problem, TACTUS_ERROR_NO_GPU_TIMESTAMPS);

  for (std::size_t i = 0; i < Queries::kSlots + 2; ++i) {
    if (i == 5) {
      this->gpu.wait();
      EXPECT_EQ(this->gpu.swap_chain->ResizeBuffers(0, 32, 32, DXGI_FORMAT_UNKNOWN, 0), S_OK);
    }
    const std::uint64_t frame = tactus_wait_frame(this->pacer).id;
    tactus_dxgi_begin_frame(this->adapter, frame);
    tactus_dxgi_before_present(this->adapter, frame);
    this->gpu.swap_chain->Present(0, 0);
    tactus_dxgi_after_present(this->adapter);
    ASSERT_TRUE(known(this->gpu_times(frame).work_ns));
  }
  tactus_dxgi_begin_frame(this->adapter, tactus_wait_frame(this->pacer).id);
  this->gpu.work(4);  // The adapter is destroyed in the middle of a frame.
}

}  // namespace
}  // namespace tactus::adapters::dxgi
