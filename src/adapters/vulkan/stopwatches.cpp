#include "adapters/vulkan/stopwatches.hpp"

#include "adapters/vulkan/queries.hpp"

namespace tactus::adapters::vulkan {
namespace {

constexpr VkDeviceSize kTickSize = sizeof(std::uint64_t);
constexpr VkCommandBufferBeginInfo kBegin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};

/// A call that fails may leave anything in its output, which must not then be destroyed.
template <typename Handle, typename Create, typename Info>
bool create_into(Handle& handle, Create create, VkDevice device, const Info& info) {
  if (create(device, &info, nullptr, &handle) != VK_SUCCESS) handle = VK_NULL_HANDLE;
  return handle != VK_NULL_HANDLE;
}

}  // namespace

Stopwatches::Stopwatches(const Device& device, std::size_t family_count)
    : vk_(device), pools_(family_count) {
  if (!create_results()) ticks_ = nullptr;
}

Stopwatches::~Stopwatches() {
  for (const Stopwatch& watch : watches_) vk_.vkDestroyFence(vk_.handle, watch.fence, nullptr);
  for (VkCommandPool pool : pools_) vk_.vkDestroyCommandPool(vk_.handle, pool, nullptr);
  vk_.vkDestroyBuffer(vk_.handle, buffer_, nullptr);
  vk_.vkFreeMemory(vk_.handle, memory_, nullptr);
  vk_.vkDestroyQueryPool(vk_.handle, queries_, nullptr);
}

// The GPU copies the results to mapped memory, because vkGetQueryPoolResults waits for the whole
// device on some drivers.
bool Stopwatches::create_results() {
  const VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                      .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                      .queryCount = 2 * kCount};
  const VkBufferCreateInfo buffer{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = queries.queryCount * kTickSize,
                                  .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  if (!create_into(queries_, vk_.vkCreateQueryPool, vk_.handle, queries) ||
      !create_into(buffer_, vk_.vkCreateBuffer, vk_.handle, buffer)) {
    return false;
  }
  VkMemoryRequirements needs{};
  vk_.vkGetBufferMemoryRequirements(vk_.handle, buffer_, &needs);
  VkPhysicalDeviceMemoryProperties types{};
  vk_.instance.vkGetPhysicalDeviceMemoryProperties(vk_.instance.config.physical_device, &types);
  return create_into(memory_, vk_.vkAllocateMemory, vk_.handle, mappable_memory(types, needs)) &&
         vk_.vkBindBufferMemory(vk_.handle, buffer_, memory_, 0) == VK_SUCCESS &&
         vk_.vkMapMemory(vk_.handle, memory_, 0, VK_WHOLE_SIZE, 0, &ticks_) == VK_SUCCESS;
}

Stopwatch* Stopwatches::take(std::uint32_t family) {
  std::uint32_t index = 0;
  while (index < recorded_ && (watches_[index].taken || watches_[index].family != family)) ++index;
  if (index == recorded_) {
    if (index == kCount || failed_) return nullptr;
    failed_ = !record(index, family);
    if (failed_) return nullptr;
    ++recorded_;
  }
  watches_[index].taken = true;
  return &watches_[index];
}

bool Stopwatches::record(std::uint32_t index, std::uint32_t family) {
  Stopwatch& watch = watches_[index];
  const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                     VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family};
  if (pools_[family] == VK_NULL_HANDLE &&
      !create_into(pools_[family], vk_.vkCreateCommandPool, vk_.handle, pool)) {
    return false;
  }
  const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  if (!create_into(watch.fence, vk_.vkCreateFence, vk_.handle, fence)) return false;

  const VkCommandBufferAllocateInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                        pools_[family], VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  const auto adopt = vk_.instance.config.set_device_loader_data;
  for (VkCommandBuffer* commands : {&watch.first_start, &watch.restart, &watch.stop, &watch.read}) {
    if (vk_.vkAllocateCommandBuffers(vk_.handle, &one, commands) != VK_SUCCESS ||
        (adopt != nullptr && adopt(vk_.handle, *commands) != VK_SUCCESS)) {
      return false;
    }
  }

  // At the bottom of the pipe the start too is written after earlier work, and after the batch's
  // semaphores, so waiting is not counted.
  const std::uint32_t first = 2 * index;
  const auto record_timestamp = [&](VkCommandBuffer commands, std::uint32_t query) {
    if (vk_.vkBeginCommandBuffer(commands, &kBegin) != VK_SUCCESS) return false;
    if (commands == watch.first_start) vk_.vkCmdResetQueryPool(commands, queries_, first, 2);
    vk_.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries_, query);
    return vk_.vkEndCommandBuffer(commands) == VK_SUCCESS;
  };
  watch.ticks = static_cast<const std::uint64_t*>(ticks_) + first;
  watch.index = index;
  watch.family = family;
  return record_timestamp(watch.first_start, first) && record_timestamp(watch.restart, first) &&
         record_timestamp(watch.stop, first + 1);
}

bool Stopwatches::record_reading(std::span<Stopwatch* const> watches) {
  VkCommandBuffer commands = watches.back()->read;
  if (vk_.vkBeginCommandBuffer(commands, &kBegin) != VK_SUCCESS) return false;
  while (!watches.empty()) {
    // Neighbours, which most are, share one copy.
    const std::uint32_t index = watches.front()->index;
    std::uint32_t count = 0;
    for (; count < watches.size() && watches[count]->index == index + count; ++count) {
      watches[count]->was_read = true;
    }
    const std::uint32_t first = 2 * index;
    vk_.vkCmdCopyQueryPoolResults(commands, queries_, first, 2 * count, buffer_, first * kTickSize,
                                  kTickSize, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    vk_.vkCmdResetQueryPool(commands, queries_, first, 2 * count);
    watches = watches.subspan(count);
  }
  const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
  vk_.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                           1, &to_host, 0, nullptr, 0, nullptr);
  return vk_.vkEndCommandBuffer(commands) == VK_SUCCESS;
}

}  // namespace tactus::adapters::vulkan
