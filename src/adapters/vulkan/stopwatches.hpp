#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "adapters/vulkan/device.hpp"

namespace tactus::adapters::vulkan {

/// Two command buffers that write timestamps, to go around a batch of the program's.
struct Stopwatch {
  VkCommandBuffer start = VK_NULL_HANDLE;
  VkCommandBuffer stop = VK_NULL_HANDLE;
  VkFence fence = VK_NULL_HANDLE;
  const std::uint64_t* ticks = nullptr;  ///< Of the start and the stop, once they have run.
  std::uint32_t family = 0;
  bool taken = false;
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
