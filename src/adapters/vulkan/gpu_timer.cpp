#include "adapters/vulkan/gpu_timer.hpp"

#include <tactus/clock.h>

#include <algorithm>
#include <utility>

#include "adapters/vulkan/batches.hpp"
#include "adapters/vulkan/queries.hpp"
#include "library/platform/thread.hpp"

namespace tactus::adapters::vulkan {

GpuTimer::GpuTimer(tactus_pacer* pacer, const Device& device, const VkDeviceCreateInfo& info)
    : pacer_(pacer),
      vk_(device),
      families_(enumerate<VkQueueFamilyProperties>(
          device.instance.vkGetPhysicalDeviceQueueFamilyProperties,
          device.instance.config.physical_device)),
      watches_(device, families_.size()) {
  std::uint32_t bits = 64;
  for (const auto& request : std::span(info.pQueueCreateInfos, info.queueCreateInfoCount)) {
    const VkQueueFamilyProperties& family = families_.at(request.queueFamilyIndex);
    const bool has_queries =
        (family.queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT)) != 0;
    if (!has_queries || family.timestampValidBits == 0 || request.flags != 0) continue;
    bits = std::min(bits, family.timestampValidBits);
    for (std::uint32_t index = 0; index < request.queueCount; ++index) {
      Queue& queue = queues_.emplace_back(Queue{VK_NULL_HANDLE, request.queueFamilyIndex});
      vk_.vkGetDeviceQueue(vk_.handle, queue.family, index, &queue.handle);
    }
  }
  if (queues_.empty() || !watches_.usable()) return;
  VkPhysicalDeviceProperties properties{};
  vk_.instance.vkGetPhysicalDeviceProperties(vk_.instance.config.physical_device, &properties);
  clock_ = GpuClock(properties.limits.timestampPeriod, bits);
  working_ = true;
  thread_ = platform::start_thread([this] { run(); });
}

GpuTimer::~GpuTimer() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  has_jobs_.notify_one();
  if (thread_.joinable()) thread_.join();
}

template <typename Batch>
VkResult GpuTimer::submit(std::uint64_t frame, VkQueue queue, std::span<const Batch> batches,
                          VkFence fence) {
  std::array<Stopwatch*, TimedBatches<Batch>::kMaxBatches> storage{};
  const auto watches = std::span(storage).first(TimedBatches<Batch>::watches_needed(batches));
  Queue* timed = find_queue(queue);
  if (!working_ || timed == nullptr || watches.empty() || !take(frame, *timed, watches)) {
    return queue_submit(vk_, queue, batches, fence);
  }
  const Ns submitted = tactus_now();
  TimedBatches<Batch> copies;
  const VkResult result = queue_submit(vk_, queue, copies.wrap(batches, watches), fence);

  std::unique_lock lock(mutex_);
  for (Stopwatch* watch : watches) {
    watch->taken = result == VK_SUCCESS;
    if (watch->taken) timed->unread.push({frame, watch, timed, submitted});
  }
  last_timed_ = std::max(last_timed_, frame);
  // With no calibration the clock is set by when we see a batch end, which must then be prompt.
  const bool can_wait = timed == presenting_ && vk_.abilities.calibration;
  if (!can_wait || timed->unread.size() >= kMostUnread) read(*timed, lock);
  // The thread wakes once a frame, at its end, unless the stopwatches would run out first.
  if (jobs_.size() >= Stopwatches::kCount / 4) has_jobs_.notify_one();
  return result;
}

template VkResult GpuTimer::submit(std::uint64_t, VkQueue, std::span<const VkSubmitInfo>, VkFence);
template VkResult GpuTimer::submit(std::uint64_t, VkQueue, std::span<const VkSubmitInfo2>, VkFence);

void GpuTimer::end_frame(std::uint64_t frame, VkQueue queue) {
  {
    std::unique_lock lock(mutex_);
    if (frame <= last_ended_) return;
    last_ended_ = frame;
    Queue* own = find_queue(queue);
    presenting_ = own;
    if (own != nullptr) read(*own, lock);
    // Half of each list is kept for batches, each of which holds a stopwatch.
    if (frame > last_timed_ || jobs_.size() >= Stopwatches::kCount) return;
    const auto behind =
        std::ranges::find_if(queues_, [](const Queue& each) { return !each.unread.empty(); });
    if (behind == queues_.end()) {
      jobs_.push({.frame = frame});
    } else if (behind->unread.size() < kMostUnread) {
      behind->unread.push({.frame = frame});  // The end must follow the frame's batches.
    }
  }
  has_jobs_.notify_one();
}

