#pragma once

#include <memory>
#include <vector>

#include "adapters/vulkan/program_reports.hpp"

namespace tactus::adapters::vulkan {

/// A swapchain that was created through the adapter. It uses the best source of display times, and
/// moves to the next if that one stays silent.
class Swapchain {
 public:
  Swapchain(const Target& target, VkPresentModeKHR mode, const TimingSupport& timing,
            const tactus_window& window);

  [[nodiscard]] VkSwapchainKHR handle() const { return target_.swapchain; }
  [[nodiscard]] tactus_adapter_status status() const;

  /// vkQueuePresentKHR, in which this swapchain has the given index.
  VkResult present(std::uint64_t frame, VkQueue queue, const VkPresentInfoKHR& info,
                   std::uint32_t index, Ns not_before);
  /// Whether the driver can hold such a present for us.
  [[nodiscard]] bool takes_target_time(const VkPresentInfoKHR& info) const {
    return target_.vk.abilities.display_timing && info.swapchainCount == 1 &&
           status().source == TACTUS_SOURCE_DISPLAY_TIMING;
  }

  void set_hidden_vsync(bool hidden_vsync) { hidden_vsync_ = hidden_vsync; }
  [[nodiscard]] const Target& target() const { return target_; }
  /// Null unless the program has such results of its own.
  [[nodiscard]] ProgramReports* program_timings() const { return program_timings_.get(); }
  [[nodiscard]] ProgramReports* program_waits() const { return program_waits_.get(); }

 private:
  void add(std::shared_ptr<Source> source);

  Target target_;
  VkPresentModeKHR mode_;
  bool hidden_vsync_ = false;
  std::shared_ptr<ProgramReports> program_timings_;
  std::shared_ptr<ProgramReports> program_waits_;
  std::vector<std::shared_ptr<Source>> sources_;           ///< The first is in use.
  tactus_result problem_ = TACTUS_ERROR_NO_DISPLAY_TIMES;  ///< If there is none.
  std::uint64_t presents_ = 0;
};

}  // namespace tactus::adapters::vulkan
