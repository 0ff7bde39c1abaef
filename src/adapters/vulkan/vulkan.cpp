#include <tactus/clock.h>
#include <tactus/vulkan.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "adapters/common/create.hpp"
#include "adapters/common/reporter.hpp"
#include "adapters/vulkan/batches.hpp"
#include "adapters/vulkan/device_request.hpp"
#include "adapters/vulkan/gpu_timer.hpp"
#include "adapters/vulkan/layer_calls.hpp"
#include "adapters/vulkan/swapchain.hpp"
#include "library/api/held_pacer.hpp"

namespace tactus::adapters::vulkan {

constexpr std::uint32_t kFromDefaults = 0x5456'4B31;

class Adapter {
 public:
  explicit Adapter(tactus_pacer* pacer) : pacer_(pacer) {}

  tactus_result start(const tactus_vulkan_config& config) {
    if (config.from_defaults != kFromDefaults) return TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS;
    if (config.get_instance_proc_addr == nullptr || config.instance == VK_NULL_HANDLE ||
        config.physical_device == VK_NULL_HANDLE) {
      return TACTUS_ERROR_NULL_ARGUMENT;
    }
    request_.emplace(instance_.emplace(config));
    return TACTUS_OK;
  }

  const VkDeviceCreateInfo* device_info(const VkDeviceCreateInfo& info) {
    try {
      return &request_->extend(info);
    } catch (const std::exception&) {
      return &info;
    }
  }

  tactus_result attach(VkDevice device, const VkDeviceCreateInfo& info) {
    if (vk_) return TACTUS_ERROR_INVALID_ARGUMENT;
    vk_.emplace(*instance_, device).abilities = request_->abilities(info);
    try {
      timer_.emplace(pacer_.get(), *vk_, info);
    } catch (const std::exception&) {
      timer_.reset();  // The status says so.
    }
    return TACTUS_OK;
  }

  [[nodiscard]] bool attached() const { return vk_.has_value(); }

  VkResult create_swapchain(const tactus_window& window, VkSwapchainCreateInfoKHR info,
                            const VkAllocationCallbacks* allocator, VkSwapchainKHR* swapchain) {
    forget(info.oldSwapchain);  // It is retired even if the call fails.
    const TimingSupport timing = timing_support(*vk_, info.surface);
    info.flags |= timing.swapchain_flags;
    const VkResult result = vk_->vkCreateSwapchainKHR(vk_->handle, &info, allocator, swapchain);
    if (result != VK_SUCCESS) return result;
    try {
      const auto added = std::make_shared<Swapchain>(Target{pacer_.get(), *vk_, *swapchain},
                                                     info.presentMode, timing, window);
      const std::scoped_lock lock(mutex_);
      swapchains_[*swapchain] = added;
      followed_ = *swapchain;
      status_ = added->status();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it has no display times.
    }
    return result;
  }

  void destroy_swapchain(VkSwapchainKHR swapchain, const VkAllocationCallbacks* allocator) {
    forget(swapchain);
    vk_->vkDestroySwapchainKHR(vk_->handle, swapchain, allocator);
  }

  template <typename Batch>
  VkResult submit(std::uint64_t frame, VkQueue queue, std::span<const Batch> batches,
                  VkFence fence) {
    return timer_ ? timer_->submit(frame, queue, batches, fence)
                  : queue_submit(*vk_, queue, batches, fence);
  }

  /// `queue` is null unless the caller may submit to it.
  void end_frame(std::uint64_t frame, VkQueue queue) {
    if (timer_ && frame != 0) timer_->end_frame(frame, queue);
  }

  /// Shared, since another thread may destroy or retire it meanwhile.
  std::shared_ptr<Swapchain> find(VkSwapchainKHR handle) const {
    const std::scoped_lock lock(mutex_);
    const auto found = swapchains_.find(handle);
    return found != swapchains_.end() ? found->second : nullptr;
  }

  void follow(VkSwapchainKHR swapchain) { followed_ = swapchain; }

