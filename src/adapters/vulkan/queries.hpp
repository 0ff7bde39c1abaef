#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace tactus::adapters::vulkan {

/// The list from a call whose last arguments are a count and an array.
template <typename Item, typename Function, typename... Arguments>
std::vector<Item> enumerate(Function function, Arguments... arguments) {
  std::uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

inline bool offers(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
  return std::ranges::any_of(extensions,
                             [&](const auto& one) { return one.extensionName == name; });
}

/// Host-visible, coherent memory, which every buffer can have.
inline VkMemoryAllocateInfo mappable_memory(const VkPhysicalDeviceMemoryProperties& memory,
                                            const VkMemoryRequirements& needs) {
  constexpr VkMemoryPropertyFlags kWanted =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  std::uint32_t type = 0;
  while (type + 1 < memory.memoryTypeCount &&
         ((memory.memoryTypes[type].propertyFlags & kWanted) != kWanted ||
          (needs.memoryTypeBits & (1U << type)) == 0)) {
    ++type;
  }
  return {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
}

}  // namespace tactus::adapters::vulkan
