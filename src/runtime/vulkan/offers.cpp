// Tells the game of the extensions that the layer provides.

#include <algorithm>
#include <string_view>

#include "adapters/vulkan/queries.hpp"
#include "runtime/settings.hpp"
#include "runtime/variables.hpp"
#include "runtime/vulkan/chain.hpp"
#include "runtime/vulkan/objects.hpp"

namespace tactus::runtime {
namespace {

using Extensions = std::vector<VkExtensionProperties>;

constexpr VkExtensionProperties kPresentIdExtension{VK_KHR_PRESENT_ID_EXTENSION_NAME,
                                                    VK_KHR_PRESENT_ID_SPEC_VERSION};

Extensions list_extensions(const Instance& instance, VkPhysicalDevice gpu) {
  return adapters::vulkan::enumerate<VkExtensionProperties>(
      instance.vkEnumerateDeviceExtensionProperties, gpu, nullptr);
}

/// DXVK has no use for Anti-Lag. Under vkd3d-proton, Reflex can reach a game only where the player
/// has let NVAPI run on any driver.
bool prefers_reflex(Translator translator) {
  const bool has_nvapi =
      variable("PROTON_FORCE_NVAPI") == "1" || variable("DXVK_NVAPI_ALLOW_OTHER_DRIVERS") == "1";
  return settings().reflex || translator == Translator::kDxvk ||
         (translator == Translator::kVkd3d && has_nvapi);
}

Provided choose_provided(Translator translator, const Extensions& driver) {
  const auto has = [&](const char* name) { return adapters::vulkan::offers(driver, name); };
  if (has(nv::kExtension.extensionName)) return {};
  if (prefers_reflex(translator) && has(VK_KHR_TIMELINE_SEMAPHORE_EXTENSION_NAME)) {
    return {.reflex = true, .present_id = !has(kPresentIdExtension.extensionName)};
  }
  return {.anti_lag = !has(amd::kExtension.extensionName)};
}

VkResult enumerate_extensions(VkPhysicalDevice gpu, const char* layer, std::uint32_t* count,
                              VkExtensionProperties* properties) try {
  const Instance& instance = Registry<Instance>::at(gpu);
  if (layer != nullptr && *layer != '\0') {
    return instance.vkEnumerateDeviceExtensionProperties(gpu, layer, count, properties);
  }
  Extensions extensions = list_extensions(instance, gpu);
  const Provided provided = choose_provided(instance.translator, extensions);
  if (provided.anti_lag) extensions.push_back(amd::kExtension);
  if (provided.present_id) extensions.push_back(kPresentIdExtension);
  if (provided.reflex) {  // Proton does not expect both.
    std::erase_if(extensions, [](const VkExtensionProperties& extension) {
      return std::string_view(extension.extensionName) == amd::kExtension.extensionName;
    });
    extensions.push_back(nv::kExtension);
  }

  const auto available = static_cast<std::uint32_t>(extensions.size());
  *count = properties != nullptr ? std::min(*count, available) : available;
  if (properties != nullptr) std::copy_n(extensions.begin(), *count, properties);
  return *count < available ? VK_INCOMPLETE : VK_SUCCESS;
} catch (const std::bad_alloc&) {
  return VK_ERROR_OUT_OF_HOST_MEMORY;
}

template <PFN_vkGetPhysicalDeviceFeatures2 Instance::* kNext>
void get_features(VkPhysicalDevice gpu, VkPhysicalDeviceFeatures2* features) {
  const Instance& instance = Registry<Instance>::at(gpu);
  const Provided provided = provided_on(instance, gpu);
  Unlinked unlinked;
  if (provided.anti_lag || provided.reflex) {
    if (auto* ours = unlinked.remove<amd::Features>(features)) ours->anti_lag = provided.anti_lag;
  }
  if (provided.present_id) {
    auto* ours = unlinked.remove<VkPhysicalDevicePresentIdFeaturesKHR>(
        features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR);
    if (ours != nullptr) ours->presentId = VK_TRUE;
  }
  (instance.*kNext)(gpu, features);
}

/// The pacer works with every present mode.
VkResult get_surface_capabilities(VkPhysicalDevice gpu, const VkPhysicalDeviceSurfaceInfo2KHR* info,
                                  VkSurfaceCapabilities2KHR* capabilities) {
  const Instance& instance = Registry<Instance>::at(gpu);
  Unlinked unlinked;
  if (find_in_chain<void>(capabilities->pNext, kTypeOf<nv::SurfaceModes>) != nullptr &&
      provided_on(instance, gpu).reflex) {
    auto* ours = unlinked.remove<nv::SurfaceModes>(capabilities);
    const VkResult result = instance.vkGetPhysicalDeviceSurfacePresentModesKHR(
        gpu, info->surface, &ours->count, ours->modes);
    if (result < 0) return result;
  }
  return instance.vkGetPhysicalDeviceSurfaceCapabilities2KHR(gpu, info, capabilities);
}

}  // namespace

Provided provided_on(const Instance& instance, VkPhysicalDevice gpu) try {
  // A program that calls Tactus itself needs no second hook.
  return instance.session != nullptr && starter() == Starter::kPlayer
             ? choose_provided(instance.translator, list_extensions(instance, gpu))
             : Provided{};
} catch (const std::bad_alloc&) {
  return {};
}

std::span<const Hook> offer_hooks() {
  static const Hook kHooks[] = {
      {"vkEnumerateDeviceExtensionProperties", enumerate_extensions},
      {"vkGetPhysicalDeviceFeatures2", get_features<&Instance::vkGetPhysicalDeviceFeatures2>},
      {"vkGetPhysicalDeviceFeatures2KHR", get_features<&Instance::vkGetPhysicalDeviceFeatures2KHR>},
      {"vkGetPhysicalDeviceSurfaceCapabilities2KHR", get_surface_capabilities}};
  return kHooks;
}

}  // namespace tactus::runtime
