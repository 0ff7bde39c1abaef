#pragma once

#include <string_view>
#include <vector>

#include "adapters/vulkan/device.hpp"

namespace tactus::adapters::vulkan {

/// Which extensions and features to add to a program's device, and what they then allow.
class DeviceRequest {
 public:
  /// Asks the physical device what it offers.
  explicit DeviceRequest(const Instance& instance);

  const VkDeviceCreateInfo& extend(const VkDeviceCreateInfo& info);

  /// Of a device that was created from `info`.
  [[nodiscard]] Abilities abilities(const VkDeviceCreateInfo& info) const;

 private:
  /// Every feature structure that we use begins like this, and we want its first feature.
  struct Feature {
    VkStructureType sType;
    void* pNext;
    VkBool32 features[3];
  };
  struct Extension {
    const char* name;
    Feature feature;  ///< Its type is 0 if the extension has none.
    bool offered = false;
    bool added = false;
  };

  static bool enabled(const VkDeviceCreateInfo& info, const Extension& extension);
  [[nodiscard]] bool can_add(const Extension& extension) const;
  void add(Extension& extension);

  Extension calibration_ext_{"VK_EXT_calibrated_timestamps"};
  Extension calibration_khr_{"VK_KHR_calibrated_timestamps"};
  Extension display_timing_{"VK_GOOGLE_display_timing"};
  Extension present_id_{"VK_KHR_present_id",
                        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR}};
  Extension present_wait_{"VK_KHR_present_wait",
                          {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_FEATURES_KHR}};
  Extension present_id2_{"VK_KHR_present_id2"};
  Extension present_timing_{"VK_EXT_present_timing"};
  std::uint32_t disabled_sources_;
  bool is_layer_;
  bool program_has_ids_ = true;
  bool program_waits_ = false;
  std::vector<const char*> names_;
  VkDeviceCreateInfo info_{};
};

}  // namespace tactus::adapters::vulkan