  VkResult present(std::uint64_t frame, VkQueue queue, const VkPresentInfoKHR& info) {
    end_frame(frame, queue);
    const std::span presented(info.pSwapchains, info.swapchainCount);
    const auto followed = std::ranges::find(presented, followed_.load());
    const auto index =
        static_cast<std::uint32_t>(followed != presented.end() ? followed - presented.begin() : 0);
    const std::shared_ptr<Swapchain> swapchain = find(presented[index]);
    if (swapchain && frame != 0) follow(swapchain->handle());
    const Image image = frame != 0 ? images_.next(pacer_.get(), frame) : Image{};
    const Ns begin = tactus_now();
    const Ns not_before = hold(image, swapchain && swapchain->takes_target_time(info));
    const VkResult result = swapchain
                                ? swapchain->present(image.packed(), queue, info, index, not_before)
                                : vk_->vkQueuePresentKHR(queue, &info);
    if (image.frame != 0 && image.index == 0) {
      tactus_report_present(pacer_.get(), frame, begin, tactus_now());
    }
    if (swapchain) {
      const std::scoped_lock lock(mutex_);
      if (swapchain->handle() == followed_) status_ = swapchain->status();
    }
    return result;
  }

  [[nodiscard]] tactus_adapter_status status() const {
    const std::scoped_lock lock(mutex_);
    tactus_adapter_status status = status_;
    if (timer_ && timer_->working()) status.gpu_problem = TACTUS_OK;
    return status;
  }

 private:
  /// Keeps an image from being shown early. Returns a target time for the driver, or 0.
  Ns hold(const Image& image, bool driver_can) {
    if (image.frame == 0) return 0;
    if (driver_can) {
      const Ns now = tactus_now();
      const Ns time = tactus_next_present(pacer_.get(), image.frame, image.index, now);
      return time > now ? time + tactus_pacer_status(pacer_.get()).latch_ns : 0;
    }
    // Under a layer, the thread may be the game's own, and a generator may space its images itself.
    const bool is_layer = instance_->config.get_device_proc_addr != nullptr;
    if (image.index == 0 || !is_layer) tactus_wait_present(pacer_.get(), image.frame, image.index);
    return 0;
  }

  void forget(VkSwapchainKHR swapchain) {
    decltype(swapchains_)::node_type old;  // It joins its threads once the lock is released.
    const std::scoped_lock lock(mutex_);
    old = swapchains_.extract(swapchain);
    if (!old || followed_ != swapchain) return;
    followed_ = VK_NULL_HANDLE;
    status_ = no_source(TACTUS_ERROR_NO_DISPLAY);
  }

  api::HeldPacer pacer_;
  std::optional<Instance> instance_;
  std::optional<DeviceRequest> request_;
  std::optional<Device> vk_;
  std::optional<GpuTimer> timer_;
  ImageCounter images_;
  mutable std::mutex mutex_;
  std::map<VkSwapchainKHR, std::shared_ptr<Swapchain>> swapchains_;
  std::atomic<VkSwapchainKHR> followed_{};
  tactus_adapter_status status_ = no_source(TACTUS_ERROR_NO_DISPLAY);
};

}  // namespace tactus::adapters::vulkan

struct tactus_vulkan : tactus::adapters::vulkan::Adapter {
  using Adapter::Adapter;
};

namespace tactus::adapters::vulkan {

void follow(tactus_vulkan& adapter, VkSwapchainKHR swapchain, bool hidden_vsync) {
  adapter.follow(swapchain);
  if (const auto found = adapter.find(swapchain)) found->set_hidden_vsync(hidden_vsync);
}

void end_frame_on(tactus_vulkan& adapter, std::uint64_t frame, VkQueue queue) {
  adapter.end_frame(frame, queue);
}

void saw_present_wait(tactus_vulkan& adapter, VkSwapchainKHR swapchain, std::uint64_t id,
                      Ns begin) {
  constexpr Ns kShortestBlock = 100 * kMicrosecond;  // A quicker wait began after the flip.
  const Ns now = tactus_now();
  const auto found = adapter.find(swapchain);
  if (!found || found->program_waits() == nullptr || now - begin < kShortestBlock) return;
  found->program_waits()->report(id, now, TACTUS_TIME_APPROXIMATE);
}

void saw_display_timings(tactus_vulkan& adapter, VkSwapchainKHR swapchain,
                         std::span<const VkPastPresentationTimingGOOGLE> results) {
  const auto found = adapter.find(swapchain);
  if (!found || found->program_timings() == nullptr) return;
  for (const VkPastPresentationTimingGOOGLE& result : results) {
    if (result.actualPresentTime == 0) continue;
    found->program_timings()->report(result.presentID, static_cast<Ns>(result.actualPresentTime));
  }
}

void saw_present_timings(tactus_vulkan& adapter, VkSwapchainKHR swapchain, const void* properties) {
  const auto found = adapter.find(swapchain);
  if (!found || found->program_timings() == nullptr) return;
  report_present_timings(found->target(), properties, *found->program_timings());
}

}  // namespace tactus::adapters::vulkan

