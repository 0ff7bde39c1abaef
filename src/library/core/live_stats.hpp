#pragma once

#include <tactus/stats.h>

#include "library/core/frame_log.hpp"

namespace tactus::core {

/// The figures for an engine's overlay, kept from finished frames.
class LiveStats {
 public:
  /// Every figure unknown.
  static tactus_stats nothing();

  /// Completes the frame with its animation error and missed vblanks, and counts it. The settings
  /// ask for `vblanks_per_frame`; `grid_period` is 0 where there are no vblanks.
  void add(LoggedFrame& frame, double grid_period, std::int64_t vblanks_per_frame);

  [[nodiscard]] tactus_stats read(const FrameLog& log) const;

 private:
  void add_display(LoggedFrame& frame, double grid_period, std::int64_t vblanks_per_frame);

  tactus_stats stats_ = nothing();
  FrameId latest_ = 0;
  Ns previous_start_ = kUnknown;
  Ns previous_display_ = kUnknown;
  Ns simulated_since_display_ = 0;
  Ns second_began_ = kUnknown;
  int displayed_this_second_ = 0;
  int generated_this_second_ = 0;
  bool counted_a_second_ = false;
};

}  // namespace tactus::core
