#include "adapters/vulkan/device_request.hpp"

#include <algorithm>

#include "adapters/vulkan/queries.hpp"

namespace tactus::adapters::vulkan {
namespace {

bool lists(const char* const* names, std::uint32_t count, std::string_view name) {
  return names != nullptr && std::find(names, names + count, name) != names + count;
}

bool lists(const VkDeviceCreateInfo& info, std::string_view name) {
  return lists(info.ppEnabledExtensionNames, info.enabledExtensionCount, name);
}

bool lists(const tactus_vulkan_config& config, std::string_view name) {
  return lists(config.instance_extensions, config.instance_extension_count, name);
}

/// Null if the instance is too old for any of our device extensions.
PFN_vkGetPhysicalDeviceFeatures2 features_query(const Instance& instance) {
  VkPhysicalDeviceProperties properties{};
  instance.vkGetPhysicalDeviceProperties(instance.config.physical_device, &properties);
  PFN_vkVoidFunction query = nullptr;
  if (lists(instance.config, VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME)) {
    query = instance.find("vkGetPhysicalDeviceFeatures2KHR");
  } else if (std::min(instance.config.api_version, properties.apiVersion) >= VK_API_VERSION_1_1) {
    query = instance.find("vkGetPhysicalDeviceFeatures2");
  }
  return reinterpret_cast<PFN_vkGetPhysicalDeviceFeatures2>(query);
}

/// An extension that a layer lists may have no way to read the GPU's own clock.
bool has_device_clock(const Instance& instance, const char* query_name) {
  const auto query = reinterpret_cast<PFN_vkGetPhysicalDeviceCalibrateableTimeDomainsEXT>(
      instance.find(query_name));
  return query != nullptr &&
         std::ranges::count(enumerate<VkTimeDomainEXT>(query, instance.config.physical_device),
                            VK_TIME_DOMAIN_DEVICE_EXT) != 0;
}

}  // namespace

DeviceRequest::DeviceRequest(const Instance& instance)
    : disabled_sources_(instance.config.disabled_sources),
      is_layer_(instance.config.get_device_proc_addr != nullptr) {
  const auto get_features = features_query(instance);
  if (get_features == nullptr) return;
  std::vector wanted{&calibration_ext_, &calibration_khr_, &display_timing_, &present_id_,
                     &present_wait_};
#ifdef VK_EXT_present_timing
  present_id2_.feature.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_2_FEATURES_KHR;
  present_timing_.feature.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_TIMING_FEATURES_EXT;
  if (lists(instance.config, VK_KHR_GET_SURFACE_CAPABILITIES_2_EXTENSION_NAME)) {
    wanted.insert(wanted.end(), {&present_id2_, &present_timing_});
  }
#endif
  const auto offered = enumerate<VkExtensionProperties>(
      instance.vkEnumerateDeviceExtensionProperties, instance.config.physical_device, nullptr);
  for (Extension* extension : wanted) {
    extension->offered = offers(offered, extension->name);
    if (!extension->offered || extension->feature.sType == 0) continue;
    Feature feature{extension->feature.sType};
    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &feature};
    get_features(instance.config.physical_device, &all);
    extension->offered = feature.features[0] == VK_TRUE;
  }
  calibration_ext_.offered =
      calibration_ext_.offered &&
      has_device_clock(instance, "vkGetPhysicalDeviceCalibrateableTimeDomainsEXT");
  calibration_khr_.offered =
      calibration_khr_.offered &&
      has_device_clock(instance, "vkGetPhysicalDeviceCalibrateableTimeDomainsKHR");
}

const VkDeviceCreateInfo& DeviceRequest::extend(const VkDeviceCreateInfo& info) {
  info_ = info;
  names_.assign(info.ppEnabledExtensionNames,
                info.ppEnabledExtensionNames + info.enabledExtensionCount);
  program_has_ids_ = lists(info, present_id_.name) || lists(info, present_id2_.name);
  display_timing_.added = present_timing_.added = false;
  program_waits_ = lists(info, present_wait_.name) || lists(info, "VK_KHR_present_wait2");
  const auto wanted = [&](tactus_source source) {
    return (disabled_sources_ & (1U << source)) == 0 &&
           lists(info, VK_KHR_SWAPCHAIN_EXTENSION_NAME);
  };
  // A driver may feed both timing extensions from one queue of results.
  const bool program_reads_timings =
      lists(info, present_timing_.name) || lists(info, display_timing_.name);

  if (wanted(TACTUS_SOURCE_PRESENT_TIMING) && !program_reads_timings && can_add(calibration_khr_) &&
      can_add(present_id2_) && can_add(present_timing_)) {
    for (Extension* one : {&calibration_khr_, &present_id2_, &present_timing_}) add(*one);
  }
  if (wanted(TACTUS_SOURCE_DISPLAY_TIMING) && !program_reads_timings && can_add(display_timing_)) {
    add(display_timing_);
  }
  if (wanted(TACTUS_SOURCE_PRESENT_WAIT) && can_add(present_id_) && can_add(present_wait_)) {
    add(present_id_);
    add(present_wait_);
  }
  if (!enabled(info_, calibration_khr_)) {
    Extension& calibration = calibration_ext_.offered ? calibration_ext_ : calibration_khr_;
    if (can_add(calibration)) add(calibration);
  }
  return info_;
}

Abilities DeviceRequest::abilities(const VkDeviceCreateInfo& info) const {
  const auto usable = [&](const Extension& one) { return one.offered && enabled(info, one); };
  tactus_source program_timings = TACTUS_SOURCE_NONE;
  if (!display_timing_.added && lists(info, display_timing_.name)) {
    program_timings = TACTUS_SOURCE_DISPLAY_TIMING;
  }
  if (!present_timing_.added && usable(present_timing_)) {
    program_timings = TACTUS_SOURCE_PRESENT_TIMING;
  }
  return {.calibration = usable(calibration_ext_) || usable(calibration_khr_),
          .present_timing = present_timing_.added && usable(present_timing_),
          .display_timing = display_timing_.added && usable(display_timing_),
          .present_wait = usable(present_id_) && usable(present_wait_),
          .own_present_ids = !program_has_ids_,
          .program_timings = is_layer_ ? program_timings : TACTUS_SOURCE_NONE,
          .program_waits = is_layer_ && program_waits_};
}

bool DeviceRequest::enabled(const VkDeviceCreateInfo& info, const Extension& extension) {
  if (!lists(info, extension.name)) return false;
  if (extension.feature.sType == 0) return true;
  const auto* feature = find_in_chain<Feature>(info.pNext, extension.feature.sType);
  return feature != nullptr && feature->features[0] == VK_TRUE;
}

bool DeviceRequest::can_add(const Extension& extension) const {
  if (!extension.offered || extension.feature.sType == 0) return extension.offered;
  // The program's own structure cannot be changed, or repeated.
  const auto* feature = find_in_chain<Feature>(info_.pNext, extension.feature.sType);
  return feature == nullptr || feature->features[0] == VK_TRUE;
}

void DeviceRequest::add(Extension& extension) {
  extension.added = true;
  if (!lists(info_, extension.name)) {
    names_.push_back(extension.name);
    info_.enabledExtensionCount = static_cast<std::uint32_t>(names_.size());
    info_.ppEnabledExtensionNames = names_.data();
  }
  if (enabled(info_, extension)) return;
  extension.feature.features[0] = VK_TRUE;
  prepend(info_, extension.feature);
}

}  // namespace tactus::adapters::vulkan
