// The Vulkan adapter's GPU spans, off screen.

#include "adapters/vulkan/layer_calls.hpp"
#include "adapters/vulkan_client.hpp"

tactus::test::TimingLayerControl* timing_layer_control = nullptr;

namespace tactus::test {
namespace {

class VulkanGpu : public VulkanTest {
 protected:
  void TearDown() override {
    if (gpu) vkDeviceWaitIdle(gpu->device);
    cleanup.run();
    gpu.reset();
    VulkanTest::TearDown();
  }

  void start(const adapters::VulkanOptions& options = {}) {
    gpu.emplace(pacer.get(), validated(options));
    commands = gpu->create_commands();
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                         VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
    buffer = gpu->create_buffer(1 << 16, VK_BUFFER_USAGE_TRANSFER_DST_BIT, cleanup);
    vkBeginCommandBuffer(commands, &begin);
    vkCmdFillBuffer(commands, buffer.handle, 0, VK_WHOLE_SIZE, 7);
    vkEndCommandBuffer(commands);
  }

  std::uint64_t begin() const { return tactus_begin_frame(pacer.get(), tactus_now()).id; }

  void submit(std::uint64_t frame, std::size_t batches = 1, VkFence fence = VK_NULL_HANDLE) {
    const std::vector<VkSubmitInfo> all(batches, {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                                  .commandBufferCount = 1,
                                                  .pCommandBuffers = &commands});
    EXPECT_EQ(tactus_vulkan_submit(gpu->adapter, frame, gpu->queue,
                                   static_cast<std::uint32_t>(batches), all.data(), fence),
              VK_SUCCESS);
  }

  /// A span that ends after `after` is reported with no further call.
  tactus_stage_times end(std::uint64_t frame, Ns after = 0) {
    tactus_vulkan_end_frame(gpu->adapter, frame);
    EXPECT_TRUE(
        eventually([&] { return times_of(pacer, frame).stages[TACTUS_STAGE_GPU].end_ns >= after; },
                   std::chrono::seconds(30)));
    const tactus_frame_times times = times_of(pacer, frame);
    EXPECT_GE(times.stages[TACTUS_STAGE_GPU].begin_ns, times.start_ns);
    return times.stages[TACTUS_STAGE_GPU];
  }

  [[nodiscard]] bool work_ran() const {
    vkDeviceWaitIdle(gpu->device);
    return *static_cast<const std::uint32_t*>(buffer.data) == 7;
  }

