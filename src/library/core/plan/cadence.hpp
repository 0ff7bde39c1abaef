#pragma once

#include <tactus/pacer.h>

#include "library/base/time.hpp"

namespace tactus::core {

/// How a frame's images are laid on the display's refreshes.
struct Spacing {
  std::uint32_t images = 1;
  /// The time that a swap interval or an even rate gives each image; 0 if it has just one refresh.
  double image_time = 0;
  bool for_even_rate = false;
  std::uint32_t refreshes_per_image = 1;  ///< The same in periods of the display, as we see it.

  [[nodiscard]] std::uint32_t refreshes_per_frame() const { return images * refreshes_per_image; }
};

/// The frame rate that the settings ask for, on a given display.
struct Rate {
  double interval = 0;  ///< Between frames; 0 if only the display and the work limit it.
  tactus_limit limit = TACTUS_LIMIT_UNKNOWN;
  double speed_ratio = 1;
  bool whole_vblanks = false;  ///< The interval is a whole number of refresh periods.
  /// The content has more frames than the display has vblanks, so it cannot aim at them.
  bool outruns_display = false;
  Ns most_owed = 0;  ///< How far behind frames may fall and still catch up.
};

/// `grid_period` is 0 unless the display is fixed and locked.
Rate rate_for(const tactus_pacer_config& config, const Spacing& spacing, double grid_period);

/// The instants at which frames are due. It keeps fractions of a nanosecond and makes up for a late
/// frame, so the mean rate is exact.
class Cadence {
 public:
  /// kUnknown until the first frame.
  [[nodiscard]] Ns due(const Rate& rate) const {
    return known(last_) && rate.interval > 0 ? last_ + to_ns(fraction_ + rate.interval) : kUnknown;
  }

  /// The frame that was due took its turn at `time`.
  void advance(const Rate& rate, Ns time);

  void restart_at(Ns time) {
    last_ = time;
    fraction_ = 0;
  }

 private:
  Ns last_ = kUnknown;
  double fraction_ = 0;
};

}  // namespace tactus::core
