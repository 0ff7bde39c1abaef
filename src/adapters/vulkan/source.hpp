#pragma once

#include <cstdint>
#include <memory>

#include "adapters/vulkan/device.hpp"
#include "library/base/time.hpp"

namespace tactus::adapters::vulkan {

/// One call of vkQueuePresentKHR, to which a source may add structures.
struct Present {
  VkPresentInfoKHR info;
  std::uint32_t index;   ///< Of the followed swapchain in `info`.
  std::uint64_t frame;   ///< A packed Image; 0 if it is none.
  std::uint64_t number;  ///< It rises with each present to the swapchain.
  tactus_present_mode mode;
  Ns not_before;  ///< When the driver may show it; 0 for at once.

  /// What we add would apply to every swapchain of the call, and the others may not allow it.
  [[nodiscard]] bool can_extend() const { return info.swapchainCount == 1; }

  /// The id that the program gave in a VkPresentIdKHR or VkPresentId2KHR, or 0.
  template <typename Ids>
  [[nodiscard]] std::uint64_t program_id(VkStructureType type) const {
    const auto* ids = find_in_chain<Ids>(info.pNext, type);
    return ids != nullptr && ids->pPresentIds != nullptr ? ids->pPresentIds[index] : 0;
  }
};

/// One way to learn when a swapchain's frames are displayed.
class Source {
 public:
  virtual ~Source() = default;
  virtual void before_present(Present& present) = 0;
  virtual void after_present(const Present& present, bool queued) = 0;
  [[nodiscard]] virtual tactus_adapter_status status() const = 0;
};

/// What a source is made for.
struct Target {
  tactus_pacer* pacer;
  const Device& vk;
  VkSwapchainKHR swapchain;
};

/// What a surface offers of VK_EXT_present_timing.
struct TimingSupport {
  VkFlags display_stage = 0;  ///< The present stage that means displayed; 0 if there is none.
  bool has_ids = false;
  VkSwapchainCreateFlagsKHR swapchain_flags = 0;  ///< The swapchain needs these.
};

TimingSupport timing_support(const Device& vk, VkSurfaceKHR surface);

// Each returns null where it cannot work.
std::unique_ptr<Source> present_timing_source(const Target& target, const TimingSupport& support);
std::unique_ptr<Source> display_timing_source(const Target& target);
std::unique_ptr<Source> present_wait_source(const Target& target);

}  // namespace tactus::adapters::vulkan
