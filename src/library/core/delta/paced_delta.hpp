#pragma once

#include <tactus/pacer.h>

#include "library/core/delta/smoother.hpp"

namespace tactus::core {

/// Gives each of a pacer's frames its delta time: the time that it should spend after its
/// predecessor on screen. Where earlier predictions were wrong, game time is left owing, and that
/// is repaid by the hitch rules.
class PacedDelta {
 public:
  /// What is known of a frame as it begins.
  struct Frame {
    Ns display = 0;  ///< As predicted.
    /// The same for the frame before; kUnknown if the display's times cannot be predicted.
    Ns previous_display = kUnknown;
    bool on_grid = false;                ///< Both are vblanks, so their difference is exact.
    Ns since_previous_start = kUnknown;  ///< kUnknown for the first frame after a reset.
    Ns usual_interval = 0;               ///< By the settings and the refresh rate; 0 if unknown.
    Ns queue_interval = 0;  ///< The period, if frames queue for a fixed display; else 0.
  };

  void configure(const tactus_pacer_config& config);

  Ns next(const Frame& frame);

  /// The first frame was displayed this much later than predicted. Game time begins with that
  /// frame, so nothing is owed for it.
  void move_origin(Ns by) {
    if (known(game_time_)) game_time_ += by;
  }

  /// Forgives what is owed.
  void reset() {
    game_time_ = kUnknown;
    smoothed_frames_ = 0;
  }

 private:
  Ns from_content_rate();
  [[nodiscard]] Ns from_display_times(const Frame& frame) const;
  Ns from_start_times(const Frame& frame);

  tactus_hitch_rules rules_{};
  double content_fps_ = 0;
  double content_fraction_ = 0;  ///< Of a nanosecond, left over from earlier frames.
  Ns game_time_ = kUnknown;      ///< On the display's clock.
  Smoother smoother_{{}};
  std::size_t smoothed_frames_ = 0;  ///< In a row.
};

}  // namespace tactus::core
