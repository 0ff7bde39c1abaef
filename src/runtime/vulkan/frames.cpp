// The calls that make up a frame: its swapchain, its waits, its submissions and its present. They
// are hooked only on a device that has an adapter.

#include <tactus/clock.h>

#include <algorithm>
#include <array>

#include "runtime/settings.hpp"
#include "runtime/vulkan/chain.hpp"
#include "runtime/vulkan/objects.hpp"

namespace tactus::runtime {
namespace {

constexpr int kAgeBits = 32;

/// The largest window is taken for the game's, and of equals the newest.
std::uint64_t rank_of(VkExtent2D extent) {
  static std::atomic<std::uint32_t> created = 0;
  return (std::uint64_t{extent.width} * extent.height << kAgeBits) + ++created;
}

bool has_vsync(VkPresentModeKHR mode) {
  return mode != VK_PRESENT_MODE_IMMEDIATE_KHR && mode != VK_PRESENT_MODE_MAILBOX_KHR &&
         !settings().vulkan_vsync_off;
}

bool should_follow(Device& device, const Swapchain& added) {
  const std::lock_guard lock(device.mutex);
  const auto followed = device.swapchains.find(device.followed);
  return followed == device.swapchains.end() || followed->second.surface == added.surface ||
         followed->second.target.rank < added.target.rank ||
         tactus_now() - device.followed_in_use > Session::kIdleTarget;
}

tactus_window window_behind(Instance& instance, VkSurfaceKHR surface) {
  const std::lock_guard lock(instance.mutex);
  const auto found = instance.windows.find(surface);
  return found != instance.windows.end() ? found->second : tactus_window{};
}

VkResult create_swapchain(VkDevice handle, const VkSwapchainCreateInfoKHR* info,
                          const VkAllocationCallbacks* allocator, VkSwapchainKHR* swapchain) {
  Device& device = Registry<Device>::at(handle);
  VkSwapchainCreateInfoKHR plain = *info;
  Unlinked unlinked;
  if (device.provided.reflex) unlinked.remove<nv::SwapchainLatency>(&plain);

  Swapchain added{{"Vulkan", handle, 0, rank_of(info->imageExtent), has_vsync(info->presentMode)},
                  info->surface};
  const bool follow = should_follow(device, added);
  const tactus_window window = window_behind(device.instance, info->surface);
  const VkResult result =
      follow
          ? tactus_vulkan_create_swapchain(&*device.adapter, &window, &plain, allocator, swapchain)
          : device.vkCreateSwapchainKHR(handle, &plain, allocator, swapchain);
  if (result != VK_SUCCESS) return result;
  added.target.handle = number_of(*swapchain);
  if (info->oldSwapchain != VK_NULL_HANDLE) {
    device.session->forget(handle, number_of(info->oldSwapchain));
  }
  try {
    const std::lock_guard lock(device.mutex);
    const auto old = device.swapchains.find(info->oldSwapchain);
    if (old != device.swapchains.end()) added.sleep_mode = old->second.sleep_mode;
    device.swapchains.insert_or_assign(*swapchain, added);
    if (follow) device.followed = *swapchain, device.followed_in_use = tactus_now();
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it then runs unpaced.
  }
  return result;
}

void destroy_swapchain(VkDevice handle, VkSwapchainKHR swapchain,
                       const VkAllocationCallbacks* allocator) {
  Device& device = Registry<Device>::at(handle);
  if (swapchain != VK_NULL_HANDLE) {
    device.session->forget(handle, number_of(swapchain));
    const std::lock_guard lock(device.mutex);
    device.swapchains.erase(swapchain);
  }
  tactus_vulkan_destroy_swapchain(&*device.adapter, swapchain, allocator);
}

/// Time spent in one of these is not the game's work.
template <typename Function, auto kNext>
struct Waiting;

template <auto kNext, typename Handle, typename... Arguments>
struct Waiting<VkResult (*)(Handle, Arguments...), kNext> {
  static VkResult call(Handle handle, Arguments... arguments) {
    const Device& device = Registry<Device>::at(handle);
    const Ns begin = tactus_now();
    const VkResult result = reinterpret_cast<decltype(&call)>(device.*kNext)(handle, arguments...);
    device.session->waited_since(begin);
    return result;
  }
};

template <typename Info, auto kSubmit>
VkResult submit(VkQueue queue, std::uint32_t count, const Info* batches, VkFence fence) {
  Device& device = Registry<Device>::at(queue);
  const auto frame_for = [&](Tag tag) {
    return count > 0 ? device.session->submit(device.handle, tag) : 0;
  };
  std::array<Info, 16> plain;
  if (!device.reflex || count > plain.size()) {
    return kSubmit(&*device.adapter, frame_for({}), queue, count, batches, fence);
  }

  Unlinked unlinked;
  Tag tag;
  for (std::uint32_t batch = 0; batch < count; ++batch) {
    plain[batch] = batches[batch];
    if (const auto* id = unlinked.remove<nv::SubmissionId>(&plain[batch])) tag = id->present_id;
  }
  const std::uint64_t frame = device.reflex->timings.is_out_of_band(queue) ? 0 : frame_for(tag);
  const Ns begin = tactus_now();
  const VkResult result = kSubmit(&*device.adapter, frame, queue, count, plain.data(), fence);
  device.reflex->timings.submitted(frame, begin, tactus_now());
  return result;
}

struct Presented {
  Target target;
  Tag tag;
};

/// The highest ranking of the swapchains in one present.
std::optional<Presented> presented_by(Device& device, const VkPresentInfoKHR& info) {
  const auto* ids = find_in_chain<VkPresentIdKHR>(info.pNext, VK_STRUCTURE_TYPE_PRESENT_ID_KHR);
  if (ids == nullptr) ids = find_in_chain<VkPresentIdKHR>(info.pNext, nv::kPresentId2Type);
  const bool tagged = device.provided.reflex && ids != nullptr && ids->pPresentIds != nullptr;

  const std::lock_guard lock(device.mutex);
  std::optional<Presented> best;
  for (std::uint32_t index = 0; index < info.swapchainCount; ++index) {
    if (info.pSwapchains[index] == device.followed) device.followed_in_use = tactus_now();
    const auto found = device.swapchains.find(info.pSwapchains[index]);
    if (found == device.swapchains.end()) continue;
    if (best && best->target.rank > found->second.target.rank) continue;
    best = {found->second.target, tagged ? Tag(ids->pPresentIds[index]) : Tag()};
  }
  return best;
}

VkResult present(VkQueue queue, const VkPresentInfoKHR* info) {
  Device& device = Registry<Device>::at(queue);
  const std::optional<Presented> presented = presented_by(device, *info);
  const auto [paced, frame] =
      presented ? device.session->before_present(presented->target, presented->tag)
                : Session::Present{};
  if (device.reflex && paced) device.reflex->timings.presenting(frame, presented->tag);

  VkPresentInfoKHR plain = *info;
  Unlinked unlinked;
  if (device.provided.present_id) unlinked.remove<void>(&plain, VK_STRUCTURE_TYPE_PRESENT_ID_KHR);
  const Ns begin = tactus_now();
  const VkResult result = tactus_vulkan_present(&*device.adapter, frame, queue, &plain);
  if (frame == 0) device.session->waited_since(begin);
  if (paced) device.session->after_present(tactus_vulkan_status(&*device.adapter));
  return result;
}

using WaitForPresent2 = VkResult (*)(VkDevice, VkSwapchainKHR, const void*);

}  // namespace

#define TACTUS_WAITING(name) {#name, Waiting<PFN_##name, &Device::name>::call}

std::span<const Hook> frame_hooks() {
  static const Hook kHooks[] = {
      {"vkCreateSwapchainKHR", create_swapchain},
      {"vkDestroySwapchainKHR", destroy_swapchain},
      {"vkQueueSubmit", submit<VkSubmitInfo, tactus_vulkan_submit>},
      {"vkQueueSubmit2", submit<VkSubmitInfo2, tactus_vulkan_submit2>},
      {"vkQueueSubmit2KHR", submit<VkSubmitInfo2, tactus_vulkan_submit2>},
      {"vkQueuePresentKHR", present},
      TACTUS_WAITING(vkAcquireNextImageKHR),
      TACTUS_WAITING(vkAcquireNextImage2KHR),
      TACTUS_WAITING(vkDeviceWaitIdle),
      TACTUS_WAITING(vkQueueWaitIdle),
      TACTUS_WAITING(vkWaitForFences),
      TACTUS_WAITING(vkWaitForPresentKHR),
      TACTUS_WAITING(vkWaitSemaphores),
      TACTUS_WAITING(vkWaitSemaphoresKHR),
      {"vkWaitForPresent2KHR", Waiting<WaitForPresent2, &Device::wait_for_present_2>::call}};
  return kHooks;
}

#undef TACTUS_WAITING

}  // namespace tactus::runtime
