#pragma once

#include <vector>

#include "tools/sim/drive/throttle.hpp"

namespace tactus::sim {

/// Runs a throttle in virtual time as tactus_wait_frame does in real time. A pipeline works out a
/// whole frame at once; the driver holds each report back until it would have arrived, so the
/// throttle never sees the future.
class Driver {
 public:
  static constexpr Ns kOversleep = 20 * kMicrosecond;
  static constexpr Ns kGpuReportDelay = 50 * kMicrosecond;
  static constexpr Ns kFlipReportDelay = 300 * kMicrosecond;

  explicit Driver(Throttle& throttle) : throttle_(throttle) {}

  void post(Ns arrival, const Report& report);

  /// Begins the next frame when the throttle allows, and no sooner than `now`.
  tactus_frame wait_frame(Ns now);

 private:
  struct Pending {
    Ns arrival;
    Report report;
  };

  void deliver_until(Ns now);

  Throttle& throttle_;
  std::vector<Pending> pending_;  ///< Latest arrival first.
};

}  // namespace tactus::sim
