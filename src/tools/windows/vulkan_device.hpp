#pragma once

#include <tactus/vulkan.h>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace tactus::adapters {

/// Throws if the call failed.
void check(VkResult result, const char* call);

/// Undoes a series of steps, last first.
class Cleanup {
 public:
  Cleanup() = default;
  ~Cleanup() { run(); }
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;

  void add(std::function<void()> step) { steps_.push_back(std::move(step)); }

  void run() {
    for (; !steps_.empty(); steps_.pop_back()) steps_.back()();
  }

  /// Calls a vkCreate function, and adds its vkDestroy.
  template <typename Info, typename Handle>
  Handle create(VkDevice device, const Info& info,
                VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
    Handle handle{};
    check(make(device, &info, nullptr, &handle), "creating a Vulkan object");
    add([=] { destroy(device, handle, nullptr); });
    return handle;
  }

 private:
  std::vector<std::function<void()>> steps_;
};

struct VulkanOptions {
  std::vector<const char*> layers;
  std::vector<const char*> instance_extensions;
  std::function<VkSurfaceKHR(VkInstance)> create_surface;  ///< Empty for work off screen.
  std::uint32_t api_version = VK_API_VERSION_1_1;
  std::uint32_t disabled_sources = 0;
  std::vector<const char*> device_extensions;
  const void* device_features = nullptr;  ///< A pNext chain.
  const char* engine_name = nullptr;
};

/// An instance, a device with one graphics queue, and the adapter attached to them.
class VulkanDevice {
 public:
  VulkanDevice(tactus_pacer* pacer, const VulkanOptions& options);

  struct Buffer {
    VkBuffer handle;
    void* data;
  };
  /// Mapped memory that lasts as long as `cleanup`.
  Buffer create_buffer(VkDeviceSize size, VkBufferUsageFlags usage, Cleanup& cleanup) const;

  VkPipelineShaderStageCreateInfo create_stage(VkShaderStageFlagBits stage,
                                               std::span<const std::uint32_t> code,
                                               Cleanup& cleanup) const;

  [[nodiscard]] VkCommandBuffer create_commands() const;

  VkInstance instance = VK_NULL_HANDLE;
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  VkPhysicalDevice gpu = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties{};
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  tactus_vulkan* adapter = nullptr;

 private:
  std::vector<const char*> create_instance(const VulkanOptions& options);
  void choose_gpu();
  void create_device(const VulkanOptions& options);

  std::uint32_t family_ = 0;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  Cleanup cleanup_;
};

}  // namespace tactus::adapters
