#pragma once

#include <array>

#include "tools/wheel/canvas.hpp"
#include "tools/windows/vulkan_swapchain.hpp"

namespace tactus::wheel {

/// Draws a canvas's triangles into a swapchain.
class Renderer {
 public:
  Renderer(const adapters::VulkanDevice& gpu, adapters::VulkanSwapchain& swapchain);
  ~Renderer();

  /// Records the acquired image's commands, and returns the batch to submit.
  const VkSubmitInfo* record(const Canvas& canvas, Colour background);

 private:
  void create_pipeline();

  const adapters::VulkanDevice& gpu_;
  adapters::VulkanSwapchain& swapchain_;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  std::array<adapters::VulkanDevice::Buffer, adapters::VulkanSwapchain::kFramesInFlight> buffers_{};
  adapters::Cleanup cleanup_;
};

}  // namespace tactus::wheel