namespace {

bool ready(const tactus_vulkan* adapter) {
  return adapter != nullptr && adapter->attached();
}

}  // namespace

const char* const* tactus_vulkan_instance_extensions(void) {
  static constexpr const char* kNames[] = {
      VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME, VK_KHR_SURFACE_EXTENSION_NAME,
      VK_KHR_GET_SURFACE_CAPABILITIES_2_EXTENSION_NAME, nullptr};
  return kNames;
}

tactus_vulkan_config tactus_vulkan_default_config(void) {
  return {.from_defaults = tactus::adapters::vulkan::kFromDefaults,
          .api_version = VK_API_VERSION_1_0};
}

tactus_result tactus_vulkan_create(tactus_pacer* pacer, const tactus_vulkan_config* config,
                                   tactus_vulkan** adapter) {
  return tactus::adapters::create(pacer, config, adapter);
}

void tactus_vulkan_destroy(tactus_vulkan* adapter) {
  delete adapter;
}

const VkDeviceCreateInfo* tactus_vulkan_device_info(tactus_vulkan* adapter,
                                                    const VkDeviceCreateInfo* info) {
  return adapter != nullptr && info != nullptr ? adapter->device_info(*info) : info;
}

tactus_result tactus_vulkan_attach(tactus_vulkan* adapter, VkDevice device,
                                   const VkDeviceCreateInfo* info) {
  if (adapter == nullptr || device == VK_NULL_HANDLE || info == nullptr) {
    return TACTUS_ERROR_NULL_ARGUMENT;
  }
  return adapter->attach(device, *info);
}

VkResult tactus_vulkan_create_swapchain(tactus_vulkan* adapter, const tactus_window* window,
                                        const VkSwapchainCreateInfoKHR* info,
                                        const VkAllocationCallbacks* allocator,
                                        VkSwapchainKHR* swapchain) {
  if (!ready(adapter)) return VK_ERROR_INITIALIZATION_FAILED;
  return adapter->create_swapchain(window != nullptr ? *window : tactus_window{}, *info, allocator,
                                   swapchain);
}

void tactus_vulkan_destroy_swapchain(tactus_vulkan* adapter, VkSwapchainKHR swapchain,
                                     const VkAllocationCallbacks* allocator) {
  if (ready(adapter)) adapter->destroy_swapchain(swapchain, allocator);
}

VkResult tactus_vulkan_submit(tactus_vulkan* adapter, uint64_t frame_id, VkQueue queue,
                              uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
  if (!ready(adapter)) return VK_ERROR_INITIALIZATION_FAILED;
  return adapter->submit(frame_id, queue, std::span(submits, count), fence);
}

VkResult tactus_vulkan_submit2(tactus_vulkan* adapter, uint64_t frame_id, VkQueue queue,
                               uint32_t count, const VkSubmitInfo2* submits, VkFence fence) {
  if (!ready(adapter)) return VK_ERROR_INITIALIZATION_FAILED;
  return adapter->submit(frame_id, queue, std::span(submits, count), fence);
}

VkResult tactus_vulkan_present(tactus_vulkan* adapter, uint64_t frame_id, VkQueue queue,
                               const VkPresentInfoKHR* info) {
  if (!ready(adapter)) return VK_ERROR_INITIALIZATION_FAILED;
  return adapter->present(frame_id, queue, *info);
}

void tactus_vulkan_end_frame(tactus_vulkan* adapter, uint64_t frame_id) {
  if (ready(adapter)) adapter->end_frame(frame_id, VK_NULL_HANDLE);
}

tactus_adapter_status tactus_vulkan_status(const tactus_vulkan* adapter) {
  return adapter != nullptr ? adapter->status()
                            : tactus::adapters::no_source(TACTUS_ERROR_NO_DISPLAY);
}
