// The calls in which a game waits, which is not work, and those in which it learns when its frames
// were shown. They are hooked only on a device that has an adapter.

#include <tactus/clock.h>

#include "adapters/vulkan/layer_calls.hpp"
#include "runtime/pauses.hpp"
#include "runtime/vulkan/objects.hpp"

namespace tactus::runtime {
namespace {

template <typename Function, auto kNext, Pause::Kind kKind>
struct Waiting;

template <auto kNext, Pause::Kind kKind, typename Handle, typename... Arguments>
struct Waiting<VkResult (*)(Handle, Arguments...), kNext, kKind> {
  static VkResult call(Handle handle, Arguments... arguments) {
    const Device& device = Registry<Device>::at(handle);
    const Ns begin = tactus_now();
    const VkResult result = (device.*kNext)(handle, arguments...);
    note_pause(kKind, begin);
    return result;
  }
};

void pass_gate(const Device& device, FrameSignals::Signal signal) {
  if (signal.number != 0) {
    device.session->pass_gate(device.handle, signal.number, signal.holds_resources);
  }
}

template <PFN_vkWaitSemaphores Device::* kNext>
VkResult wait_for_semaphores(VkDevice handle, const VkSemaphoreWaitInfo* info,
                             std::uint64_t timeout) {
  const VkResult result =
      Waiting<PFN_vkWaitSemaphores, kNext, Pause::Kind::kGpu>::call(handle, info, timeout);
  const Device& device = Registry<Device>::at(handle);
  // A wait with a time limit must keep it.
  if (device.signals && result == VK_SUCCESS && timeout >= kSecond) {
    pass_gate(device, device.signals->after_wait(*info));
  }
  return result;
}

VkResult wait_for_fences(VkDevice handle, std::uint32_t count, const VkFence* fences, VkBool32 all,
                         std::uint64_t timeout) {
  const VkResult result =
      Waiting<PFN_vkWaitForFences, &Device::vkWaitForFences, Pause::Kind::kGpu>::call(
          handle, count, fences, all, timeout);
  const Device& device = Registry<Device>::at(handle);
  if (device.signals && result == VK_SUCCESS && timeout >= kSecond) {
    pass_gate(device, device.signals->after_wait(std::span(fences, count)));
  }
  return result;
}

/// `wait` waits for the present with the program's own id.
template <typename Wait>
VkResult watch_present_wait(const Device& device, VkSwapchainKHR swapchain, std::uint64_t id,
                            Wait wait) {
  const Ns begin = tactus_now();
  const VkResult result = wait();
  note_pause(Pause::Kind::kSwapchain, begin);
  if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
    adapters::vulkan::saw_present_wait(*device.adapter, swapchain, id, begin);
    if (device.signals) pass_gate(device, device.signals->after_present_wait(id));
  }
  return result;
}

VkResult wait_for_present(VkDevice handle, VkSwapchainKHR swapchain, std::uint64_t id,
                          std::uint64_t timeout) {
  const Device& device = Registry<Device>::at(handle);
  return watch_present_wait(device, swapchain, id, [&] {
    return device.vkWaitForPresentKHR(handle, swapchain, id, timeout);
  });
}

/// VkPresentWait2InfoKHR, which older headers lack.
struct PresentWait2 {
  VkStructureType type;
  const void* next;
  std::uint64_t id;
  std::uint64_t timeout;
};

VkResult wait_for_present_2(VkDevice handle, VkSwapchainKHR swapchain, const PresentWait2* info) {
  const Device& device = Registry<Device>::at(handle);
  const auto next = reinterpret_cast<decltype(&wait_for_present_2)>(device.wait_for_present_2);
  return watch_present_wait(device, swapchain, info->id,
                            [&] { return next(handle, swapchain, info); });
}

VkResult get_display_timings(VkDevice handle, VkSwapchainKHR swapchain, std::uint32_t* count,
                             VkPastPresentationTimingGOOGLE* results) {
  const Device& device = Registry<Device>::at(handle);
  const VkResult result =
      device.vkGetPastPresentationTimingGOOGLE(handle, swapchain, count, results);
  if (result >= 0 && results != nullptr) {
    adapters::vulkan::saw_display_timings(*device.adapter, swapchain, {results, *count});
  }
  return result;
}

/// VkPastPresentationTimingInfoEXT, which older headers lack.
struct PastTimingsQuery {
  VkStructureType type;
  const void* next;
  VkFlags flags;
  VkSwapchainKHR swapchain;
};

VkResult get_present_timings(VkDevice handle, const PastTimingsQuery* query, void* properties) {
  const Device& device = Registry<Device>::at(handle);
  const auto next = reinterpret_cast<decltype(&get_present_timings)>(device.get_past_timings);
  const VkResult result = next(handle, query, properties);
  if (result >= 0) {
    adapters::vulkan::saw_present_timings(*device.adapter, query->swapchain, properties);
  }
  return result;
}

}  // namespace

#define TACTUS_WAITING(name, kind) \
  {#name, Waiting<PFN_##name, &Device::name, Pause::Kind::kind>::call}

std::span<const Hook> wait_hooks() {
  static const Hook kHooks[] = {
      TACTUS_WAITING(vkAcquireNextImageKHR, kSwapchain),
      TACTUS_WAITING(vkAcquireNextImage2KHR, kSwapchain),
      TACTUS_WAITING(vkDeviceWaitIdle, kGpu),
      TACTUS_WAITING(vkQueueWaitIdle, kGpu),
      {"vkWaitForFences", wait_for_fences},
      {"vkWaitSemaphores", wait_for_semaphores<&Device::vkWaitSemaphores>},
      {"vkWaitSemaphoresKHR", wait_for_semaphores<&Device::vkWaitSemaphoresKHR>},
      {"vkWaitForPresentKHR", wait_for_present},
      {"vkWaitForPresent2KHR", wait_for_present_2},
      {"vkGetPastPresentationTimingGOOGLE", get_display_timings},
      {"vkGetPastPresentationTimingEXT", get_present_timings}};
  return kHooks;
}

#undef TACTUS_WAITING

}  // namespace tactus::runtime
