#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <string>

#include "adapters/display_server.hpp"
#include "adapters/frames.hpp"
#include "adapters/timing_layer/control.hpp"
#include "tools/windows/sdl_window.hpp"
#include "tools/windows/vulkan_swapchain.hpp"

namespace tactus::test {

/// Runs on lavapipe, under the validation layer and the timing layer, and fails if the first says
/// anything or the second is misused.
class VulkanTest : public testing::Test {
 protected:
  void SetUp() override {
    // VK_LAYER_PATH can name a newer validation layer than the system's.
    static const std::string kValidation = std::getenv("VK_LAYER_PATH") != nullptr
                                               ? std::getenv("VK_LAYER_PATH")
                                               : "/usr/share/vulkan/explicit_layer.d";
    setenv("VK_LAYER_PATH", (TACTUS_BIN_DIR "/../test-layers:" + kValidation).c_str(), 1);
    setenv("VK_LOADER_DRIVERS_SELECT", "*lvp*", 1);
    timing_layer_control = &layer;
    testing::internal::CaptureStdout();
  }

  void TearDown() override {
    const std::string said = testing::internal::GetCapturedStdout();
    if (expect_complaint) {
      EXPECT_THAT(said, testing::HasSubstr("VUID-"));
    } else {
      EXPECT_EQ(said, "");
    }
    EXPECT_EQ(layer.misuses, 0);
    EXPECT_EQ(layer.refused_presents, 0);
  }

  static adapters::VulkanOptions validated(adapters::VulkanOptions options = {}) {
    options.layers = {"VK_LAYER_KHRONOS_validation", "VK_LAYER_TACTUS_test_timing"};
    return options;
  }

  TimingLayerControl layer;
  adapters::WatchedPacer pacer{TACTUS_MODE_OFF};
  bool expect_complaint = false;
};

/// A window that presents cleared frames.
struct VulkanClient {
  VulkanClient(const adapters::WatchedPacer& watched, const adapters::SdlWindow& sdl_window,
               const adapters::VulkanOptions& options)
      : pacer(watched), window(sdl_window), gpu(pacer.get(), options) {}

  /// `chain` extends the present.
  std::uint64_t present(const void* chain = nullptr) {
    std::uint64_t frame = 0;
    while (frame == 0) frame = try_to_present(chain);
    return frame;
  }

  /// Returns 0 if there was no image. With no `frame`, it begins one.
  std::uint64_t try_to_present(const void* chain = nullptr, std::uint64_t frame = 0) {
    SDL_PumpEvents();
    if (!swapchain.acquire(window.size())) return 0;
    if (frame == 0) frame = tactus_begin_frame(pacer.get(), tactus_now()).id;
    swapchain.begin({});
    EXPECT_EQ(
        tactus_vulkan_submit(gpu.adapter, frame, gpu.queue, 1, swapchain.end(), swapchain.fence()),
        VK_SUCCESS);
    VkPresentInfoKHR info = *swapchain.present_info();
    info.pNext = chain;
    swapchain.presented(tactus_vulkan_present(gpu.adapter, frame, gpu.queue, &info));
    return frame;
  }

  void present_frames(int count) {
    for (int i = 0; i < count; ++i) present();
  }

  /// Presents until one of the new frames has a display time.
  [[nodiscard]] bool displays_a_frame() {
    return eventually(
        [this] {
          const std::uint64_t frame = present();
          present_frames(10);
          return known(times_of(pacer, frame).display_ns);
        },
        std::chrono::seconds(60));
  }

  [[nodiscard]] tactus_adapter_status status() const { return tactus_vulkan_status(gpu.adapter); }

  const adapters::WatchedPacer& pacer;
  const adapters::SdlWindow& window;
  adapters::VulkanDevice gpu;
  adapters::VulkanSwapchain swapchain{gpu, window.native()};
};

}  // namespace tactus::test
