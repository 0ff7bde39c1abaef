#pragma once

#include <tactus/clock.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>

#include "adapters/vulkan/layer_calls.hpp"
#include "load.comp.h"
#include "tools/windows/vulkan_device.hpp"

namespace tactus::bench {

using adapters::check;

inline constexpr std::size_t kFramesInFlight = 3;
inline constexpr Ns kGpuWork = 10 * kMillisecond;

/// Compute work on a GPU, with no window.
class GpuLoad {
 public:
  explicit GpuLoad(tactus_pacer* pacer) : gpu_(pacer, {}) {
    create_pipeline();
    const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr,
                                  VK_FENCE_CREATE_SIGNALED_BIT};
    for (Slot& slot : slots_) {
      slot = {gpu_.create_commands(),
              cleanup_.create(gpu_.device, fence, vkCreateFence, vkDestroyFence)};
    }
  }
  ~GpuLoad() { finish(); }

  [[nodiscard]] const char* name() const { return gpu_.properties.deviceName; }
  void finish() const { vkDeviceWaitIdle(gpu_.device); }

  void wait_for_room() {
    slot_ = (slot_ + 1) % kFramesInFlight;
    check(vkWaitForFences(gpu_.device, 1, &slots_[slot_].done, VK_TRUE, UINT64_MAX),
          "vkWaitForFences");
  }

  /// The work of each submit is in proportion to `rows`. Frame 0 goes straight to the driver.
  void submit(std::uint64_t frame, std::uint32_t rows, int submits = 1) {
    const Slot& slot = slots_[slot_];
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                         VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
    vkBeginCommandBuffer(slot.commands, &begin);
    vkCmdBindPipeline(slot.commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
    vkCmdBindDescriptorSets(slot.commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0,
                            nullptr);
    // Each frame follows the one before, as it would if they shared a render target.
    vkCmdPipelineBarrier(slot.commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, nullptr, 0, nullptr, 0,
                         nullptr);
    vkCmdDispatch(slot.commands, 16, rows, 1);
    vkEndCommandBuffer(slot.commands);
    vkResetFences(gpu_.device, 1, &slot.done);
    const VkSubmitInfo batch{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             .commandBufferCount = 1,
                             .pCommandBuffers = &slot.commands};
    for (int left = submits; left > 0; --left) {
      VkFence fence = left == 1 ? slot.done : VK_NULL_HANDLE;
      check(frame != 0 ? tactus_vulkan_submit(gpu_.adapter, frame, gpu_.queue, 1, &batch, fence)
                       : vkQueueSubmit(gpu_.queue, 1, &batch, fence),
            "vkQueueSubmit");
    }
    adapters::vulkan::end_frame_on(*gpu_.adapter, frame, gpu_.queue);
  }

 private:
  struct Slot {
    VkCommandBuffer commands;
    VkFence done;
  };

  void create_pipeline() {
    VkDevice device = gpu_.device;
    constexpr auto kType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const VkDescriptorSetLayoutBinding binding{0, kType, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo bindings{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 1, &binding};
    VkDescriptorSetLayout set_layout = cleanup_.create(
        device, bindings, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout);
    const VkDescriptorPoolSize size{kType, 1};
    const VkDescriptorPoolCreateInfo pool{
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size};
    const VkDescriptorSetAllocateInfo set{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
        cleanup_.create(device, pool, vkCreateDescriptorPool, vkDestroyDescriptorPool), 1,
        &set_layout};
    check(vkAllocateDescriptorSets(device, &set, &set_), "vkAllocateDescriptorSets");
    const VkDescriptorBufferInfo buffer{
        gpu_.create_buffer(4, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, cleanup_).handle, 0,
        VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .descriptorCount = 1,
                                     .descriptorType = kType,
                                     .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);

    const VkPipelineLayoutCreateInfo layout{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr,
                                            0, 1, &set_layout};
    layout_ = cleanup_.create(device, layout, vkCreatePipelineLayout, vkDestroyPipelineLayout);
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = gpu_.create_stage(VK_SHADER_STAGE_COMPUTE_BIT, kLoadShader, cleanup_),
        .layout = layout_};
    check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_),
          "vkCreateComputePipelines");
    cleanup_.add([this] { vkDestroyPipeline(gpu_.device, pipeline_, nullptr); });
  }

  adapters::VulkanDevice gpu_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  std::array<Slot, kFramesInFlight> slots_{};
  std::size_t slot_ = 0;
  adapters::Cleanup cleanup_;
};

/// The rows that take kGpuWork. It runs for a second, which also lets the GPU raise its clocks.
inline std::uint32_t calibrate() {
  GpuLoad load(nullptr);
  std::fprintf(stderr, "GPU: %s\n", load.name());
  double rows = 1;
  for (const Ns end = tactus_now() + kSecond; tactus_now() < end;) {
    load.wait_for_room();
    const Ns begin = tactus_now();
    load.submit(0, static_cast<std::uint32_t>(rows));
    load.finish();
    const double too_short =
        static_cast<double>(kGpuWork) / static_cast<double>(tactus_now() - begin);
    rows = std::clamp(rows * std::clamp(too_short, 0.9, 1.5), 1.0, 65'535.0);
  }
  return static_cast<std::uint32_t>(rows);
}

}  // namespace tactus::bench
