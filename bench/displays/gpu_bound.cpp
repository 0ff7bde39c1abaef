// A GPU-bound loop with no window, unpaced and then paced: 1 ms of game work, about 10 ms on the
// GPU, three frames in flight. Latency ends when the GPU does, by its own timestamps.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <string>

#include "figures.hpp"
#include "load.comp.h"
#include "tools/windows/vulkan_device.hpp"
#include "tools/windows/watched_pacer.hpp"

namespace tactus::bench {
namespace {

using adapters::check;

constexpr std::size_t kFramesInFlight = 3;
constexpr Ns kGameWork = kMillisecond;
constexpr Ns kGpuWork = 10 * kMillisecond;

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

  /// The work is in proportion to `rows`.
  void submit(std::uint64_t frame, std::uint32_t rows) {
    const Slot& slot = slots_[slot_];
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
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
    check(tactus_vulkan_submit(gpu_.adapter, frame, gpu_.queue, 1, &batch, slot.done),
          "vkQueueSubmit");
    tactus_vulkan_end_frame(gpu_.adapter, frame);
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

/// Runs for a second, which also lets the GPU raise its clocks.
std::uint32_t calibrate() {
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

void measure(tactus_mode mode, std::uint32_t rows, Ns duration) {
  adapters::WatchedPacer pacer(mode);
  {
    GpuLoad load(pacer.get());
    for (const Ns end = tactus_now() + duration; tactus_now() < end;) {
      load.wait_for_room();
      const tactus_frame frame = tactus_wait_frame(pacer.get());
      adapters::work_for(kGameWork);
      tactus_report_stage(pacer.get(), frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());
      load.submit(frame.id, rows);
    }
  }
  std::vector<Frame> frames = pacer.finish();
  for (Frame& frame : frames) {
    frame.displayed = frame.ready();
    if (known(frame.displayed)) frame.fate = Fate::kDisplayed;
  }
  print_figures(std::move(frames));
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) try {
  using namespace tactus;
  const Ns duration = to_ns((argc > 1 ? std::stod(argv[1]) : 10) * kSecond);
  const std::uint32_t rows = bench::calibrate();
  for (const tactus_mode mode : {TACTUS_MODE_OFF, TACTUS_MODE_ADAPTIVE}) {
    bench::measure(mode, rows, duration);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
