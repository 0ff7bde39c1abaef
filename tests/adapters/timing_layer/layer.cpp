// A Vulkan layer for tests, which provides the present-timing extensions that no software driver
// has. It serves one instance and one device at a time.

#include <tactus/clock.h>
#include <vulkan/vk_layer.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <thread>
#include <utility>

#include "adapters/vulkan/device.hpp"
#include "adapters/vulkan/queries.hpp"
#include "virtual_swapchain.hpp"

namespace tactus::test {
namespace {

using adapters::vulkan::find_in_chain;

constexpr VkStructureType kOwnFeatures[] = {
#ifdef VK_EXT_present_timing
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_2_FEATURES_KHR,
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_TIMING_FEATURES_EXT,
#endif
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR,
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_FEATURES_KHR};

VkInstance the_instance;
PFN_vkGetInstanceProcAddr next_instance_function;
PFN_vkGetDeviceProcAddr next_device_function;
VkDevice the_device;
std::map<VkSwapchainKHR, VirtualSwapchain> swapchains;

#define NEXT_INSTANCE(name) \
  reinterpret_cast<PFN_##name>(next_instance_function(the_instance, #name))
#define NEXT_DEVICE(name) reinterpret_cast<PFN_##name>(next_device_function(the_device, #name))

// The loader's own answers for these lead back to the top of the chain once the instance exists.
PFN_vkEnumerateDeviceExtensionProperties next_extensions;
PFN_vkGetPhysicalDeviceFeatures2 next_features;
PFN_vkGetPhysicalDeviceQueueFamilyProperties next_families;
PFN_vkGetPhysicalDeviceSurfaceCapabilities2KHR next_capabilities;

TimingLayerControl& control() {
  return *timing_layer_control;
}

/// Calls `function` with a swapchain's state, locked.
template <typename Function>
auto with(VkSwapchainKHR swapchain, Function function) {
  const std::scoped_lock lock(control().mutex);
  if (!swapchains.contains(swapchain)) ++control().misuses;
  return function(swapchains[swapchain]);
}

template <typename Structure>
Structure* find_output(const void* chain, VkStructureType type) {
  return const_cast<Structure*>(find_in_chain<Structure>(chain, type));
}

VkBool32* first_feature(const void* chain, VkStructureType type) {
  auto* features = find_output<VkPhysicalDevicePresentIdFeaturesKHR>(chain, type);
  return features != nullptr ? &features->presentId : nullptr;
}

/// Takes this layer's link from a create info, leaving the next layer's.
template <typename LayerInfo>
auto* take_link(const void* chain, VkStructureType type) {
  const auto* info = find_in_chain<LayerInfo>(chain, type);
  while (info->function != VK_LAYER_LINK_INFO) info = find_in_chain<LayerInfo>(info->pNext, type);
  auto* link = info->u.pLayerInfo;
  const_cast<LayerInfo*>(info)->u.pLayerInfo = link->pNext;
  return link;
}

template <typename Item>
VkResult copy_out(const std::vector<Item>& items, std::uint32_t* count, Item* out) {
  const auto all = static_cast<std::uint32_t>(items.size());
  *count = out == nullptr ? all : std::min(*count, all);
  if (out != nullptr) std::copy_n(items.begin(), *count, out);
  return *count < all ? VK_INCOMPLETE : VK_SUCCESS;
}

VkResult CreateInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                        VkInstance* instance) {
  next_instance_function = take_link<VkLayerInstanceCreateInfo>(
                               info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                               ->pfnNextGetInstanceProcAddr;
  the_instance = VK_NULL_HANDLE;
  const VkResult result = NEXT_INSTANCE(vkCreateInstance)(info, allocator, instance);
  if (result != VK_SUCCESS) return result;
  the_instance = *instance;
  next_extensions = NEXT_INSTANCE(vkEnumerateDeviceExtensionProperties);
  next_features = NEXT_INSTANCE(vkGetPhysicalDeviceFeatures2);
  next_families = NEXT_INSTANCE(vkGetPhysicalDeviceQueueFamilyProperties);
  next_capabilities = NEXT_INSTANCE(vkGetPhysicalDeviceSurfaceCapabilities2KHR);
  return result;
}

VkResult CreateDevice(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkDevice* device) {
  next_device_function =
      take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
          ->pfnNextGetDeviceProcAddr;
  // The loader hides our extensions from the driver, but not our features.
  std::map<VkBool32*, VkBool32> asked;
  for (const VkStructureType type : kOwnFeatures) {
    if (VkBool32* feature = first_feature(info->pNext, type))
      asked[feature] = std::exchange(*feature, VK_FALSE);
  }
  const VkResult result = NEXT_INSTANCE(vkCreateDevice)(gpu, info, allocator, device);
  for (const auto& [feature, value] : asked) *feature = value;
  the_device = *device;
  return result;
}

VkResult EnumerateDeviceExtensionProperties(VkPhysicalDevice gpu, const char* layer,
                                            std::uint32_t* count, VkExtensionProperties* out) {
  auto extensions = adapters::vulkan::enumerate<VkExtensionProperties>(next_extensions, gpu, layer);
  const auto offer = [&](bool offered, std::string_view name) {
    std::erase_if(extensions, [&](const auto& one) { return one.extensionName == name; });
    if (offered) name.copy(extensions.emplace_back().extensionName, name.size());
  };
  offer(control().display_timing, "VK_GOOGLE_display_timing");
  offer(control().present_wait, "VK_KHR_present_id");
  offer(control().present_wait, "VK_KHR_present_wait");
  offer(control().present_wait2, "VK_KHR_present_wait2");
  offer(control().present_timing || control().present_wait2, "VK_KHR_present_id2");
  offer(control().present_timing, "VK_EXT_present_timing");
  offer(control().present_timing, "VK_KHR_calibrated_timestamps");
  offer(control().calibration, "VK_EXT_calibrated_timestamps");
  return copy_out(extensions, count, out);
}

void GetPhysicalDeviceFeatures2(VkPhysicalDevice gpu, VkPhysicalDeviceFeatures2* features) {
  next_features(gpu, features);
  for (const VkStructureType type : kOwnFeatures) {
    if (VkBool32* feature = first_feature(features->pNext, type)) *feature = VK_TRUE;
  }
}

void GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice gpu, std::uint32_t* count,
                                            VkQueueFamilyProperties* families) {
  next_families(gpu, count, families);
  for (std::uint32_t i = 0; families != nullptr && i < *count; ++i) {
    families[i].timestampValidBits = control().timestamps ? 36 : 0;  // The fewest allowed.
  }
}

VkResult CreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR* info,
                            const VkAllocationCallbacks* allocator, VkSwapchainKHR* swapchain) {
  if (info->oldSwapchain != VK_NULL_HANDLE) {
    with(info->oldSwapchain, [](VirtualSwapchain& old) { old.retired = true; });
  }
  VkSwapchainCreateInfoKHR plain = *info;
  plain.flags = 0;
  const VkResult result = NEXT_DEVICE(vkCreateSwapchainKHR)(device, &plain, allocator, swapchain);
  const std::scoped_lock lock(control().mutex);
  if (result == VK_SUCCESS) swapchains[*swapchain] = {};
  return result;
}

