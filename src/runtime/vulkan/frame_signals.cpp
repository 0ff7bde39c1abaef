#include "runtime/vulkan/frame_signals.hpp"

#include <sys/prctl.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace tactus::runtime {
namespace {

/// vkd3d-proton's other threads wait for the game's own fences, which must never be held up.
bool is_vkd3d_signal_thread() {
  std::array<char, 16> name{};  // Linux keeps 15 characters of "vkd3d-swapchain-sync".
  prctl(PR_GET_NAME, name.data());
  return std::string_view(name.data()) == "vkd3d-swapchain";
}

}  // namespace

std::uint64_t FrameSignals::next_present() {
  const std::lock_guard lock(mutex_);
  return presents_ + 1;
}

void FrameSignals::presenting(const VkPresentInfoKHR& info, std::uint64_t id, bool vsync) {
  const std::lock_guard lock(mutex_);
  frame_numbered(++presents_).present_id = id;
  presenter_ = std::this_thread::get_id();
  present_wait_follows_ = waits_for_presents_ && id != 0 && vsync;
  if (info.waitSemaphoreCount > 0) {
    present_semaphores_[presents_ % present_semaphores_.size()] = info.pWaitSemaphores[0];
  }
}

void FrameSignals::submitting(std::span<const VkSubmitInfo> batches, VkFence fence) {
  const std::lock_guard lock(mutex_);
  for (const VkSubmitInfo& batch : batches) {
    for (VkSemaphore semaphore : std::span(batch.pSignalSemaphores, batch.signalSemaphoreCount)) {
      if (is_for_present(semaphore)) frame_numbered(presents_ + 1).fence = fence;
    }
  }
}

void FrameSignals::submitting(std::span<const VkSubmitInfo2> batches, VkFence fence) {
  const std::lock_guard lock(mutex_);
  for (const VkSubmitInfo2& batch : batches) {
    const std::span signals(batch.pSignalSemaphoreInfos, batch.signalSemaphoreInfoCount);
    const auto ends_frame = [this](const auto& signal) { return is_for_present(signal.semaphore); };
    if (std::ranges::none_of(signals, ends_frame)) continue;
    Frame& frame = frame_numbered(presents_ + 1);
    frame.fence = fence;
    // DXVK's own timeline comes last, after any of the game's.
    if (ends_frame(signals.back())) continue;
    frame.timeline = signals.back().semaphore;
    frame.value = signals.back().value;
  }
}

FrameSignals::Signal FrameSignals::after_present_wait(std::uint64_t id) {
  const std::lock_guard lock(mutex_);
  if (std::this_thread::get_id() == presenter_ || id == 0) return {};
  waits_for_presents_ = true;
  const auto frame = std::ranges::find(frames_, id, &Frame::present_id);
  if (frame == frames_.end()) return {};
  frame->present_id = 0;
  return {frame->number, false};
}

FrameSignals::Signal FrameSignals::after_wait(const VkSemaphoreWaitInfo& wait) {
  const std::lock_guard lock(mutex_);
  if (translator_ == Translator::kVkd3d) return after_vkd3d_wait(wait);
  std::uint64_t newest = 0;
  for (Frame& frame : frames_) {
    for (std::uint32_t index = 0; index < wait.semaphoreCount; ++index) {
      if (wait.pSemaphores[index] != frame.timeline || wait.pValues[index] < frame.value) continue;
      frame.timeline = VK_NULL_HANDLE;
      newest = std::max(newest, frame.number);
    }
  }
  return {may_hold_gpu_wait() ? newest : 0, true};
}

FrameSignals::Signal FrameSignals::after_wait(std::span<const VkFence> fences) {
  const std::lock_guard lock(mutex_);
  if (translator_ != Translator::kDxvk || fences.size() != 1) return {};
  const auto frame = std::ranges::find(frames_, fences.front(), &Frame::fence);
  if (frame == frames_.end()) return {};
  frame->fence = VK_NULL_HANDLE;
  return {may_hold_gpu_wait() ? frame->number : 0, true};
}

FrameSignals::Frame& FrameSignals::frame_numbered(std::uint64_t number) {
  Frame& frame = frames_[number % frames_.size()];
  if (frame.number != number) frame = {.number = number};
  return frame;
}

bool FrameSignals::is_for_present(VkSemaphore semaphore) const {
  return std::ranges::find(present_semaphores_, semaphore) != present_semaphores_.end();
}

bool FrameSignals::may_hold_gpu_wait() const {
  return !present_wait_follows_ && std::this_thread::get_id() != presenter_;
}

FrameSignals::Signal FrameSignals::after_vkd3d_wait(const VkSemaphoreWaitInfo& wait) {
  if (wait.semaphoreCount != 1 || !is_vkd3d_signal_thread()) return {};
  // Its count began at another time than ours. It never waits for a present that is yet to come.
  const auto count = static_cast<std::int64_t>(wait.pValues[0]);
  const std::int64_t offset = static_cast<std::int64_t>(presents_) - count;
  const bool restarted = std::exchange(counter_, wait.pSemaphores[0]) != wait.pSemaphores[0] ||
                         offset > counter_offset_ + std::ssize(frames_);
  counter_offset_ = restarted ? offset : std::min(counter_offset_, offset);
  return {static_cast<std::uint64_t>(std::max<std::int64_t>(0, count + counter_offset_)), false};
}

}  // namespace tactus::runtime
