#pragma once

#include <tactus/vulkan.h>

#include <cstdint>
#include <optional>

namespace tactus::adapters::vulkan {

/// What the adapter may use on a device. Reading timings takes them from their queue, and present
/// ids must rise, so an extension that the program enabled for itself is left to it.
struct Abilities {
  bool calibration = false;
  bool present_timing = false;
  bool display_timing = false;
  bool present_wait = false;
  bool own_present_ids = false;
  /// The timing extension that the program reads, if we are a layer and so see its results.
  tactus_source program_timings = TACTUS_SOURCE_NONE;
  bool program_waits = false;  ///< The same for its present waits.
};

/// The entry points below whoever made the adapter. An extension's are null if it is not enabled.
#define TACTUS_VK(name, find) PFN_##name name = reinterpret_cast<PFN_##name>(find(#name))

struct Instance {
  explicit Instance(const tactus_vulkan_config& from) : config(from) {}

  [[nodiscard]] PFN_vkVoidFunction find(const char* name) const {
    return config.get_instance_proc_addr(config.instance, name);
  }

  tactus_vulkan_config config;  ///< Its list of extensions is valid only during creation.
  TACTUS_VK(vkEnumerateDeviceExtensionProperties, find);
  TACTUS_VK(vkGetPhysicalDeviceMemoryProperties, find);
  TACTUS_VK(vkGetPhysicalDeviceProperties, find);
  TACTUS_VK(vkGetPhysicalDeviceQueueFamilyProperties, find);
  TACTUS_VK(vkGetPhysicalDeviceSurfaceCapabilities2KHR, find);
};

struct Device {
  Device(const Instance& from, VkDevice device) : instance(from), handle(device) {}

  [[nodiscard]] PFN_vkVoidFunction find(const char* name) const { return finder(handle, name); }

  /// The present time in one time domain.
  [[nodiscard]] std::optional<std::uint64_t> read_clock(VkTimeDomainEXT domain,
                                                        const void* next = nullptr) const {
    const VkCalibratedTimestampInfoEXT info{VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT, next,
                                            domain};
    std::uint64_t time = 0;
    std::uint64_t deviation = 0;
    if (get_timestamps(handle, 1, &info, &time, &deviation) != VK_SUCCESS) return std::nullopt;
    return time;
  }

  const Instance& instance;
  VkDevice handle;
  Abilities abilities;
  PFN_vkGetDeviceProcAddr finder =
      instance.config.get_device_proc_addr != nullptr
          ? instance.config.get_device_proc_addr
          : reinterpret_cast<PFN_vkGetDeviceProcAddr>(instance.find("vkGetDeviceProcAddr"));
  PFN_vkGetCalibratedTimestampsEXT get_timestamps = either<PFN_vkGetCalibratedTimestampsEXT>(
      "vkGetCalibratedTimestampsKHR", "vkGetCalibratedTimestampsEXT");
  PFN_vkQueueSubmit2 queue_submit2 =
      either<PFN_vkQueueSubmit2>("vkQueueSubmit2KHR", "vkQueueSubmit2");
  TACTUS_VK(vkAllocateCommandBuffers, find);
  TACTUS_VK(vkAllocateMemory, find);
  TACTUS_VK(vkBeginCommandBuffer, find);
  TACTUS_VK(vkBindBufferMemory, find);
  TACTUS_VK(vkCmdCopyQueryPoolResults, find);
  TACTUS_VK(vkCmdPipelineBarrier, find);
  TACTUS_VK(vkCmdResetQueryPool, find);
  TACTUS_VK(vkCmdWriteTimestamp, find);
  TACTUS_VK(vkCreateBuffer, find);
  TACTUS_VK(vkCreateCommandPool, find);
  TACTUS_VK(vkCreateFence, find);
  TACTUS_VK(vkCreateQueryPool, find);
  TACTUS_VK(vkCreateSwapchainKHR, find);
  TACTUS_VK(vkDestroyBuffer, find);
  TACTUS_VK(vkDestroyCommandPool, find);
  TACTUS_VK(vkDestroyFence, find);
  TACTUS_VK(vkDestroyQueryPool, find);
  TACTUS_VK(vkDestroySwapchainKHR, find);
  TACTUS_VK(vkEndCommandBuffer, find);
  TACTUS_VK(vkFreeMemory, find);
  TACTUS_VK(vkGetBufferMemoryRequirements, find);
  TACTUS_VK(vkGetDeviceQueue, find);
  TACTUS_VK(vkGetPastPresentationTimingGOOGLE, find);
  TACTUS_VK(vkGetRefreshCycleDurationGOOGLE, find);
  TACTUS_VK(vkMapMemory, find);
  TACTUS_VK(vkQueuePresentKHR, find);
  TACTUS_VK(vkQueueSubmit, find);
  TACTUS_VK(vkResetFences, find);
  TACTUS_VK(vkWaitForFences, find);
  TACTUS_VK(vkWaitForPresentKHR, find);
#ifdef VK_EXT_present_timing
  TACTUS_VK(vkGetPastPresentationTimingEXT, find);
  TACTUS_VK(vkGetSwapchainTimeDomainPropertiesEXT, find);
  TACTUS_VK(vkGetSwapchainTimingPropertiesEXT, find);
  TACTUS_VK(vkSetSwapchainPresentTimingQueueSizeEXT, find);
#endif

 private:
  template <typename Function>
  Function either(const char* name, const char* other_name) const {
    const PFN_vkVoidFunction found = find(name);
    return reinterpret_cast<Function>(found != nullptr ? found : find(other_name));
  }
};

/// VK_STRUCTURE_TYPE_PRESENT_ID_2_KHR, which older headers lack.
inline constexpr auto kPresentId2Type = static_cast<VkStructureType>(1000479001);

/// The structure of a type in a pNext chain, or null.
template <typename Structure = VkBaseInStructure>
const Structure* find_in_chain(const void* chain, VkStructureType type) {
  const auto* link = static_cast<const VkBaseInStructure*>(chain);
  while (link != nullptr && link->sType != type) link = link->pNext;
  return reinterpret_cast<const Structure*>(link);
}

/// Puts a structure at the head of another's pNext chain.
template <typename Head, typename Link>
void prepend(Head& head, Link& link) {
  link.pNext = const_cast<void*>(static_cast<const void*>(head.pNext));
  head.pNext = &link;
}

}  // namespace tactus::adapters::vulkan
