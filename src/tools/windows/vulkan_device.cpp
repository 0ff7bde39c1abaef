#include "tools/windows/vulkan_device.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "adapters/vulkan/queries.hpp"

namespace tactus::adapters {
namespace {

void check_adapter(tactus_result result) {
  if (result != TACTUS_OK) throw std::runtime_error(tactus_result_message(result));
}

int rank(VkPhysicalDeviceType type) {
  if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 2;
  return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 0 : 1;
}

}  // namespace

void check(VkResult result, const char* call) {
  if (result >= 0) return;
  if (result == VK_ERROR_SURFACE_LOST_KHR) throw std::runtime_error("the window was lost");
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) throw std::runtime_error("there is no Vulkan driver");
  throw std::runtime_error(std::string(call) + " failed with VkResult " + std::to_string(result));
}

VulkanDevice::VulkanDevice(tactus_pacer* pacer, const VulkanOptions& options) {
  const std::vector<const char*> extensions = create_instance(options);
  if (options.create_surface) {
    surface = options.create_surface(instance);
    cleanup_.add([this] { vkDestroySurfaceKHR(instance, surface, nullptr); });
  }
  choose_gpu();

  tactus_vulkan_config config = tactus_vulkan_default_config();
  config.api_version = options.api_version;
  config.instance_extension_count = static_cast<std::uint32_t>(extensions.size());
  config.instance_extensions = extensions.data();
  config.disabled_sources = options.disabled_sources;
  config.get_instance_proc_addr = vkGetInstanceProcAddr;
  config.instance = instance;
  config.physical_device = gpu;
  check_adapter(tactus_vulkan_create(pacer, &config, &adapter));
  cleanup_.add([this] {
    if (device != VK_NULL_HANDLE) vkDeviceWaitIdle(device);
    tactus_vulkan_destroy(adapter);
    vkDestroyDevice(device, nullptr);
  });
  create_device(options);
}

std::vector<const char*> VulkanDevice::create_instance(const VulkanOptions& options) {
  const auto offered =
      vulkan::enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr);
  std::vector<const char*> extensions = options.instance_extensions;
  for (const char* const* name = tactus_vulkan_instance_extensions(); *name != nullptr; ++name) {
    if (vulkan::offers(offered, *name) &&
        std::ranges::count(extensions, std::string_view(*name)) == 0) {
      extensions.push_back(*name);
    }
  }
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "Tactus",
                                      .pEngineName = options.engine_name,
                                      .apiVersion = options.api_version};
  const VkInstanceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pApplicationInfo = &application,
      .enabledLayerCount = static_cast<std::uint32_t>(options.layers.size()),
      .ppEnabledLayerNames = options.layers.data(),
      .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  check(vkCreateInstance(&info, nullptr, &instance), "vkCreateInstance");
  cleanup_.add([this] { vkDestroyInstance(instance, nullptr); });
  return extensions;
}

void VulkanDevice::choose_gpu() {
  for (VkPhysicalDevice candidate :
       vulkan::enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
    VkPhysicalDeviceProperties described{};
    vkGetPhysicalDeviceProperties(candidate, &described);
    const auto families = vulkan::enumerate<VkQueueFamilyProperties>(
        vkGetPhysicalDeviceQueueFamilyProperties, candidate);
    for (std::uint32_t family = 0; family < families.size(); ++family) {
      VkBool32 presents = VK_TRUE;
      if (surface != VK_NULL_HANDLE) {
        vkGetPhysicalDeviceSurfaceSupportKHR(candidate, family, surface, &presents);
      }
      if (presents == VK_FALSE || (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0)
        continue;
      if (gpu != VK_NULL_HANDLE && rank(described.deviceType) <= rank(properties.deviceType)) break;
      gpu = candidate;
      properties = described;
      family_ = family;
    }
  }
  if (gpu == VK_NULL_HANDLE) throw std::runtime_error("no Vulkan device can draw here");
}

void VulkanDevice::create_device(const VulkanOptions& options) {
  const float priority = 1;
  const VkDeviceQueueCreateInfo queues{
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family_, 1, &priority};
  std::vector<const char*> extensions = options.device_extensions;
  if (surface != VK_NULL_HANDLE) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
  const VkDeviceCreateInfo ours{
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = options.device_features,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queues,
      .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  const VkDeviceCreateInfo* info = tactus_vulkan_device_info(adapter, &ours);
  VkDevice created = VK_NULL_HANDLE;
  check(vkCreateDevice(gpu, info, nullptr, &created), "vkCreateDevice");
  device = created;
  check_adapter(tactus_vulkan_attach(adapter, device, info));

  vkGetDeviceQueue(device, family_, 0, &queue);
  const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                     VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family_};
  pool_ = cleanup_.create(device, pool, vkCreateCommandPool, vkDestroyCommandPool);
}

VulkanDevice::Buffer VulkanDevice::create_buffer(VkDeviceSize size, VkBufferUsageFlags usage,
                                                 Cleanup& cleanup) const {
  const VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, size, usage};
  Buffer buffer{cleanup.create(device, info, vkCreateBuffer, vkDestroyBuffer)};
  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(device, buffer.handle, &needs);
  VkPhysicalDeviceMemoryProperties types{};
  vkGetPhysicalDeviceMemoryProperties(gpu, &types);
  VkDeviceMemory memory =
      cleanup.create(device, vulkan::mappable_memory(types, needs), vkAllocateMemory, vkFreeMemory);
  check(vkBindBufferMemory(device, buffer.handle, memory, 0), "vkBindBufferMemory");
  check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &buffer.data), "vkMapMemory");
  return buffer;
}

VkPipelineShaderStageCreateInfo VulkanDevice::create_stage(VkShaderStageFlagBits stage,
                                                           std::span<const std::uint32_t> code,
                                                           Cleanup& cleanup) const {
  const VkShaderModuleCreateInfo info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                      code.size_bytes(), code.data()};
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = stage,
          .module = cleanup.create(device, info, vkCreateShaderModule, vkDestroyShaderModule),
          .pName = "main"};
}

VkCommandBuffer VulkanDevice::create_commands() const {
  const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                         pool_, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  VkCommandBuffer commands = VK_NULL_HANDLE;
  check(vkAllocateCommandBuffers(device, &info, &commands), "vkAllocateCommandBuffers");
  return commands;
}

}  // namespace tactus::adapters
