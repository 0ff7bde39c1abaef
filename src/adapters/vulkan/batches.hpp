#pragma once

// Copies of the program's batches with a stopwatch around each, for both kinds of submit.

#include <algorithm>
#include <array>
#include <span>

#include "adapters/vulkan/stopwatches.hpp"

namespace tactus::adapters::vulkan {

inline std::span<const VkCommandBuffer> commands_of(const VkSubmitInfo& batch) {
  return {batch.pCommandBuffers, batch.commandBufferCount};
}

inline std::span<const VkCommandBufferSubmitInfo> commands_of(const VkSubmitInfo2& batch) {
  return {batch.pCommandBufferInfos, batch.commandBufferInfoCount};
}

inline void set_commands(VkSubmitInfo& batch, std::span<VkCommandBuffer> commands,
                         const Stopwatch& watch) {
  commands.front() = watch.start();
  commands.back() = watch.stop;
  batch.commandBufferCount = static_cast<std::uint32_t>(commands.size());
  batch.pCommandBuffers = commands.data();
}

inline void set_commands(VkSubmitInfo2& batch, std::span<VkCommandBufferSubmitInfo> commands,
                         const Stopwatch& watch) {
  commands.front() = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, watch.start()};
  commands.back() = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, watch.stop};
  batch.commandBufferInfoCount = static_cast<std::uint32_t>(commands.size());
  batch.pCommandBufferInfos = commands.data();
}

/// A protected batch takes only protected commands, and a device group's has a mask for each.
inline bool can_time(const VkSubmitInfo& batch) {
  const auto* protection =
      find_in_chain<VkProtectedSubmitInfo>(batch.pNext, VK_STRUCTURE_TYPE_PROTECTED_SUBMIT_INFO);
  return batch.commandBufferCount != 0 &&
         (protection == nullptr || protection->protectedSubmit == VK_FALSE) &&
         find_in_chain(batch.pNext, VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO) == nullptr;
}

inline bool can_time(const VkSubmitInfo2& batch) {
  return batch.commandBufferInfoCount != 0 && (batch.flags & VK_SUBMIT_PROTECTED_BIT) == 0;
}

inline VkResult queue_submit(const Device& vk, VkQueue queue, std::span<const VkSubmitInfo> batches,
                             VkFence fence) {
  return vk.vkQueueSubmit(queue, static_cast<std::uint32_t>(batches.size()), batches.data(), fence);
}

inline VkResult queue_submit(const Device& vk, VkQueue queue,
                             std::span<const VkSubmitInfo2> batches, VkFence fence) {
  return vk.queue_submit2(queue, static_cast<std::uint32_t>(batches.size()), batches.data(), fence);
}

template <typename Batch>
class TimedBatches {
 public:
  static constexpr std::size_t kMaxBatches = 32;
  static constexpr std::size_t kMaxCommands = 320;

  /// How many stopwatches the batches need; 0 if they are too large to copy.
  static std::size_t watches_needed(std::span<const Batch> batches) {
    std::size_t watches = 0;
    std::size_t commands = 0;
    for (const Batch& batch : batches) {
      if (!can_time(batch)) continue;
      ++watches;
      commands += commands_of(batch).size() + 2;
    }
    return batches.size() <= kMaxBatches && commands <= kMaxCommands ? watches : 0;
  }

  std::span<const Batch> wrap(std::span<const Batch> batches, std::span<Stopwatch* const> watches) {
    auto watch = watches.begin();
    std::span<Command> room = commands_;
    for (std::size_t i = 0; i < batches.size(); ++i) {
      batches_[i] = batches[i];
      if (!can_time(batches[i])) continue;
      const auto own = commands_of(batches[i]);
      std::ranges::copy(own, room.begin() + 1);
      set_commands(batches_[i], room.first(own.size() + 2), **watch++);
      room = room.subspan(own.size() + 2);
    }
    return std::span(batches_).first(batches.size());
  }

 private:
  using Command = typename decltype(commands_of(Batch{}))::value_type;
  std::array<Batch, kMaxBatches> batches_;
  std::array<Command, kMaxCommands> commands_;
};

}  // namespace tactus::adapters::vulkan
