// The functions of VK_AMD_anti_lag and VK_NV_low_latency2.

#include "runtime/vulkan/objects.hpp"

namespace tactus::runtime {
namespace {

/// Left to the driver's control, it is on: the player asked for that by running under Tactus.
void anti_lag_update(VkDevice handle, const amd::Update* update) {
  if (update == nullptr) return;
  Session& session = *Registry<Device>::at(handle).session;
  const amd::Presentation* frame = update->presentation;
  // vkd3d-proton gives every frame the index 0.
  const bool has_index = frame != nullptr && frame->frame_index != 0;
  if (frame != nullptr && frame->stage == amd::kPresent) {
    if (has_index) session.mark(handle, 0, Mark::kPresent, frame->frame_index);
    return;
  }
  const bool on = update->mode != amd::kOff;
  session.wait_for_input({.extension = Treatment::kAntiLag,
                          .device = handle,
                          .low_latency = on,
                          .max_fps = on ? static_cast<double>(update->max_fps) : 0,
                          .tag = has_index ? Tag(frame->frame_index) : Tag(),
                          .call = asking_call()});
}

VkResult set_sleep_mode(VkDevice handle, VkSwapchainKHR swapchain, const nv::SleepMode* mode) {
  Device& device = Registry<Device>::at(handle);
  const std::lock_guard lock(device.mutex);
  const auto found = device.swapchains.find(swapchain);
  if (found != device.swapchains.end()) {
    found->second.sleep_mode = mode != nullptr ? *mode : nv::SleepMode{};
  }
  return VK_SUCCESS;
}

VkResult latency_sleep(VkDevice handle, VkSwapchainKHR swapchain, const nv::Sleep* sleep) {
  if (sleep == nullptr) return VK_SUCCESS;
  Device& device = Registry<Device>::at(handle);
  std::unique_lock lock(device.mutex);
  const auto found = device.swapchains.find(swapchain);
  const nv::SleepMode mode =
      found != device.swapchains.end() ? found->second.sleep_mode : nv::SleepMode{};
  lock.unlock();
  device.reflex->sleeps.sleep(
      {.extension = Treatment::kReflex,
       .device = handle,
       .handle = number_of(swapchain),
       .low_latency = mode.low_latency != VK_FALSE,
       .max_fps = mode.minimum_interval_us > 0 ? 1e6 / mode.minimum_interval_us : 0,
       .call = asking_call()},
      *sleep);
  return VK_SUCCESS;
}

std::optional<Mark> mark_of(nv::Marker marker) {
  switch (marker) {
    case nv::kInputSample:
    case nv::kSimulationStart:
      return Mark::kSimulationBegin;
    case nv::kSimulationEnd:
      return Mark::kSimulationEnd;
    case nv::kRenderStart:
      return Mark::kRenderBegin;
    case nv::kPresentStart:
      return Mark::kPresent;
    default:
      return std::nullopt;
  }
}

void set_marker(VkDevice handle, VkSwapchainKHR swapchain, const nv::SetMarker* marker) {
  if (marker == nullptr) return;
  Device& device = Registry<Device>::at(handle);
  device.reflex->timings.mark(marker->present_id, marker->marker);
  if (const std::optional<Mark> mark = mark_of(marker->marker)) {
    device.session->mark(handle, number_of(swapchain), *mark, marker->present_id);
  }
}

void get_timings(VkDevice handle, VkSwapchainKHR /*swapchain*/, nv::GetTimings* timings) {
  if (timings != nullptr) Registry<Device>::at(handle).reflex->timings.get(*timings);
}

void notify_out_of_band(VkQueue queue, const void* /*type*/) {
  Registry<Device>::at(queue).reflex->timings.set_out_of_band(queue);
}

void destroy_semaphore(VkDevice handle, VkSemaphore semaphore,
                       const VkAllocationCallbacks* allocator) {
  Device& device = Registry<Device>::at(handle);
  device.reflex->sleeps.release(semaphore);
  device.vkDestroySemaphore(handle, semaphore, allocator);
}

void driver_anti_lag_update(VkDevice handle, const amd::Update* update) {
  const Device& device = Registry<Device>::at(handle);
  device.session->set_driver_pacing(update != nullptr && update->mode != amd::kOff);
  reinterpret_cast<amd::UpdateFunction>(device.driver_anti_lag_update)(handle, update);
}

VkResult driver_set_sleep_mode(VkDevice handle, VkSwapchainKHR swapchain,
                               const nv::SleepMode* mode) {
  const Device& device = Registry<Device>::at(handle);
  device.session->set_driver_pacing(mode != nullptr && mode->low_latency != VK_FALSE);
  return reinterpret_cast<nv::SetSleepModeFunction>(device.driver_set_sleep_mode)(handle, swapchain,
                                                                                  mode);
}

}  // namespace

std::span<const Hook> vendor_hooks() {
  static const Hook kHooks[] = {{"vkAntiLagUpdateAMD", anti_lag_update, &Provided::anti_lag},
                                {"vkSetLatencySleepModeNV", set_sleep_mode, &Provided::reflex},
                                {"vkLatencySleepNV", latency_sleep, &Provided::reflex},
                                {"vkSetLatencyMarkerNV", set_marker, &Provided::reflex},
                                {"vkGetLatencyTimingsNV", get_timings, &Provided::reflex},
                                {"vkQueueNotifyOutOfBandNV", notify_out_of_band, &Provided::reflex},
                                {"vkDestroySemaphore", destroy_semaphore, &Provided::reflex}};
  return kHooks;
}

std::span<const Hook> driver_vendor_hooks() {
  static const Hook kHooks[] = {{"vkAntiLagUpdateAMD", driver_anti_lag_update},
                                {"vkSetLatencySleepModeNV", driver_set_sleep_mode}};
  return kHooks;
}

}  // namespace tactus::runtime
