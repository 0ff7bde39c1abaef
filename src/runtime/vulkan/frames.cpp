// The calls that make up a frame: its swapchain, its submissions and its present. They are hooked
// only on a device that has an adapter.

#include <tactus/clock.h>

#include <algorithm>
#include <array>

#include "adapters/vulkan/batches.hpp"
#include "adapters/vulkan/layer_calls.hpp"
#include "runtime/settings.hpp"
#include "runtime/vulkan/chain.hpp"
#include "runtime/vulkan/objects.hpp"

namespace tactus::runtime {
namespace {

bool has_vsync(VkPresentModeKHR mode) {
  return mode != VK_PRESENT_MODE_IMMEDIATE_KHR && mode != VK_PRESENT_MODE_MAILBOX_KHR &&
         !settings().vulkan_vsync_off;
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

  Swapchain added{{.api = "Vulkan",
                   .device = handle,
                   .width = info->imageExtent.width,
                   .height = info->imageExtent.height,
                   .vsync = has_vsync(info->presentMode)}};
  const tactus_window window = window_behind(device.instance, info->surface);
  const VkResult result =
      tactus_vulkan_create_swapchain(&*device.adapter, &window, &plain, allocator, swapchain);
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

template <typename Info, auto kSubmit>
VkResult submit(VkQueue queue, std::uint32_t count, const Info* batches, VkFence fence) {
  Device& device = Registry<Device>::at(queue);
  if (device.signals) device.signals->submitting(std::span(batches, count), fence);
  const auto frame_for = [&](Tag tag) {
    const auto has_work = [](const Info& batch) {
      return !adapters::vulkan::commands_of(batch).empty();
    };
    return std::any_of(batches, batches + count, has_work)
               ? device.session->submit(device.handle, tag)
               : 0;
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
  VkSwapchainKHR swapchain;
  Target target;
  std::uint64_t id;  ///< The program's, or 0.
};

/// The largest of the swapchains in one present.
std::optional<Presented> presented_by(Device& device, const VkPresentInfoKHR& info) {
  const auto* ids = find_in_chain<VkPresentIdKHR>(info.pNext, VK_STRUCTURE_TYPE_PRESENT_ID_KHR);
  if (ids == nullptr)
    ids = find_in_chain<VkPresentIdKHR>(info.pNext, adapters::vulkan::kPresentId2Type);
  const bool has_ids = ids != nullptr && ids->pPresentIds != nullptr;

  const std::lock_guard lock(device.mutex);
  std::optional<Presented> best;
  for (std::uint32_t index = 0; index < info.swapchainCount; ++index) {
    const auto found = device.swapchains.find(info.pSwapchains[index]);
    if (found == device.swapchains.end()) continue;
    Target& target = found->second.target;
    if (const auto mode = adapters::vulkan::mode_of_present(info, index)) {
      target.vsync = has_vsync(*mode);
    }
    if (best && rank_of(best->target) >= rank_of(target)) continue;
    best = {found->first, target, has_ids ? ids->pPresentIds[index] : 0};
  }
  return best;
}

Session::Present announce_present(Device& device, const VkPresentInfoKHR& info) {
  std::optional<Presented> presented = presented_by(device, info);
  if (!presented) return {};
  Target& target = presented->target;
  target.has_own_pacer = device.has_own_pacer;
  if (device.signals) target.gate_number = device.signals->next_present();
  const Tag tag = device.reflex && presented->id != 0 ? Tag(presented->id) : Tag();
  const Session::Present shown = device.session->before_present(target, tag);
  if (!shown.paced) return shown;
  adapters::vulkan::follow(*device.adapter, presented->swapchain, shown.hidden_vsync);
  if (device.signals) device.signals->presenting(info, presented->id, target.vsync);
  if (device.reflex) device.reflex->timings.presenting(shown.frame, tag);
  return shown;
}

VkResult present(VkQueue queue, const VkPresentInfoKHR* info) {
  Device& device = Registry<Device>::at(queue);
  const Session::Present shown = announce_present(device, *info);
  VkPresentInfoKHR plain = *info;
  Unlinked unlinked;
  if (device.provided.present_id) unlinked.remove<void>(&plain, VK_STRUCTURE_TYPE_PRESENT_ID_KHR);
  const Ns begin = tactus_now();
  const VkResult result = tactus_vulkan_present(&*device.adapter, shown.frame, queue, &plain);
  if (!shown.paced) note_pause(Pause::Kind::kPresent, begin);
  if (shown.paced) device.session->after_present(tactus_vulkan_status(&*device.adapter));
  return result;
}

}  // namespace

std::span<const Hook> frame_hooks() {
  static const Hook kHooks[] = {{"vkCreateSwapchainKHR", create_swapchain},
                                {"vkDestroySwapchainKHR", destroy_swapchain},
                                {"vkQueueSubmit", submit<VkSubmitInfo, tactus_vulkan_submit>},
                                {"vkQueueSubmit2", submit<VkSubmitInfo2, tactus_vulkan_submit2>},
                                {"vkQueueSubmit2KHR", submit<VkSubmitInfo2, tactus_vulkan_submit2>},
                                {"vkQueuePresentKHR", present}};
  return kHooks;
}

}  // namespace tactus::runtime
