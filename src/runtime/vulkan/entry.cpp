// The layer's place in the loader's chain: its one exported function, and the lives of instances
// and devices.

#include <vulkan/vk_layer.h>

#include <algorithm>
#include <exception>
#include <string_view>

#include "runtime/hooks/interpose.hpp"
#include "runtime/vulkan/chain.hpp"
#include "runtime/vulkan/objects.hpp"

namespace tactus::runtime {
namespace {

using Names = std::vector<const char*>;

bool contains(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool erase_name(Names& names, std::string_view name) {
  return std::erase(names, name) > 0;
}

template <typename LoaderInfo>
LoaderInfo* loader_info(const void* chain, VkStructureType type, VkLayerFunction function) {
  const auto* info = find_in_chain<LoaderInfo>(chain, type);
  while (info != nullptr && info->function != function) {
    info = find_in_chain<LoaderInfo>(info->pNext, type);
  }
  return const_cast<LoaderInfo*>(info);
}

/// Zink draws OpenGL with Vulkan. The OpenGL hooks are nearer to the game, and one wait is enough.
bool paced_through_opengl(const VkApplicationInfo* application) {
  return application != nullptr && application->pEngineName != nullptr &&
         std::string_view(application->pEngineName) == "mesa zink" && sees_opengl();
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* handle) try {
  auto* link = loader_info<VkLayerInstanceCreateInfo>(
      info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, VK_LAYER_LINK_INFO);
  if (link == nullptr) return VK_ERROR_INITIALIZATION_FAILED;
  const PFN_vkGetInstanceProcAddr next = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;

  const VkApplicationInfo* application = info->pApplicationInfo;
  Session* session = paced_through_opengl(application) ? nullptr : Session::get();
  Names names(info->ppEnabledExtensionNames,
              info->ppEnabledExtensionNames + info->enabledExtensionCount);
  if (session != nullptr && contains(names, VK_KHR_SURFACE_EXTENSION_NAME)) {
    // The loader keeps from each driver those that it lacks.
    for (const char* const* name = tactus_vulkan_instance_extensions(); *name != nullptr; ++name) {
      if (!contains(names, *name)) names.push_back(*name);
    }
  }
  VkInstanceCreateInfo extended = *info;
  extended.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
  extended.ppEnabledExtensionNames = names.data();

  const auto create = reinterpret_cast<PFN_vkCreateInstance>(next(nullptr, "vkCreateInstance"));
  const VkResult result = create(&extended, allocator, handle);
  if (result != VK_SUCCESS) return result;
  const std::uint32_t version =
      std::max(application != nullptr ? application->apiVersion : 0, VK_API_VERSION_1_0);
  std::unique_ptr<Instance> instance(
      new Instance{*handle,
                   next,
                   session,
                   version,
                   {names.begin(), names.end()},
                   translator_named(application != nullptr ? application->pEngineName : nullptr)});
  Registry<Instance>::add(*handle, std::move(instance));
  return result;
} catch (const std::bad_alloc&) {
  return VK_ERROR_OUT_OF_HOST_MEMORY;
}

void destroy_instance(VkInstance handle, const VkAllocationCallbacks* allocator) {
  if (handle != nullptr) Registry<Instance>::take(handle)->vkDestroyInstance(handle, allocator);
}

/// Null on failure, and then the device runs unmeasured.
tactus_vulkan* create_adapter(const Instance& instance, VkPhysicalDevice gpu,
                              PFN_vkGetDeviceProcAddr next, const VkDeviceCreateInfo& info) {
  const auto* callback = loader_info<VkLayerDeviceCreateInfo>(
      info.pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, VK_LOADER_DATA_CALLBACK);
  if (callback == nullptr) return nullptr;
  Names names;
  for (const std::string& name : instance.extensions) names.push_back(name.c_str());

  tactus_vulkan_config config = tactus_vulkan_default_config();
  config.api_version = instance.api_version;
  config.instance_extension_count = static_cast<std::uint32_t>(names.size());
  config.instance_extensions = names.data();
  config.get_instance_proc_addr = instance.get_proc_addr;
  config.instance = instance.handle;
  config.physical_device = gpu;
  config.get_device_proc_addr = next;
  config.set_device_loader_data = callback->u.pfnSetDeviceLoaderData;
  tactus_vulkan* adapter = nullptr;
  tactus_vulkan_create(instance.session->pacer(), &config, &adapter);
  return adapter;
}

VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* handle) try {
  auto* link = loader_info<VkLayerDeviceCreateInfo>(
      info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, VK_LAYER_LINK_INFO);
  if (link == nullptr) return VK_ERROR_INITIALIZATION_FAILED;
  Instance& instance = Registry<Instance>::at(gpu);
  const VkLayerDeviceLink next = *link->u.pLayerInfo;
  const auto create = [&](const VkDeviceCreateInfo* with) {
    link->u.pLayerInfo = next.pNext;
    return reinterpret_cast<PFN_vkCreateDevice>(next.pfnNextGetInstanceProcAddr(
        instance.handle, "vkCreateDevice"))(gpu, with, allocator, handle);
  };

  const Provided offered = provided_on(instance, gpu);
  Names names(info->ppEnabledExtensionNames,
              info->ppEnabledExtensionNames + info->enabledExtensionCount);
  const Provided provided{
      offered.anti_lag && erase_name(names, amd::kExtension.extensionName),
      offered.reflex && erase_name(names, nv::kExtension.extensionName),
      offered.present_id && erase_name(names, VK_KHR_PRESENT_ID_EXTENSION_NAME)};
  VkDeviceCreateInfo plain = *info;
  plain.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
  plain.ppEnabledExtensionNames = names.data();
  Unlinked unlinked;
  if (offered.anti_lag) unlinked.remove<amd::Features>(&plain);
  if (offered.present_id) {
    unlinked.remove<void>(&plain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR);
  }

  decltype(Device::adapter) adapter(nullptr, tactus_vulkan_destroy);
  if (instance.session != nullptr && contains(names, VK_KHR_SWAPCHAIN_EXTENSION_NAME)) {
    adapter.reset(create_adapter(instance, gpu, next.pfnNextGetDeviceProcAddr, *info));
  }
  const VkDeviceCreateInfo* used = adapter ? tactus_vulkan_device_info(&*adapter, &plain) : &plain;
  VkResult result = create(used);
  if (result != VK_SUCCESS && adapter) result = create(used = &plain);  // The fault may be ours.
  if (result != VK_SUCCESS) return result;

  if (adapter && tactus_vulkan_attach(&*adapter, *handle, used) != TACTUS_OK) adapter.reset();
  // NOLINTNEXTLINE(modernize-make-unique): before Clang 16, that cannot make an aggregate.
  std::unique_ptr<Device> device(new Device{*handle, next.pfnNextGetDeviceProcAddr, instance,
                                            instance.session, provided, std::move(adapter)});
  if (provided.reflex) {
    device->reflex = std::make_unique<Reflex>(
        *instance.session, *handle,
        device->vkSignalSemaphore ? device->vkSignalSemaphore : device->vkSignalSemaphoreKHR);
  }
  if (instance.translator != Translator::kNone) {
    device->signals = std::make_unique<FrameSignals>(instance.translator);
  }
  Registry<Device>::add(*handle, std::move(device));
  return result;
} catch (const std::bad_alloc&) {
  return VK_ERROR_OUT_OF_HOST_MEMORY;
}

void destroy_device(VkDevice handle, const VkAllocationCallbacks* allocator) {
  if (handle == nullptr) return;
  Device& device = Registry<Device>::at(handle);
  device.reflex.reset();
  device.adapter.reset();
  if (device.session != nullptr) device.session->forget(handle, 0);
  Registry<Device>::take(handle)->vkDestroyDevice(handle, allocator);
}

const Hook* find_hook(std::string_view name, std::initializer_list<std::span<const Hook>> tables) {
  for (const std::span<const Hook> table : tables) {
    const auto hook = std::ranges::find(table, name, &Hook::name);
    if (hook != table.end()) return &*hook;
  }
  return nullptr;
}

PFN_vkVoidFunction get_device_proc_addr(VkDevice handle, const char* name) {
  static const Hook kOwn[] = {{"vkGetDeviceProcAddr", get_device_proc_addr},
                              {"vkDestroyDevice", destroy_device}};
  if (const Hook* hook = find_hook(name, {kOwn})) return hook->function;
  const Device& device = Registry<Device>::at(handle);
  const Hook* hook = find_hook(name, {vendor_hooks()});
  if (hook != nullptr && device.provided.*hook->extension) return hook->function;
  const PFN_vkVoidFunction next = device.find(name);
  if (next == nullptr || !device.adapter) return next;
  hook = find_hook(name, {frame_hooks(), wait_hooks(), driver_vendor_hooks()});
  return hook != nullptr ? hook->function : next;
}

/// The loader takes device functions from get_device_proc_addr, and asks here only whether they
/// exist.
PFN_vkVoidFunction get_instance_proc_addr(VkInstance handle, const char* name) {
  static const Hook kOwn[] = {{"vkGetInstanceProcAddr", get_instance_proc_addr},
                              {"vkGetDeviceProcAddr", get_device_proc_addr},
                              {"vkCreateInstance", create_instance},
                              {"vkDestroyInstance", destroy_instance},
                              {"vkCreateDevice", create_device}};
  if (const Hook* hook = find_hook(name, {kOwn})) return hook->function;
  if (handle == nullptr) return nullptr;
  const Instance& instance = Registry<Instance>::at(handle);
  const PFN_vkVoidFunction next = instance.find(name);
  if (instance.session == nullptr) return next;
  const Hook* hook = next != nullptr ? find_hook(name, {surface_hooks(), offer_hooks()})
                                     : find_hook(name, {vendor_hooks()});
  return hook != nullptr ? hook->function : next;
}

}  // namespace
}  // namespace tactus::runtime

extern "C" TACTUS_API VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
  if (pVersionStruct->loaderLayerInterfaceVersion < 2) return VK_ERROR_INITIALIZATION_FAILED;
  pVersionStruct->loaderLayerInterfaceVersion = 2;
  pVersionStruct->pfnGetInstanceProcAddr = tactus::runtime::get_instance_proc_addr;
  pVersionStruct->pfnGetDeviceProcAddr = tactus::runtime::get_device_proc_addr;
  pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
