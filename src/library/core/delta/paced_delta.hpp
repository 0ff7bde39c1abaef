#pragma once

#include <tactus/base.h>

#include "library/base/time.hpp"

namespace tactus::core {

/// Turns predicted display times into delta times. Each frame simulates the time that it should
/// spend after its predecessor on screen. Where earlier predictions were wrong, game time is left
/// owing, and that is repaid by the hitch rules.
class PacedDelta {
 public:
  /// `interval` is the time expected between the previous frame's display and this one's. It is
  /// `exact` on a vblank grid and a guess elsewhere.
  Ns advance(Ns display, Ns interval, bool exact, const tactus_hitch_rules& rules);

  /// Keeps the books for a delta that was chosen in another way.
  void record(Ns display, Ns delta);

  /// The first frame was displayed this much later than predicted. Game time begins with that
  /// frame, so nothing is owed for it.
  void move_origin(Ns by) {
    if (known(game_time_)) game_time_ += by;
  }

  /// Forgives what is owed.
  void reset() { game_time_ = kUnknown; }

 private:
  Ns game_time_ = kUnknown;  ///< On the display's clock.
};

}  // namespace tactus::core
