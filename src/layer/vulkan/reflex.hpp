#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "layer/session.hpp"
#include "layer/vulkan/vendor.hpp"

namespace tactus::layer {

/// One device's VK_NV_low_latency2: sleeps that end by signalling a semaphore, and timing reports.
class Reflex {
 public:
  Reflex(Session& session, VkDevice device, PFN_vkSignalSemaphore signal_semaphore);
  ~Reflex();

  /// Returns at once; a thread of ours waits for the frame.
  void sleep(const InputRequest& request, const nv::Sleep& sleep);
  /// Returns when no sleep is left to signal the semaphore.
  void release(VkSemaphore semaphore);

  void mark(std::uint64_t present_id, nv::Marker marker);
  void submitted(std::uint64_t frame_id, Ns begin, Ns end);
  void presenting(std::uint64_t frame_id, Tag present_id);
  /// Of frames whose GPU work is over, oldest first.
  void get_timings(nv::GetTimings& timings);

  void set_out_of_band(VkQueue queue);
  bool is_out_of_band(VkQueue queue);

 private:
  static constexpr std::size_t kReports = 64;  // NVAPI wants this many at once.
  static constexpr std::size_t kKept = 96;     // Some are not over yet.

  struct PendingSleep {
    InputRequest request;
    VkSemaphore semaphore;
    std::uint64_t value;
  };
  struct Marked {
    nv::FrameTimes times{};
    std::uint64_t frame_id = 0;  ///< 0 until it is presented.
  };
  struct Submitted {
    std::uint64_t frame_id = 0;
    nv::FrameTimes::Span span{};
  };

  void serve_sleeps();
  void signal(VkSemaphore semaphore, std::uint64_t value);
  Marked& marked(std::uint64_t present_id);
  bool complete(Marked& frame);

  Session& session_;
  VkDevice device_;
  PFN_vkSignalSemaphore signal_semaphore_;

  std::mutex mutex_;  ///< Guards the members below.
  std::condition_variable sleeps_changed_;
  std::deque<PendingSleep> sleeps_;  ///< The first is in progress.
  bool stopping_ = false;
  std::thread sleeper_;
  std::array<Marked, kKept> marked_{};
  std::size_t marked_count_ = 0;
  std::array<Submitted, kKept> submitted_{};
  Tag about_to_present_;
  std::array<VkQueue, 8> out_of_band_{};
};

}  // namespace tactus::layer
