#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "adapters/common/fifo.hpp"
#include "adapters/common/gpu_clock.hpp"
#include "adapters/vulkan/stopwatches.hpp"

namespace tactus::adapters::vulkan {

/// Times each batch that a frame submits, and reports them as the frame's GPU stage. A thread of
/// its own waits for the GPU, so the pacer hears at once and the program never waits.
///
/// Reading timestamps makes a queue drain, so the queue that presents is read once, at the present.
/// We may submit to another queue only while the program does, so each submit there is read at
/// once.
class GpuTimer {
 public:
  GpuTimer(tactus_pacer* pacer, const Device& device, const VkDeviceCreateInfo& info);
  ~GpuTimer();

  [[nodiscard]] bool working() const { return working_; }

  /// For VkSubmitInfo and VkSubmitInfo2.
  template <typename Batch>
  VkResult submit(std::uint64_t frame, VkQueue queue, std::span<const Batch> batches,
                  VkFence fence);
  /// `queue` is null unless the caller may submit to it.
  void end_frame(std::uint64_t frame, VkQueue queue);

 private:
  /// A queue is read when this many batches wait, though the frame goes on.
  static constexpr std::size_t kMostUnread = 96;

  struct Queue;
  /// A timed batch or, with no stopwatch, the end of a frame.
  struct Job {
    std::uint64_t frame;
    Stopwatch* watch;
    Queue* queue;
    Ns submitted;
    VkFence fence;  ///< Shared by the batches that were read together; it belongs to the last.
  };
  using Jobs = Fifo<Job, 2 * kMostUnread>;
  struct Queue {
    VkQueue handle;
    std::uint32_t family;
    Ns busy_until = 0;
    Jobs unread;
  };
  struct Span {
    std::uint64_t frame = 0;
    Ns begin = 0;
    Ns end = 0;
  };

  Queue* find_queue(VkQueue handle);
  bool take(std::uint64_t frame, const Queue& queue, std::span<Stopwatch*> watches);
  void read(Queue& queue, std::unique_lock<std::mutex>& lock);
  void run();
  bool wait_for(VkFence fence);
  void measure(const Job& job);
  void finish(std::uint64_t frame);

  tactus_pacer* pacer_;
  const Device& vk_;
  std::vector<VkQueueFamilyProperties> families_;
  std::vector<Queue> queues_;  ///< Those that can be timed.
  std::atomic<bool> working_ = false;
  std::atomic<bool> closing_ = false;

  std::mutex mutex_;
  std::condition_variable has_jobs_;
  Stopwatches watches_;
  Fifo<Job, 2 * Stopwatches::kCount> jobs_;
  const Queue* presenting_ = nullptr;
  std::uint64_t last_timed_ = 0;
  std::uint64_t last_ended_ = 0;

  // The thread's own.
  GpuClock clock_;
  std::array<Span, 16> last_spans_;  ///< By frame id: the span that ends latest, so far.
  std::thread thread_;
};

}  // namespace tactus::adapters::vulkan
