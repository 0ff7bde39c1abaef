// Stands in for DXVK or vkd3d-proton and a game above it: translator ENGINE THREAD_NAME WAIT
// FRAMES.
//
// As in both, the game's thread makes no Vulkan call. It may run three frames ahead of a signal,
// which a thread of the given name raises after its WAIT: "gpu" for a timeline semaphore, or
// "present" for vkWaitForPresent2KHR on the timing layer. It prints the share of the later frames
// that began while an earlier one was still to be presented.

#include <pthread.h>

#include <atomic>
#include <cstdio>
#include <string>
#include <thread>

#include "adapters/timing_layer/control.hpp"
#include "adapters/vulkan/device.hpp"
#include "tools/windows/sdl_window.hpp"
#include "tools/windows/vulkan_swapchain.hpp"

tactus::test::TimingLayerControl* timing_layer_control = nullptr;

namespace tactus::test {
namespace {

using adapters::check;

constexpr std::int64_t kDepth = 3;
/// The translators' own counts begin at other numbers than the layer's.
constexpr std::uint64_t kFirstId = 16;

/// The newest frame that has got somewhere.
class Progress {
 public:
  void reach(std::int64_t frame) {
    frame_ = frame;
    frame_.notify_all();
  }
  void await(std::int64_t frame) const {
    for (std::int64_t seen = frame_; seen < frame; seen = frame_) frame_.wait(seen);
  }
  [[nodiscard]] std::int64_t get() const { return frame_; }

 private:
  std::atomic<std::int64_t> frame_ = 0;
};

class Translator {
 public:
  Translator(const char* engine, bool waits_for_presents)
      : layer_{.present_wait2 = waits_for_presents}, gpu_(nullptr, options(engine)) {
    const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                         VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    timeline_ = cleanup_.create(gpu_.device, info, vkCreateSemaphore, vkDestroySemaphore);
  }

  double play(std::int64_t frames, const char* thread_name) {
    const std::jthread presenter([&] {
      for (std::int64_t frame = 1; frame <= frames; ++frame) present(frame);
    });
    const std::jthread signaller([&] {
      pthread_setname_np(pthread_self(), thread_name);
      for (std::int64_t frame = 1; frame <= frames; ++frame) signal(frame);
    });
    double queued = 0;
    for (std::int64_t frame = 1; frame <= frames; ++frame) {
      if (2 * frame > frames && presented_.get() < frame - 1) ++queued;
      drawn_.reach(frame);
      signalled_.await(frame - kDepth);
    }
    return 2 * queued / static_cast<double>(frames);
  }

 private:
  adapters::VulkanOptions options(const char* engine) {
    timing_layer_control = &layer_;
    adapters::VulkanOptions options = window_.vulkan_options();
    options.api_version = VK_API_VERSION_1_3;
    options.disabled_sources = ~0U;
    options.device_features = &timeline_feature_;
    options.engine_name = engine;
    if (layer_.present_wait2) {
      options.layers = {"VK_LAYER_TACTUS_test_timing"};
      options.device_extensions = {"VK_KHR_present_id2", "VK_KHR_present_wait2"};
    }
    return options;
  }

  void present(std::int64_t frame) {
    drawn_.await(frame);
    while (!swapchain_.acquire({64, 64})) {
    }
    swapchain_.begin({});
    const VkSubmitInfo& own = *swapchain_.end();
    const std::uint64_t id = kFirstId + frame;
    const auto use = [](VkSemaphore semaphore, std::uint64_t value = 0) {
      return VkSemaphoreSubmitInfo{VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, semaphore,
                                   value, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    };
    const VkSemaphoreSubmitInfo acquired = use(own.pWaitSemaphores[0]);
    const VkSemaphoreSubmitInfo signals[] = {use(own.pSignalSemaphores[0]), use(timeline_, id)};
    const VkCommandBufferSubmitInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
                                             own.pCommandBuffers[0]};
    const VkSubmitInfo2 batch{
        VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 1, &acquired, 1, &commands, 2, signals};
    check(vkQueueSubmit2(gpu_.queue, 1, &batch, swapchain_.fence()), "vkQueueSubmit2");

    VkPresentInfoKHR info = *swapchain_.present_info();
    const VkPresentIdKHR ids{adapters::vulkan::kPresentId2Type, nullptr, 1, &id};
    if (layer_.present_wait2) info.pNext = &ids;
    handle_ = info.pSwapchains[0];
    swapchain_.presented(tactus_vulkan_present(gpu_.adapter, 0, gpu_.queue, &info));
    presented_.reach(frame);
  }

  void signal(std::int64_t frame) {
    presented_.await(frame);
    const std::uint64_t id = kFirstId + frame;
    if (layer_.present_wait2) {
      const PresentWait2 wait{.id = id, .timeout = UINT64_MAX};
      reinterpret_cast<VkResult (*)(VkDevice, VkSwapchainKHR, const void*)>(
          vkGetDeviceProcAddr(gpu_.device, "vkWaitForPresent2KHR"))(gpu_.device, handle_, &wait);
    } else {
      const VkSemaphoreWaitInfo wait{
          VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &timeline_, &id};
      check(vkWaitSemaphores(gpu_.device, &wait, UINT64_MAX), "vkWaitSemaphores");
    }
    signalled_.reach(frame);
  }

  TimingLayerControl layer_;
  VkPhysicalDeviceSynchronization2Features submit2_feature_{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES, nullptr, VK_TRUE};
  VkPhysicalDeviceTimelineSemaphoreFeatures timeline_feature_{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES, &submit2_feature_, VK_TRUE};
  adapters::SdlWindow window_{"Game", 64, 64};
  adapters::VulkanDevice gpu_;
  adapters::Cleanup cleanup_;
  adapters::VulkanSwapchain swapchain_{gpu_, {}};
  VkSemaphore timeline_ = VK_NULL_HANDLE;
  std::atomic<VkSwapchainKHR> handle_{};
  Progress drawn_;
  Progress presented_;
  Progress signalled_;
};

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) try {
  if (argc != 5) return 2;
  tactus::test::Translator translator(argv[1], std::string(argv[3]) == "present");
  std::printf("queued=%.2f\n", translator.play(std::stoll(argv[4]), argv[2]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "translator: %s\n", error.what());
  return 1;
}
