#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "runtime/session.hpp"
#include "runtime/vulkan/vendor.hpp"

namespace tactus::runtime {

/// Sleeps that end by signalling a semaphore.
class ReflexSleeps {
 public:
  ReflexSleeps(Session& session, VkDevice device, PFN_vkSignalSemaphore signal_semaphore);
  ~ReflexSleeps();

  /// Returns at once. If the frame is not due yet, a thread of ours waits for it.
  void sleep(const InputRequest& request, const nv::Sleep& sleep);
  /// Returns when no sleep is left to signal the semaphore.
  void release(VkSemaphore semaphore);

 private:
  struct PendingSleep {
    InputRequest request;
    VkSemaphore semaphore;
    std::uint64_t value;
  };

  void serve_sleeps();
  void signal(VkSemaphore semaphore, std::uint64_t value);

  Session& session_;
  VkDevice device_;
  PFN_vkSignalSemaphore signal_semaphore_;

  std::mutex mutex_;  ///< Guards the members below.
  std::condition_variable sleeps_changed_;
  std::deque<PendingSleep> sleeps_;  ///< The first is in progress.
  bool stopping_ = false;
  std::thread sleeper_;
};

/// The timing reports: the game's own marks, joined to what we measure.
class ReflexTimings {
 public:
  explicit ReflexTimings(tactus_pacer* pacer) : pacer_(pacer) {}

  void mark(std::uint64_t present_id, nv::Marker marker);
  void submitted(std::uint64_t frame_id, Ns begin, Ns end);
  void presenting(std::uint64_t frame_id, Tag present_id);
  /// Of frames whose GPU work is over, oldest first.
  void get(nv::GetTimings& timings);

  /// Work on such a queue belongs to no frame.
  void set_out_of_band(VkQueue queue);
  bool is_out_of_band(VkQueue queue);

 private:
  static constexpr std::size_t kReports = 64;  // NVAPI wants this many at once.
  static constexpr std::size_t kKept = 96;     // Some are not over yet.

  struct Marked {
    nv::FrameTimes times{};
    std::uint64_t frame_id = 0;  ///< 0 until it is presented.
  };
  struct Submitted {
    std::uint64_t frame_id = 0;
    nv::FrameTimes::Span span{};
  };

  Marked& marked(std::uint64_t present_id);
  bool complete(Marked& frame);

  tactus_pacer* pacer_;

  std::mutex mutex_;  ///< Guards the members below.
  std::array<Marked, kKept> marked_{};
  std::size_t marked_count_ = 0;
  std::array<Submitted, kKept> submitted_{};
  Tag about_to_present_;
  std::array<VkQueue, 8> out_of_band_{};
};

/// One device's VK_NV_low_latency2.
struct Reflex {
  Reflex(Session& session, VkDevice device, PFN_vkSignalSemaphore signal_semaphore)
      : sleeps(session, device, signal_semaphore), timings(session.pacer()) {}

  ReflexSleeps sleeps;
  ReflexTimings timings;
};

}  // namespace tactus::runtime
