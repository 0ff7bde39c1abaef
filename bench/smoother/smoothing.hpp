#pragma once

#include <array>
#include <span>

#include "reference.hpp"

namespace tactus::bench {

/// Mean absolute animation error, in milliseconds, of the same frames with each source of delta.
struct SmoothingErrors {
  double raw = 0;
  double plugin = 0;  ///< The better reading of its rule, told the true refresh period.
  double smoother = 0;
  double smoother_with_hint = 0;  ///< Told the refresh rate in whole hertz.
};

/// The games that a smoother is for: one with no throttle, and one whose throttle gives no delta.
inline constexpr std::array kSmoothedModes{TACTUS_MODE_OFF, TACTUS_MODE_TARGET_SLACK};

/// The mean over the workloads, on the reference pipeline.
SmoothingErrors smoothing_errors(const Case& on, tactus_mode mode,
                                 std::span<const Workload> workloads);

}  // namespace tactus::bench
