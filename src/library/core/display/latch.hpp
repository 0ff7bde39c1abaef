#pragma once

#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::core {

/// Learns from hits and misses how long before a vblank a frame must be ready. A compositor's extra
/// refresh is simply a longer latch, and so is work that the engine does not report.
///
/// Misses push the estimate up in growing steps, and it sinks back towards the highest margin that
/// missed. Only a miss can show that the latch is still there, so that margin is tested again
/// after a while, and ever more rarely.
class LatchLearner {
 public:
  /// A frame was ready `margin` before its flip. If `passed_over`, the vblank before was free too.
  /// `caution` is how far above a margin that missed the estimate should rest.
  void observe(double margin, bool passed_over, double period, double caution);

  /// The display waited for a late frame, which it took this long to show.
  void slipped(double delay);

  [[nodiscard]] double latch() const { return latch_; }

 private:
  static constexpr double kFirstPatience = 200;

  void missed(double margin, double period, double caution);
  void hit(double margin, double period, double caution);
  void confirm(double period);

  double latch_ = 0;
  double floor_ = 0;  ///< The highest margin that is believed to miss.
  double step_ = 0;
  double closest_hit_ = 1e18;  ///< The least margin that has made it, slowly forgotten.
  double last_miss_ = 0;
  double since_miss_ = 0;  ///< In frames, as is patience_.
  double patience_ = kFirstPatience;
  double descent_ = 0;       ///< Per frame, while the floor is being tested.
  double tested_latch_ = 0;  ///< The estimate before the latest test.
  double peak_ = 0;          ///< The estimate that ended the latest run of misses.
  double quickest_ = 1e18;   ///< The lowest latch that has held for a while.
  std::uint32_t quick_tests_ = 0;
};

}  // namespace tactus::core
