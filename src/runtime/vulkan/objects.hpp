#pragma once

// What the layer keeps for each Vulkan instance and device.

#include <tactus/vulkan.h>

#include <atomic>
#include <bit>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <span>
#include <string>
#include <vector>

#include "runtime/session.hpp"
#include "runtime/vulkan/frame_signals.hpp"
#include "runtime/vulkan/reflex.hpp"

namespace tactus::runtime {

/// Finds our object for any dispatchable handle. An instance shares its key, the loader's table,
/// with its physical devices, and a device with its queues.
template <typename Object>
class Registry {
 public:
  static void add(void* handle, std::unique_ptr<Object> object) {
    const std::unique_lock lock(all().mutex_);
    all().objects_[key_of(handle)] = std::move(object);
  }
  static Object& at(void* handle) {
    const std::shared_lock lock(all().mutex_);
    return *all().objects_.at(key_of(handle));
  }
  static std::unique_ptr<Object> take(void* handle) {
    const std::unique_lock lock(all().mutex_);
    return std::move(all().objects_.extract(key_of(handle)).mapped());
  }

 private:
  static void* key_of(void* handle) { return *static_cast<void**>(handle); }
  /// Never destroyed: a game's threads may outlive static destructors.
  static Registry& all() {
    static auto* const registry = new Registry;
    return *registry;
  }

  std::shared_mutex mutex_;
  std::map<void*, std::unique_ptr<Object>> objects_;
};

/// The next layer's or the driver's functions, by their Vulkan names.
#define TACTUS_NEXT(name) PFN_##name name = reinterpret_cast<PFN_##name>(find(#name))

struct Instance {
  VkInstance handle;
  PFN_vkGetInstanceProcAddr get_proc_addr;
  Session* session;  ///< Null where the layer only passes calls on.
  std::uint32_t api_version;
  std::vector<std::string> extensions;
  Translator translator;

  std::mutex mutex;
  std::map<VkSurfaceKHR, tactus_window> windows;

  PFN_vkVoidFunction find(const char* name) const { return get_proc_addr(handle, name); }
  TACTUS_NEXT(vkDestroyInstance);
  TACTUS_NEXT(vkDestroySurfaceKHR);
  TACTUS_NEXT(vkEnumerateDeviceExtensionProperties);
  TACTUS_NEXT(vkGetPhysicalDeviceFeatures2);
  TACTUS_NEXT(vkGetPhysicalDeviceFeatures2KHR);
  TACTUS_NEXT(vkGetPhysicalDeviceSurfaceCapabilities2KHR);
  TACTUS_NEXT(vkGetPhysicalDeviceSurfacePresentModesKHR);
  PFN_vkVoidFunction create_wayland_surface = find("vkCreateWaylandSurfaceKHR");
  PFN_vkVoidFunction create_xcb_surface = find("vkCreateXcbSurfaceKHR");
  PFN_vkVoidFunction create_xlib_surface = find("vkCreateXlibSurfaceKHR");
};

/// The extensions that the layer provides in the driver's place.
struct Provided {
  bool anti_lag = false;
  bool reflex = false;
  bool present_id = false;
};

struct Swapchain {
  Target target;
  nv::SleepMode sleep_mode;
};

struct Device {
  VkDevice handle;
  PFN_vkGetDeviceProcAddr get_proc_addr;
  Instance& instance;
  Session* session;  ///< Null where the layer only passes calls on.
  Provided provided;
  std::unique_ptr<tactus_vulkan, decltype(&tactus_vulkan_destroy)> adapter;  ///< May be null.
  std::unique_ptr<Reflex> reflex;                                            ///< If provided.
  std::unique_ptr<FrameSignals> signals;  ///< Under a translator.
  bool has_own_pacer = paces_by_itself(instance.translator);

  std::mutex mutex;  ///< Guards the members below.
  std::map<VkSwapchainKHR, Swapchain> swapchains;

  PFN_vkVoidFunction find(const char* name) const { return get_proc_addr(handle, name); }
  TACTUS_NEXT(vkAcquireNextImage2KHR);
  TACTUS_NEXT(vkAcquireNextImageKHR);
  TACTUS_NEXT(vkDestroyDevice);
  TACTUS_NEXT(vkDestroySemaphore);
  TACTUS_NEXT(vkDeviceWaitIdle);
  TACTUS_NEXT(vkGetPastPresentationTimingGOOGLE);
  TACTUS_NEXT(vkQueueWaitIdle);
  TACTUS_NEXT(vkSignalSemaphore);
  TACTUS_NEXT(vkSignalSemaphoreKHR);
  TACTUS_NEXT(vkWaitForFences);
  TACTUS_NEXT(vkWaitForPresentKHR);
  TACTUS_NEXT(vkWaitSemaphores);
  TACTUS_NEXT(vkWaitSemaphoresKHR);
  PFN_vkVoidFunction get_past_timings = find("vkGetPastPresentationTimingEXT");
  PFN_vkVoidFunction wait_for_present_2 = find("vkWaitForPresent2KHR");
  PFN_vkVoidFunction driver_anti_lag_update = find("vkAntiLagUpdateAMD");
  PFN_vkVoidFunction driver_set_sleep_mode = find("vkSetLatencySleepModeNV");
};

#undef TACTUS_NEXT

/// A handle that is a pointer on 64-bit systems and a number on others.
template <typename Handle>
std::uint64_t number_of(Handle handle) {
  return std::bit_cast<std::uint64_t>(handle);
}

/// One of the layer's functions. It is handed out only if the next link has the function too, or
/// the layer provides the extension.
struct Hook {
  template <typename Function>
  Hook(const char* hook_name, Function* hook, bool Provided::* provided_by = nullptr)
      : name(hook_name),
        function(reinterpret_cast<PFN_vkVoidFunction>(hook)),
        extension(provided_by) {}

  const char* name;
  PFN_vkVoidFunction function;
  bool Provided::* extension;
};

std::span<const Hook> surface_hooks();
std::span<const Hook> offer_hooks();
std::span<const Hook> frame_hooks();
std::span<const Hook> wait_hooks();
std::span<const Hook> vendor_hooks();
/// For a driver that has the vendor extensions itself.
std::span<const Hook> driver_vendor_hooks();

/// What the layer provides on a GPU, whether or not a device enables it.
Provided provided_on(const Instance& instance, VkPhysicalDevice gpu);

}  // namespace tactus::runtime
