#pragma once

// What only a layer needs of the adapter, since it stands in for a program that does not know us.

#include <tactus/vulkan.h>

#include <optional>
#include <span>

#include "library/base/time.hpp"

namespace tactus::adapters::vulkan {

/// The mode that this present switches one of its swapchains to, if it names one.
std::optional<VkPresentModeKHR> mode_of_present(const VkPresentInfoKHR& info, std::uint32_t index);

/// Chooses the swapchain whose presents are frames. With `hidden_vsync` its images queue, whatever
/// its present mode says.
void follow(tactus_vulkan& adapter, VkSwapchainKHR swapchain, bool hidden_vsync);

/// What a present does for the GPU's timing, for a benchmark that has no display.
void end_frame_on(tactus_vulkan& adapter, std::uint64_t frame, VkQueue queue);

// What the program learned through extensions that it enabled for itself.

/// A wait that began at `begin` has just ended with the present.
void saw_present_wait(tactus_vulkan& adapter, VkSwapchainKHR swapchain, std::uint64_t id, Ns begin);
void saw_display_timings(tactus_vulkan& adapter, VkSwapchainKHR swapchain,
                         std::span<const VkPastPresentationTimingGOOGLE> results);
/// `properties` is a VkPastPresentationTimingPropertiesEXT.
void saw_present_timings(tactus_vulkan& adapter, VkSwapchainKHR swapchain, const void* properties);

}  // namespace tactus::adapters::vulkan
