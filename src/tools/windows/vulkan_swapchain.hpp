#pragma once

#include <array>
#include <vector>

#include "tools/windows/vulkan_device.hpp"

namespace tactus::adapters {

/// A swapchain with one render pass, which recreates itself when it must. For each frame:
/// acquire, begin, draw, submit what end returns, present, and pass the result to presented.
class VulkanSwapchain {
 public:
  static constexpr std::size_t kFramesInFlight = 2;

  VulkanSwapchain(const VulkanDevice& gpu, const tactus_window& window,
                  VkPresentModeKHR mode = VK_PRESENT_MODE_FIFO_KHR);
  ~VulkanSwapchain();

  /// Waits for an image. `size` is the window's, in pixels. Returns false if there is none now.
  bool acquire(VkExtent2D size);
  /// Starts the render pass, clearing the image.
  VkCommandBuffer begin(VkClearColorValue background);
  /// Submit it with fence().
  const VkSubmitInfo* end();
  [[nodiscard]] VkFence fence() const { return slots_[slot_].done; }
  [[nodiscard]] const VkPresentInfoKHR* present_info() const { return &present_; }
  void presented(VkResult result);

  [[nodiscard]] VkRenderPass render_pass() const { return render_pass_; }
  [[nodiscard]] VkExtent2D extent() const { return extent_; }
  /// Of the frame's own resources, below kFramesInFlight.
  [[nodiscard]] std::size_t slot() const { return slot_; }

 private:
  struct Slot {
    VkCommandBuffer commands;
    VkSemaphore acquired;
    VkFence done;
  };
  struct Image {
    VkFramebuffer framebuffer;
    VkSemaphore drawn;
  };

  void create_render_pass();
  void recreate();
  void adopt(VkImage image);

  const VulkanDevice& gpu_;
  tactus_window window_;
  VkPresentModeKHR mode_;
  VkSurfaceFormatKHR format_{};
  VkRenderPass render_pass_ = VK_NULL_HANDLE;
  VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
  VkExtent2D window_size_{};
  VkExtent2D extent_{};
  bool stale_ = true;
  std::array<Slot, kFramesInFlight> slots_{};
  std::size_t slot_ = 0;
  std::vector<Image> images_;
  std::uint32_t image_ = 0;
  VkSubmitInfo submit_{};
  VkPresentInfoKHR present_{};
  Cleanup cleanup_;
  Cleanup images_cleanup_;
};

}  // namespace tactus::adapters
