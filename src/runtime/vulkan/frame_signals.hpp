#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <mutex>
#include <span>
#include <thread>

#include "runtime/translators/translator.hpp"

namespace tactus::runtime {

/// Picks out the one wait after which a translator signals that a frame is over, and numbers it as
/// the Gate needs. With vsync that is a present wait. Otherwise it is a wait for the GPU: in DXVK
/// for the batch that precedes the present, and in vkd3d-proton for a count of presents.
class FrameSignals {
 public:
  struct Signal {
    std::uint64_t number = 0;  ///< 0 for any other wait.
    bool holds_resources = false;
  };

  explicit FrameSignals(Translator translator) : translator_(translator) {}

  [[nodiscard]] std::uint64_t next_present();
  /// To the paced swapchain, before the call. `id` is the program's, or 0.
  void presenting(const VkPresentInfoKHR& info, std::uint64_t id, bool vsync);
  void submitting(std::span<const VkSubmitInfo> batches, VkFence fence);
  void submitting(std::span<const VkSubmitInfo2> batches, VkFence fence);

  // On the thread whose wait has just succeeded.
  Signal after_present_wait(std::uint64_t id);
  Signal after_wait(const VkSemaphoreWaitInfo& wait);
  Signal after_wait(std::span<const VkFence> fences);

 private:
  struct Frame {
    std::uint64_t number = 0;
    std::uint64_t present_id = 0;
    // What its last batch signals. These are cleared once they have been waited for.
    VkFence fence = VK_NULL_HANDLE;
    VkSemaphore timeline = VK_NULL_HANDLE;
    std::uint64_t value = 0;
  };

  Frame& frame_numbered(std::uint64_t number);
  [[nodiscard]] bool is_for_present(VkSemaphore semaphore) const;
  [[nodiscard]] bool may_hold_gpu_wait() const;
  Signal after_vkd3d_wait(const VkSemaphoreWaitInfo& wait);

  const Translator translator_;
  std::mutex mutex_;  ///< Guards the members below.
  std::uint64_t presents_ = 0;
  std::thread::id presenter_;
  std::array<Frame, 32> frames_{};
  std::array<VkSemaphore, 16> present_semaphores_{};
  bool waits_for_presents_ = false;  ///< It has been seen to.
  bool present_wait_follows_ = false;
  VkSemaphore counter_ = VK_NULL_HANDLE;
  std::int64_t counter_offset_ = 0;
};

}  // namespace tactus::runtime
