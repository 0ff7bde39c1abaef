#pragma once

#include <tactus/presentation.h>
#include <tactus/virtual_display.h>

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

#include "adapters/model/swap_chain.hpp"
#include "library/api/held_pacer.hpp"

namespace tactus::adapters {

/// Plays model::SwapChain in real time. A present works out the frame's whole future, and a thread
/// reports each part of it once it has happened.
class VirtualDisplay {
 public:
  VirtualDisplay(const tactus_virtual_display_config& config, tactus_pacer* pacer);
  ~VirtualDisplay();

  void acquire();
  void present(std::uint64_t frame_id, Ns gpu_work);
  void finish();

 private:
  struct Event {
    enum Kind : std::uint8_t { kGpuDone, kDisplayed, kDiscarded, kFlip };

    Ns time;
    Kind kind;
    std::uint64_t frame_id;
    Ns gpu_begin = 0;
    std::uint32_t image = 0;
    bool generated = false;
  };

  void acquire_locked(std::unique_lock<std::mutex>& lock);
  void schedule(const Event& event);
  void discard_previous(Ns time);
  void deliver(const Event& event);
  template <typename Condition>
  void deliver_until(std::unique_lock<std::mutex>& lock, Condition done);

  api::HeldPacer pacer_;
  std::uint32_t max_in_flight_;

  std::mutex mutex_;
  std::condition_variable changed_;
  tactus_presentation facts_;
  model::SwapChain swap_chain_;
  std::vector<Event> events_;  ///< Earliest first.
  Ns gpu_free_ = kUnknown;
  std::uint32_t in_flight_ = 0;
  std::uint32_t unpresented_ = 0;  ///< Of those in flight.
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace tactus::adapters
