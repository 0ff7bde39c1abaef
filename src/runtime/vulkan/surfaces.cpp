// Remembers the window behind each surface, which is where display times may come from.

#include <X11/Xlib.h>
#include <vulkan/vulkan_core.h>
#include <vulkan/vulkan_wayland.h>
#include <xcb/xcb.h>

// These need the window systems' headers first.
#include <vulkan/vulkan_xcb.h>
#include <vulkan/vulkan_xlib.h>

#include "runtime/vulkan/objects.hpp"
#include "runtime/windows.hpp"

namespace tactus::runtime {
namespace {

tactus_window window_of(const VkWaylandSurfaceCreateInfoKHR& info) {
  return wayland_window(info.display, info.surface);
}

template <typename X11Info>
tactus_window window_of(const X11Info& info) {
  return x11_window(info.window);
}

template <typename Info, PFN_vkVoidFunction Instance::* kNext>
VkResult create_surface(VkInstance handle, const Info* info, const VkAllocationCallbacks* allocator,
                        VkSurfaceKHR* surface) {
  Instance& instance = Registry<Instance>::at(handle);
  const auto next = reinterpret_cast<decltype(&create_surface<Info, kNext>)>(instance.*kNext);
  const VkResult result = next(handle, info, allocator, surface);
  if (result != VK_SUCCESS) return result;
  try {
    const std::lock_guard lock(instance.mutex);
    instance.windows[*surface] = window_of(*info);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): only display times are lost.
  }
  return result;
}

void destroy_surface(VkInstance handle, VkSurfaceKHR surface,
                     const VkAllocationCallbacks* allocator) {
  Instance& instance = Registry<Instance>::at(handle);
  {
    const std::lock_guard lock(instance.mutex);
    instance.windows.erase(surface);
  }
  instance.vkDestroySurfaceKHR(handle, surface, allocator);
}

}  // namespace

std::span<const Hook> surface_hooks() {
  static const Hook kHooks[] = {
      {"vkCreateWaylandSurfaceKHR",
       create_surface<VkWaylandSurfaceCreateInfoKHR, &Instance::create_wayland_surface>},
      {"vkCreateXcbSurfaceKHR",
       create_surface<VkXcbSurfaceCreateInfoKHR, &Instance::create_xcb_surface>},
      {"vkCreateXlibSurfaceKHR",
       create_surface<VkXlibSurfaceCreateInfoKHR, &Instance::create_xlib_surface>},
      {"vkDestroySurfaceKHR", destroy_surface}};
  return kHooks;
}

}  // namespace tactus::runtime
