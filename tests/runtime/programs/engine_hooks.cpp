#include "runtime/programs/engine_hooks.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace tactus::test {

namespace amd = runtime::amd;
namespace nv = runtime::nv;

template <typename Result, typename... Arguments>
Result EngineHooks::call(const char* name, Arguments... arguments) {
  const PFN_vkVoidFunction function = vkGetDeviceProcAddr(device_, name);
  if (function == nullptr) throw std::runtime_error(std::string("there is no ") + name);
  return reinterpret_cast<Result (*)(VkDevice, Arguments...)>(function)(device_, arguments...);
}

void EngineHooks::enable(adapters::VulkanOptions& vulkan) {
  vulkan.api_version = VK_API_VERSION_1_2;
  if (options_.extension == "anti-lag") {
    vulkan.device_extensions = {amd::kExtension.extensionName};
    vulkan.device_features = &anti_lag_;
  } else if (reflex()) {
    vulkan.device_extensions = {nv::kExtension.extensionName, VK_KHR_PRESENT_ID_EXTENSION_NAME};
    vulkan.device_features = &timeline_;
  }
}

void EngineHooks::attach(const adapters::VulkanDevice& gpu, adapters::Cleanup& cleanup) {
  device_ = gpu.device;
  if (!reflex()) return;
  const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                       VK_SEMAPHORE_TYPE_TIMELINE};
  const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
  semaphore_ = cleanup.create(device_, info, vkCreateSemaphore, vkDestroySemaphore);
}

void EngineHooks::use_swapchain(VkSwapchainKHR swapchain) {
  if (!reflex() || swapchain == swapchain_) return;
  swapchain_ = swapchain;
  const nv::SleepMode mode{
      .low_latency = options_.misuse != "off",
      .minimum_interval_us = options_.max_fps > 0 ? 1'000'000 / options_.max_fps : 0};
  adapters::check(call<VkResult>("vkSetLatencySleepModeNV", swapchain, &mode), "setting the mode");
}

void EngineHooks::wait_for_input(std::uint64_t frame) {
  if (options_.misuse != "no-sleep") sleep(frame);
  if (options_.misuse == "double-sleep") sleep(frame);
}

void EngineHooks::sleep(std::uint64_t frame) {
  update_anti_lag(frame, amd::kInput);
  if (swapchain_ == VK_NULL_HANDLE) return;
  const nv::Sleep info{.semaphore = semaphore_, .value = ++sleeps_};
  adapters::check(call<VkResult>("vkLatencySleepNV", swapchain_.load(), &info), "vkLatencySleepNV");
  if (options_.misuse == "no-wait") return;
  std::uint64_t reached = 0;
  adapters::check(vkGetSemaphoreCounterValue(device_, semaphore_, &reached), "reading a semaphore");
  if (reached < sleeps_) ++late_signals_;
  const VkSemaphoreWaitInfo wait{
      VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &semaphore_, &sleeps_};
  adapters::check(vkWaitSemaphores(device_, &wait, UINT64_MAX), "vkWaitSemaphores");
}

void EngineHooks::update_anti_lag(std::uint64_t frame, amd::Stage stage) {
  if (options_.extension != "anti-lag") return;
  const amd::Presentation presentation{.stage = stage,
                                       .frame_index = options_.misuse == "no-index" ? 0 : frame};
  const amd::Update update{.mode = options_.misuse == "off" ? amd::kOff : amd::kOn,
                           .max_fps = options_.max_fps,
                           .presentation = options_.misuse == "no-marks" ? nullptr : &presentation};
  call("vkAntiLagUpdateAMD", &update);
}

void EngineHooks::mark(std::uint64_t frame, nv::Marker marker) {
  if (options_.misuse == "no-marks") return;
  if (marker == nv::kPresentStart) update_anti_lag(frame, amd::kPresent);
  const nv::SetMarker info{.present_id = frame, .marker = marker};
  if (swapchain_ != VK_NULL_HANDLE) call("vkSetLatencyMarkerNV", swapchain_.load(), &info);
}

int EngineHooks::sound_reports() {
  if (!reflex()) return 0;
  nv::GetTimings timings{};
  call("vkGetLatencyTimingsNV", swapchain_.load(), &timings);
  std::vector<nv::FrameReport> reports(timings.count);
  timings.reports = reports.data();
  call("vkGetLatencyTimingsNV", swapchain_.load(), &timings);

  int sound = 0;
  std::uint64_t previous = 0;
  for (const nv::FrameReport& report : reports) {
    const nv::FrameTimes& times = report.times;
    const std::vector<std::uint64_t> order{1,
                                           times.simulation.begin_us,
                                           times.simulation.end_us,
                                           times.render.begin_us,
                                           times.driver.begin_us,
                                           times.gpu.begin_us,
                                           times.gpu.end_us};
    if (times.present_id > previous && std::ranges::is_sorted(order)) ++sound;
    previous = times.present_id;
  }
  return sound;
}

}  // namespace tactus::test