void DestroySwapchainKHR(VkDevice device, VkSwapchainKHR swapchain,
                         const VkAllocationCallbacks* allocator) {
  NEXT_DEVICE(vkDestroySwapchainKHR)(device, swapchain, allocator);
  const std::scoped_lock lock(control().mutex);
  swapchains.erase(swapchain);
}

VkResult QueueSubmit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* batches,
                     VkFence fence) {
  ++control().submits;
  return NEXT_DEVICE(vkQueueSubmit)(queue, count, batches, fence);
}

VkResult QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR* info) {
  const Ns resume = with(info->pSwapchains[0], [&](auto& chain) { return chain.present(*info); });
#ifdef VK_EXT_present_timing
  static bool retrying = false;
  if (std::exchange(retrying, !known(resume)) && info->waitSemaphoreCount > 0) {
    ++control().misuses;
    return VK_ERROR_DEVICE_LOST;  // It would wait for ever.
  }
  if (!known(resume)) {
    // As the specification says, a refused present still waits on its semaphores.
    const std::vector<VkPipelineStageFlags> stages(info->waitSemaphoreCount,
                                                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    const VkSubmitInfo waits{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, info->waitSemaphoreCount,
                             info->pWaitSemaphores, stages.data()};
    NEXT_DEVICE(vkQueueSubmit)(queue, 1, &waits, VK_NULL_HANDLE);
    ++control().refused_presents;
    return VK_ERROR_PRESENT_TIMING_QUEUE_FULL_EXT;
  }
#endif
  VkPresentInfoKHR plain = *info;
  plain.pNext = nullptr;
  const VkResult result = NEXT_DEVICE(vkQueuePresentKHR)(queue, &plain);
  tactus_wait_until(resume);
  return result;
}

VkResult WaitForPresentKHR(VkDevice /*device*/, VkSwapchainKHR swapchain, std::uint64_t id,
                           std::uint64_t timeout) {
  const Ns start = tactus_now();
  while (true) {
    const Ns completion = with(swapchain, [&](const VirtualSwapchain& chain) {
      if (chain.retired) ++control().misuses;
      return chain.completion(id);
    });
    if (known(completion) && completion <= tactus_now()) return VK_SUCCESS;
    if (static_cast<std::uint64_t>(tactus_now() - start) >= timeout) return VK_TIMEOUT;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

VkResult WaitForPresent2KHR(VkDevice device, VkSwapchainKHR swapchain, const PresentWait2* info) {
  return WaitForPresentKHR(device, swapchain, info->id, info->timeout);
}

VkResult GetRefreshCycleDurationGOOGLE(VkDevice /*device*/, VkSwapchainKHR /*swapchain*/,
                                       VkRefreshCycleDurationGOOGLE* cycle) {
  cycle->refreshDuration = TimingLayerControl::kAdvertisedNs;
  return VK_SUCCESS;
}

VkResult GetPastPresentationTimingGOOGLE(VkDevice /*device*/, VkSwapchainKHR swapchain,
                                         std::uint32_t* count,
                                         VkPastPresentationTimingGOOGLE* timings) {
  return with(swapchain, [&](auto& chain) { return chain.past_timings(count, timings); });
}

#ifdef VK_EXT_present_timing

VkResult GetPhysicalDeviceSurfaceCapabilities2KHR(VkPhysicalDevice gpu,
                                                  const VkPhysicalDeviceSurfaceInfo2KHR* info,
                                                  VkSurfaceCapabilities2KHR* capabilities) {
  const VkResult result = next_capabilities(gpu, info, capabilities);
  if (auto* ids = find_output<VkSurfaceCapabilitiesPresentId2KHR>(
          capabilities->pNext, VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_PRESENT_ID_2_KHR)) {
    ids->presentId2Supported = VK_TRUE;
  }
  if (auto* timing = find_output<VkPresentTimingSurfaceCapabilitiesEXT>(
          capabilities->pNext, VK_STRUCTURE_TYPE_PRESENT_TIMING_SURFACE_CAPABILITIES_EXT)) {
    timing->presentTimingSupported = VK_TRUE;
    timing->presentStageQueries =
        VK_PRESENT_STAGE_QUEUE_OPERATIONS_END_BIT_EXT |
        (control().first_stage_only ? 0 : VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_OUT_BIT_EXT);
  }
  return result;
}

VkResult GetPhysicalDeviceCalibrateableTimeDomainsKHR(VkPhysicalDevice /*gpu*/,
                                                      std::uint32_t* count,
                                                      VkTimeDomainKHR* domains) {
  return copy_out<VkTimeDomainKHR>(
      {VK_TIME_DOMAIN_DEVICE_KHR, VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT}, count, domains);
}

VkResult GetCalibratedTimestampsKHR(VkDevice /*device*/, std::uint32_t count,
                                    const VkCalibratedTimestampInfoKHR* infos, std::uint64_t* times,
                                    std::uint64_t* deviation) {
  *deviation = 0;
  const Ns now = tactus_now();  // Which is lavapipe's GPU clock too.
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto* local = find_in_chain<VkSwapchainCalibratedTimestampInfoEXT>(
        infos[i].pNext, VK_STRUCTURE_TYPE_SWAPCHAIN_CALIBRATED_TIMESTAMP_INFO_EXT);
    times[i] = local != nullptr
                   ? VirtualSwapchain::local_time(now, local->timeDomainId, local->presentStage)
                   : static_cast<std::uint64_t>(now);
  }
  return VK_SUCCESS;
}

VkResult SetSwapchainPresentTimingQueueSizeEXT(VkDevice /*device*/, VkSwapchainKHR swapchain,
                                               std::uint32_t size) {
  with(swapchain, [&](auto& chain) { chain.queue_size = size; });
  return VK_SUCCESS;
}

VkResult GetSwapchainTimingPropertiesEXT(VkDevice /*device*/, VkSwapchainKHR swapchain,
                                         VkSwapchainTimingPropertiesEXT* out,
                                         std::uint64_t* counter) {
  return with(swapchain, [&](auto& chain) { return chain.timing_properties(*out, counter); });
}

VkResult GetSwapchainTimeDomainPropertiesEXT(VkDevice /*device*/, VkSwapchainKHR swapchain,
                                             VkSwapchainTimeDomainPropertiesEXT* out,
                                             std::uint64_t* counter) {
  return with(swapchain, [&](auto& chain) { return chain.time_domains(*out, counter); });
}

VkResult GetPastPresentationTimingEXT(VkDevice /*device*/,
                                      const VkPastPresentationTimingInfoEXT* info,
                                      VkPastPresentationTimingPropertiesEXT* past) {
  return with(info->swapchain, [&](auto& chain) { return chain.past_timings(*past); });
}

#endif

PFN_vkVoidFunction own_function(std::string_view name) {
#define OWN(function) \
  {"vk" #function, reinterpret_cast<PFN_vkVoidFunction>(PFN_vk##function{function})}
  static const std::map<std::string_view, PFN_vkVoidFunction> kFunctions{
      OWN(CreateDevice),
      OWN(CreateInstance),
      OWN(CreateSwapchainKHR),
      OWN(DestroySwapchainKHR),
      OWN(EnumerateDeviceExtensionProperties),
      OWN(GetPastPresentationTimingGOOGLE),
      OWN(GetPhysicalDeviceFeatures2),
      {"vkGetPhysicalDeviceFeatures2KHR",
       reinterpret_cast<PFN_vkVoidFunction>(GetPhysicalDeviceFeatures2)},
      OWN(GetPhysicalDeviceQueueFamilyProperties),
      OWN(GetRefreshCycleDurationGOOGLE),
      OWN(QueuePresentKHR),
      OWN(QueueSubmit),
      OWN(WaitForPresentKHR),
      {"vkWaitForPresent2KHR", reinterpret_cast<PFN_vkVoidFunction>(WaitForPresent2KHR)},
#ifdef VK_EXT_present_timing
      OWN(GetCalibratedTimestampsKHR),
      OWN(GetPastPresentationTimingEXT),
      OWN(GetPhysicalDeviceCalibrateableTimeDomainsKHR),
      OWN(GetPhysicalDeviceSurfaceCapabilities2KHR),
      OWN(GetSwapchainTimeDomainPropertiesEXT),
      OWN(GetSwapchainTimingPropertiesEXT),
      OWN(SetSwapchainPresentTimingQueueSizeEXT),
#endif
  };
  const auto found = kFunctions.find(name);
  return found != kFunctions.end() ? found->second : nullptr;
}

}  // namespace
}  // namespace tactus::test

extern "C" TACTUS_API PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance,
                                                               const char* name) {
  const PFN_vkVoidFunction own = tactus::test::own_function(name);
  return own != nullptr ? own : tactus::test::next_instance_function(instance, name);
}

extern "C" TACTUS_API PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice device, const char* name) {
  const PFN_vkVoidFunction own = tactus::test::own_function(name);
  return own != nullptr ? own : tactus::test::next_device_function(device, name);
}
