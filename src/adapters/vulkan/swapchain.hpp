#pragma once

#include <memory>
#include <vector>

#include "adapters/vulkan/source.hpp"

namespace tactus::adapters::vulkan {

/// The swapchain that an adapter follows. It uses the best source of display times, and moves to
/// the next if that one stays silent.
class Swapchain {
 public:
  Swapchain(const Target& target, const TimingSupport& timing, const tactus_window& window);

  [[nodiscard]] VkSwapchainKHR handle() const { return target_.swapchain; }
  [[nodiscard]] tactus_adapter_status status() const;

  /// vkQueuePresentKHR, in which this swapchain has the given index.
  VkResult present(std::uint64_t frame, VkQueue queue, const VkPresentInfoKHR& info,
                   std::uint32_t index);

 private:
  void add(std::unique_ptr<Source> source);

  Target target_;
  std::vector<std::unique_ptr<Source>> sources_;           ///< The first is in use.
  tactus_result problem_ = TACTUS_ERROR_NO_DISPLAY_TIMES;  ///< If there is none.
  std::uint64_t presents_ = 0;
};

}  // namespace tactus::adapters::vulkan