GpuTimer::Queue* GpuTimer::find_queue(VkQueue handle) {
  const auto found = std::ranges::find(queues_, handle, &Queue::handle);
  return found != queues_.end() ? &*found : nullptr;
}

bool GpuTimer::take(std::uint64_t frame, const Queue& queue, std::span<Stopwatch*> watches) {
  const std::scoped_lock lock(mutex_);
  if (frame <= last_ended_) return false;
  for (Stopwatch*& watch : watches) watch = watches_.take(queue.family);
  if (watches.back() != nullptr) return true;
  for (Stopwatch* watch : watches) {
    if (watch != nullptr) watch->taken = false;
  }
  return false;
}

/// Has the GPU copy out the queue's unread timestamps, and hands their batches to the thread.
void GpuTimer::read(Queue& queue, std::unique_lock<std::mutex>& lock) {
  std::array<Stopwatch*, 2 * kMostUnread> storage;
  std::size_t count = 0;
  for (std::size_t index = 0; index < queue.unread.size(); ++index) {
    if (queue.unread[index].watch != nullptr) storage[count++] = queue.unread[index].watch;
  }
  if (count == 0 || !working_) return;
  const Stopwatch& last = *storage[count - 1];
  const VkSubmitInfo batch{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &last.read};
  bool submitted = watches_.record_reading(std::span(storage).first(count));
  lock.unlock();  // Only this thread adds batches to the queue, since it may submit there.
  submitted = submitted && vk_.vkQueueSubmit(queue.handle, 1, &batch, last.fence) == VK_SUCCESS;
  lock.lock();
  if (!submitted) working_ = false;
  while (submitted && !queue.unread.empty()) {
    Job job = queue.unread.pop();
    job.fence = last.fence;
    jobs_.push(job);
    const bool ends_a_frame = job.watch == nullptr;
    if (ends_a_frame) has_jobs_.notify_one();
  }
}

void GpuTimer::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    has_jobs_.wait(lock, [this] { return closing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    const Job job = jobs_.pop();
    lock.unlock();
    if (job.watch == nullptr) {
      finish(job.frame);
    } else if (wait_for(job.fence)) {
      measure(job);
      if (job.fence == job.watch->fence) vk_.vkResetFences(vk_.handle, 1, &job.fence);
    } else {
      working_ = false;
      return;
    }
    lock.lock();
    if (job.watch != nullptr) job.watch->taken = false;
  }
}

bool GpuTimer::wait_for(VkFence fence) {
  while (true) {
    const bool last_try = closing_;
    const VkResult result = vk_.vkWaitForFences(vk_.handle, 1, &fence, VK_TRUE, kSecond);
    if (result != VK_TIMEOUT || last_try) return result == VK_SUCCESS;
  }
}

void GpuTimer::measure(const Job& job) {
  const Ns now = tactus_now();
  const std::uint64_t* ticks = job.watch->ticks;
  if (vk_.abilities.calibration) {
    clock_.calibrate(now, [this] { return vk_.read_clock(VK_TIME_DOMAIN_DEVICE_EXT).value_or(0); });
  } else {
    clock_.seen(ticks[1], now);
  }
  // Whatever the clocks say, the batch ran after its submit and before its fence.
  Span span{.frame = job.frame, .end = std::clamp(clock_.to_time(ticks[1]), job.submitted, now)};
  const Ns earliest = std::max(job.submitted, job.queue->busy_until);
  span.begin = std::min(std::max(clock_.to_time(ticks[0]), earliest), span.end);
  job.queue->busy_until = span.end;

  Span& last = last_spans_[job.frame % last_spans_.size()];
  if (last.frame != span.frame || last.end < span.end) std::swap(last, span);
  if (span.frame == job.frame) {
    tactus_report_span(pacer_, span.frame, TACTUS_STAGE_GPU, span.begin, span.end);
  }
}

void GpuTimer::finish(std::uint64_t frame) {
  const Span& last = last_spans_[frame % last_spans_.size()];
  if (last.frame == frame) {
    tactus_report_stage(pacer_, frame, TACTUS_STAGE_GPU, last.begin, last.end);
  }
}

}  // namespace tactus::adapters::vulkan