  std::optional<adapters::VulkanDevice> gpu;
  adapters::Cleanup cleanup;
  adapters::VulkanDevice::Buffer buffer{};
  VkCommandBuffer commands = VK_NULL_HANDLE;
};

TEST_F(VulkanGpu, TheValidationLayerIsListening) {
  start();
  expect_complaint = true;
  const VkFenceCreateInfo wrong{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  VkFence fence = VK_NULL_HANDLE;
  vkCreateFence(gpu->device, &wrong, nullptr, &fence);
  vkDestroyFence(gpu->device, fence, nullptr);
}

TEST_F(VulkanGpu, SignalsTheProgramsFenceAndLeavesWaitsOutOfTheWork) {
  start();
  const VkFenceCreateInfo info{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  VkFence fence = cleanup.create(gpu->device, info, vkCreateFence, vkDestroyFence);
  const std::uint64_t frame = begin();
  submit(frame, 3, fence);
  ASSERT_EQ(vkWaitForFences(gpu->device, 1, &fence, VK_TRUE, UINT64_MAX), VK_SUCCESS);
  constexpr Ns kIdle = 20 * kMillisecond;
  tactus_wait_until(tactus_now() + kIdle);
  const Ns resumed = tactus_now();
  submit(frame);
  const tactus_stage_times span = end(frame, resumed);
  EXPECT_TRUE(work_ran());
  EXPECT_GT(span.work_ns, 0);
  EXPECT_LT(span.work_ns, span.end_ns - span.begin_ns - kIdle / 2);
}

TEST_F(VulkanGpu, ReadsTheQueueThatPresentsOnceAFrame) {
  start();
  for (int frames = 0; frames < 4; ++frames) {
    const int submits_before = layer.submits;
    const std::uint64_t frame = begin();
    for (int i = 0; i < 20; ++i) submit(frame, 2);
    const Ns last_submit = tactus_now();
    submit(frame);
    adapters::vulkan::end_frame_on(*gpu->adapter, frame, gpu->queue);
    end(frame, last_submit);
    if (frames > 0) {
      EXPECT_EQ(layer.submits - submits_before, 21 + 1);
    }
  }
  // A frame that is not presented ends with the next submit.
  const std::uint64_t dropped = begin();
  submit(dropped);
  tactus_vulkan_end_frame(gpu->adapter, dropped);
  submit(begin());
  end(dropped);
}

TEST_F(VulkanGpu, TimesSubmit2) {
  VkPhysicalDeviceSynchronization2Features feature{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES, nullptr, VK_TRUE};
  start({.api_version = VK_API_VERSION_1_3, .device_features = &feature});
  const VkCommandBufferSubmitInfo work{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
                                       commands};
  const std::array<VkSubmitInfo2, 2> batches{{{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2},
                                              {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                                               .commandBufferInfoCount = 1,
                                               .pCommandBufferInfos = &work}}};
  const std::uint64_t frame = begin();
  EXPECT_EQ(
      tactus_vulkan_submit2(gpu->adapter, frame, gpu->queue, 2, batches.data(), VK_NULL_HANDLE),
      VK_SUCCESS);
  end(frame);
  EXPECT_TRUE(work_ran());
}

TEST_F(VulkanGpu, KeepsInterleavedFramesApartOnVulkan10WithNoCalibration) {
  layer.calibration = false;
  start({.api_version = VK_API_VERSION_1_0});
  const std::uint64_t first = begin();
  const std::uint64_t second = begin();
  submit(first);
  vkDeviceWaitIdle(gpu->device);
  const Ns between = tactus_now();
  submit(second);
  end(first);
  EXPECT_GE(end(second).begin_ns, between);
}

TEST_F(VulkanGpu, RunsMoreBatchesThanItCanTimeAndRecovers) {
  start();
  const std::uint64_t loading = begin();
  submit(loading, 100);
  EXPECT_TRUE(work_ran());
  for (int i = 0; i < 20; ++i) submit(loading, 30);
  end(loading);
  vkDeviceWaitIdle(gpu->device);
  EXPECT_TRUE(eventually([&] {  // Once the adapter's thread has caught up.
    const std::uint64_t next = begin();
    submit(next);
    tactus_vulkan_end_frame(gpu->adapter, next);
    return eventually([&] { return has_gpu_span(pacer, next); }, std::chrono::seconds(1));
  }));
}

TEST_F(VulkanGpu, CarriesOnWithoutTimestamps) {
  layer.timestamps = false;
  start();
  EXPECT_EQ(tactus_vulkan_status(gpu->adapter).gpu_problem, TACTUS_ERROR_NO_GPU_TIMESTAMPS);
  submit(begin());
  EXPECT_TRUE(work_ran());
}

TEST(VulkanConfig, IsChecked) {
  EXPECT_EQ(sizeof(tactus_vulkan_config), 80 + 6 * sizeof(void*));
  tactus_vulkan* adapter = nullptr;
  tactus_vulkan_config config{};
  EXPECT_EQ(tactus_vulkan_create(nullptr, &config, &adapter),
            TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS);
  config = tactus_vulkan_default_config();
  EXPECT_EQ(tactus_vulkan_create(nullptr, &config, &adapter), TACTUS_ERROR_NULL_ARGUMENT);
}

}  // namespace
}  // namespace tactus::test
