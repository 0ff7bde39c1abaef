#include <tactus/clock.h>
#include <tactus/vulkan.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>

#include "adapters/common/create.hpp"
#include "adapters/common/reporter.hpp"
#include "adapters/vulkan/batches.hpp"
#include "adapters/vulkan/device_request.hpp"
#include "adapters/vulkan/gpu_timer.hpp"
#include "adapters/vulkan/swapchain.hpp"
#include "library/api/held_pacer.hpp"

namespace tactus::adapters::vulkan {

constexpr std::uint32_t kFromDefaults = 0x5456'4B31;

namespace {

tactus_present_mode mode_of(VkPresentModeKHR mode) {
  switch (mode) {
    case VK_PRESENT_MODE_FIFO_KHR:
      return TACTUS_PRESENT_MODE_FIFO;
    case VK_PRESENT_MODE_FIFO_RELAXED_KHR:
      return TACTUS_PRESENT_MODE_FIFO_RELAXED;
    case VK_PRESENT_MODE_MAILBOX_KHR:
      return TACTUS_PRESENT_MODE_MAILBOX;
    case VK_PRESENT_MODE_IMMEDIATE_KHR:
      return TACTUS_PRESENT_MODE_IMMEDIATE;
    default:
      return TACTUS_PRESENT_MODE_UNKNOWN;
  }
}

}  // namespace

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
    stop_following(info.oldSwapchain);  // It is retired even if the call fails.
    const TimingSupport timing = timing_support(*vk_, info.surface);
    info.flags |= timing.swapchain_flags;
    const VkResult result = vk_->vkCreateSwapchainKHR(vk_->handle, &info, allocator, swapchain);
    if (result != VK_SUCCESS) return result;
    try {
      const Target target{pacer_.get(), *vk_, *swapchain, mode_of(info.presentMode)};
      follow(std::make_shared<Swapchain>(target, timing, window));
    } catch (const std::exception&) {
      follow(nullptr);
    }
    return result;
  }

  void destroy_swapchain(VkSwapchainKHR swapchain, const VkAllocationCallbacks* allocator) {
    stop_following(swapchain);
    vk_->vkDestroySwapchainKHR(vk_->handle, swapchain, allocator);
  }

  template <typename Batch>
  VkResult submit(std::uint64_t frame, VkQueue queue, std::span<const Batch> batches,
                  VkFence fence) {
    return timer_ ? timer_->submit(frame, queue, batches, fence)
                  : queue_submit(*vk_, queue, batches, fence);
  }

  void end_frame(std::uint64_t frame) {
    if (timer_) timer_->end_frame(frame);
  }

  VkResult present(std::uint64_t frame, VkQueue queue, const VkPresentInfoKHR& info) {
    end_frame(frame);
    std::uint32_t index = 0;
    const std::shared_ptr<Swapchain> swapchain = followed_in(info, index);
    const Ns begin = tactus_now();
    const VkResult result = swapchain ? swapchain->present(frame, queue, info, index)
                                      : vk_->vkQueuePresentKHR(queue, &info);
    if (frame != 0) tactus_report_present(pacer_.get(), frame, begin, tactus_now());
    if (swapchain) {
      const std::scoped_lock lock(mutex_);
      if (swapchain == followed_) status_ = swapchain->status();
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
  void follow(std::shared_ptr<Swapchain> swapchain) {
    const std::scoped_lock lock(mutex_);
    status_ = swapchain ? swapchain->status() : no_source(TACTUS_ERROR_NO_DISPLAY);
    followed_.swap(swapchain);  // The old one joins its threads once the lock is released.
  }

  void stop_following(VkSwapchainKHR swapchain) {
    std::shared_ptr<Swapchain> old;
    const std::scoped_lock lock(mutex_);
    if (!followed_ || followed_->handle() != swapchain) return;
    status_ = no_source(TACTUS_ERROR_NO_DISPLAY);
    followed_.swap(old);
  }

  /// Shared, since another thread may create a second swapchain during the present.
  std::shared_ptr<Swapchain> followed_in(const VkPresentInfoKHR& info, std::uint32_t& index) {
    const std::scoped_lock lock(mutex_);
    for (index = 0; followed_ && index < info.swapchainCount; ++index) {
      if (info.pSwapchains[index] == followed_->handle()) return followed_;
    }
    return nullptr;
  }

  api::HeldPacer pacer_;
  std::optional<Instance> instance_;
  std::optional<DeviceRequest> request_;
  std::optional<Device> vk_;
  std::optional<GpuTimer> timer_;
  mutable std::mutex mutex_;
  std::shared_ptr<Swapchain> followed_;
  tactus_adapter_status status_ = no_source(TACTUS_ERROR_NO_DISPLAY);
};

}  // namespace tactus::adapters::vulkan

struct tactus_vulkan : tactus::adapters::vulkan::Adapter {
  using Adapter::Adapter;
};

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
  if (ready(adapter)) adapter->end_frame(frame_id);
}

tactus_adapter_status tactus_vulkan_status(const tactus_vulkan* adapter) {
  return adapter != nullptr ? adapter->status()
                            : tactus::adapters::no_source(TACTUS_ERROR_NO_DISPLAY);
}
