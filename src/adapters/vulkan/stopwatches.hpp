#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "adapters/vulkan/device.hpp"

namespace tactus::adapters::vulkan {

/// Command buffers that each write one timestamp, to go around a batch of the program's. They have
/// no barrier and wait for nothing, so the GPU runs on from batch to batch.
struct Stopwatch {
  [[nodiscard]] VkCommandBuffer start() const { return was_read ? restart : first_start; }

  VkCommandBuffer first_start = VK_NULL_HANDLE;  ///< It also resets the queries, as reading does.
  VkCommandBuffer restart = VK_NULL_HANDLE;
  VkCommandBuffer stop = VK_NULL_HANDLE;
  // These two serve all the stopwatches that are read together, if this is the last of them.
  VkCommandBuffer read = VK_NULL_HANDLE;
  VkFence fence = VK_NULL_HANDLE;
  const std::uint64_t* ticks = nullptr;  ///< Of the start and the stop, once they were read.
  std::uint32_t index = 0;
  std::uint32_t family = 0;
  bool taken = false;
  bool was_read = false;
};

/// A device's stopwatches, each recorded once, when first needed. One thread at a time may use it.
class Stopwatches {
 public:
  static constexpr std::uint32_t kCount = 256;

  Stopwatches(const Device& device, std::size_t family_count);
  ~Stopwatches();
  Stopwatches(const Stopwatches&) = delete;
  Stopwatches& operator=(const Stopwatches&) = delete;

  [[nodiscard]] bool usable() const { return ticks_ != nullptr; }

  /// Null if none is free. Clear `taken` to give it back.
  Stopwatch* take(std::uint32_t family);
  /// Records the last one's `read` to fetch the ticks of all. It must follow them on their queue.
  bool record_reading(std::span<Stopwatch* const> watches);

 private:
  bool create_results();
  bool record(std::uint32_t index, std::uint32_t family);

  const Device& vk_;
  VkQueryPool queries_ = VK_NULL_HANDLE;
  VkBuffer buffer_ = VK_NULL_HANDLE;
  VkDeviceMemory memory_ = VK_NULL_HANDLE;
  void* ticks_ = nullptr;
  std::vector<VkCommandPool> pools_;  ///< By queue family.
  std::array<Stopwatch, kCount> watches_{};
  std::uint32_t recorded_ = 0;
  bool failed_ = false;
};

}  // namespace tactus::adapters::vulkan
