#pragma once

#include <mutex>
#include <vector>

#include "library/base/time.hpp"

namespace tactus::test {

/// VkPresentWait2InfoKHR, which older headers lack.
struct PresentWait2 {
  std::int32_t type = 1000480002;
  const void* next = nullptr;
  std::uint64_t id = 0;
  std::uint64_t timeout = 0;
};

/// How a test sets up the timing layer, and what the layer saw. The test program defines the one
/// object, and the layer finds it by name.
struct TimingLayerControl {
  static constexpr double kPeriodNs = 4 * kMillisecond;
  static constexpr Ns kAdvertisedNs = 8'333'333;  ///< One driver says this at every rate.

  // What the device offers.
  bool present_timing = false;
  bool display_timing = false;
  bool present_wait = false;
  bool present_wait2 = false;
  bool calibration = true;
  bool timestamps = true;

  bool first_stage_only = false;   ///< VK_EXT_present_timing has no stage that means displayed.
  bool withhold_results = false;   ///< Neither timing extension returns anything.
  bool timing_queue_full = false;  ///< Every present that asks for a timing is refused.
  bool covered = false;            ///< No present ever completes a wait.

  std::mutex mutex;
  std::vector<Ns> flips;  ///< Of every present that was accepted, in order.
  int presents_with_target = 0;
  int submits = 0;
  int refused_presents = 0;
  int misuses = 0;  ///< Calls that the specification forbids.
};

}  // namespace tactus::test

extern "C" TACTUS_API tactus::test::TimingLayerControl* timing_layer_control;
