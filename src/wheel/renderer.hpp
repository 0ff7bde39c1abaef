#pragma once

#include <array>

#include "feedback/clients/vulkan_swapchain.hpp"
#include "wheel/canvas.hpp"

namespace tactus::wheel {

/// Draws a canvas's triangles into a swapchain.
class Renderer {
 public:
  Renderer(const feedback::VulkanDevice& gpu, feedback::VulkanSwapchain& swapchain);
  ~Renderer();

  /// Records the acquired image's commands, and returns the batch to submit.
  const VkSubmitInfo* record(const Canvas& canvas, Colour background);

 private:
  void create_pipeline();

  const feedback::VulkanDevice& gpu_;
  feedback::VulkanSwapchain& swapchain_;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  std::array<feedback::VulkanDevice::Buffer, feedback::VulkanSwapchain::kFramesInFlight> buffers_{};
  feedback::Cleanup cleanup_;
};

}  // namespace tactus::wheel
