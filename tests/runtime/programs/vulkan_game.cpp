// A Vulkan game on one thread, with one habit that the layer must cope with: vulkan_game FRAMES
// HABIT.

#include <wayland-client.h>

#include <cstdio>
#include <optional>
#include <string>
#include <utility>

#include "adapters/timing_layer/control.hpp"
#include "adapters/vulkan/device.hpp"
#include "tools/windows/sdl_window.hpp"
#include "tools/windows/vulkan_swapchain.hpp"
#include "tools/windows/watched_pacer.hpp"

tactus::test::TimingLayerControl* timing_layer_control = nullptr;

namespace tactus::test {
namespace {

using adapters::check;

/// Returns the swapchain. `chain` extends the present.
VkSwapchainKHR draw(const adapters::VulkanDevice& gpu, adapters::VulkanSwapchain& swapchain,
                    VkExtent2D size, const void* chain = nullptr) {
  while (!swapchain.acquire(size)) {
  }
  swapchain.begin({});
  check(vkQueueSubmit(gpu.queue, 1, swapchain.end(), swapchain.fence()), "vkQueueSubmit");
  VkPresentInfoKHR info = *swapchain.present_info();
  info.pNext = chain;
  swapchain.presented(tactus_vulkan_present(gpu.adapter, 0, gpu.queue, &info));
  return info.pSwapchains[0];
}

void show_briefly(adapters::VulkanDevice& gpu, const adapters::SdlWindow& window) {
  VkSurfaceKHR own =
      std::exchange(gpu.surface, window.vulkan_options().create_surface(gpu.instance));
  {
    adapters::VulkanSwapchain swapchain(gpu, {});
    for (int frame = 0; frame < 3; ++frame) draw(gpu, swapchain, window.size());
  }
  vkDestroySurfaceKHR(gpu.instance, std::exchange(gpu.surface, own), nullptr);
}

/// Vsync over a mailbox swapchain, which is how Godot works and how gamescope's layer looks from
/// below.
class FrameCallbacks {
 public:
  explicit FrameCallbacks(const tactus_window& window) : window_(window) {}

  void wait_and_ask_again() {
    static constexpr wl_callback_listener kListener{
        [](void* pending, wl_callback* callback, std::uint32_t) {
          *static_cast<bool*>(pending) = false;
          wl_callback_destroy(callback);
        }};
    while (pending_ && wl_display_dispatch(window_.wayland_display) >= 0) {
    }
    pending_ = true;
    wl_callback_add_listener(wl_surface_frame(window_.wayland_surface), &kListener, &pending_);
  }

 private:
  tactus_window window_;
  bool pending_ = false;
};

/// VkSwapchainPresentModeInfoKHR.
struct ModeSwitch {
  std::int32_t type = 1000275003;
  const void* next = nullptr;
  std::uint32_t count = 1;
  const VkPresentModeKHR* modes;
};

/// With own-timings and own-present-timing, the game's adapter is what takes the extension.
adapters::VulkanOptions options_for(const std::string& habit, const adapters::SdlWindow& window) {
  static TimingLayerControl layer{.present_timing = habit == "own-present-timing",
                                  .display_timing = habit == "own-timings",
                                  .present_wait2 = habit == "own-waits"};
  timing_layer_control = &layer;
  adapters::VulkanOptions options = window.vulkan_options();
  options.disabled_sources =
      ~(1U << TACTUS_SOURCE_DISPLAY_TIMING | 1U << TACTUS_SOURCE_PRESENT_TIMING);
  if (habit.starts_with("own-")) options.layers = {"VK_LAYER_TACTUS_test_timing"};
  if (layer.present_wait2)
    options.device_extensions = {"VK_KHR_present_id2", "VK_KHR_present_wait2"};
  return options;
}

void play(std::uint64_t frames, const std::string& habit) {
  const adapters::SdlWindow window("Game", 64, 64);
  std::optional<adapters::SdlWindow> larger;
  FrameCallbacks callbacks(window.native());
  adapters::VulkanDevice gpu(nullptr, options_for(habit, window));
  adapters::VulkanSwapchain swapchain(
      gpu, {}, habit == "callbacks" ? VK_PRESENT_MODE_MAILBOX_KHR : VK_PRESENT_MODE_FIFO_KHR);
  for (std::uint64_t frame = 1; frame <= frames; ++frame) {
    const VkPresentModeKHR immediate = VK_PRESENT_MODE_IMMEDIATE_KHR;
    const ModeSwitch mode{.modes = &immediate};
    const VkPresentIdKHR id{adapters::vulkan::kPresentId2Type, nullptr, 1, &frame};
    const void* chain = nullptr;
    if (habit == "own-waits") chain = &id;
    if (habit == "switch-mode" && frame == frames / 2) chain = &mode;
    if (habit == "callbacks") callbacks.wait_and_ask_again();
    if (habit == "brief-window" && frame == 10) show_briefly(gpu, larger.emplace("Larger", 99, 99));
    if (habit == "three-images" && frame % 3 == 1) adapters::work_for(4 * kMillisecond);
    VkSwapchainKHR handle = draw(gpu, swapchain, window.size(), chain);
    if (habit == "own-waits") {
      const PresentWait2 wait{.id = frame, .timeout = kSecond};
      reinterpret_cast<VkResult (*)(VkDevice, VkSwapchainKHR, const void*)>(
          vkGetDeviceProcAddr(gpu.device, "vkWaitForPresent2KHR"))(gpu.device, handle, &wait);
    }
  }
}

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  tactus::test::play(std::stoull(argv[1]), argv[2]);
  return timing_layer_control->misuses;
} catch (const std::exception& error) {
  std::fprintf(stderr, "vulkan_game: %s\n", error.what());
  return 1;
}
