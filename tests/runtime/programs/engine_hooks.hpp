#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "runtime/vulkan/vendor.hpp"
#include "tools/windows/vulkan_device.hpp"

namespace tactus::test {

/// How the test engine uses Anti-Lag or Reflex, faults of real games included.
class EngineHooks {
 public:
  struct Options {
    std::string extension;  ///< "none", "anti-lag" or "reflex".
    /// "none", "off", "no-sleep", "no-marks", "double-sleep" or "no-wait" (for the semaphore).
    std::string misuse;
    std::uint32_t max_fps = 0;
  };

  explicit EngineHooks(Options options) : options_(std::move(options)) {}

  void enable(adapters::VulkanOptions& vulkan);
  void attach(const adapters::VulkanDevice& gpu, adapters::Cleanup& cleanup);
  void use_swapchain(VkSwapchainKHR swapchain);

  void wait_for_input(std::uint64_t frame);
  void mark(std::uint64_t frame, runtime::nv::Marker marker);
  [[nodiscard]] bool sends_ids() const { return reflex() && options_.misuse != "no-marks"; }

  /// How many of Reflex's timing reports are complete and in order.
  int sound_reports();
  /// How many of its sleeps had not signalled when they returned.
  [[nodiscard]] int late_signals() const { return late_signals_; }

 private:
  [[nodiscard]] bool reflex() const { return options_.extension == "reflex"; }
  void update_anti_lag(std::uint64_t frame, runtime::amd::Stage stage);
  void sleep(std::uint64_t frame);
  template <typename Result = void, typename... Arguments>
  Result call(const char* name, Arguments... arguments);

  Options options_;
  runtime::amd::Features anti_lag_{.anti_lag = VK_TRUE};
  VkPhysicalDeviceTimelineSemaphoreFeatures timeline_{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES, &present_id_, VK_TRUE};
  VkPhysicalDevicePresentIdFeaturesKHR present_id_{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR, nullptr, VK_TRUE};
  VkDevice device_ = VK_NULL_HANDLE;
  std::atomic<VkSwapchainKHR> swapchain_ = VK_NULL_HANDLE;
  VkSemaphore semaphore_ = VK_NULL_HANDLE;
  std::uint64_t sleeps_ = 0;
  int late_signals_ = 0;
};

}  // namespace tactus::test
