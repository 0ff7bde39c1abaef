#pragma once

#include <tactus/pacer.h>

#include <algorithm>

#include "library/core/display/grid.hpp"

namespace tactus::core {

/// What the pacer believes about the display.
struct Display {
  tactus_display_kind kind = TACTUS_DISPLAY_AUTO;
  bool kind_is_stated = false;
  double stated_period = 0;  ///< By the config or the window system; 0 if by neither.
  bool on_grid = false;      ///< It is fixed, and `grid` has its vblanks.
  Grid grid;
  double period = 0;  ///< The grid's, or else our best guess at the shortest; 0 if there is none.

  /// The shortest time between flips, as we were told it or as frames that we did not hold showed
  /// it. 0 if there is no such limit, or none is proven. Frames are held for nothing slower than
  /// this.
  double refresh_limit = 0;

  Ns latch = 0;                        ///< The least time from ready to displayed, on any kind.
  bool is_mailbox = false;             ///< A newer frame replaces one that is waiting.
  bool waits_for_late_frames = false;  ///< Its vblanks have been seen to move to a late frame.

  /// Whether an image goes up as soon as it is ready, if the display has been idle for a refresh.
  [[nodiscard]] bool flips_when_ready() const {
    return kind == TACTUS_DISPLAY_VARIABLE || kind == TACTUS_DISPLAY_IMMEDIATE ||
           waits_for_late_frames;
  }

  /// The shortest time between flips on a variable display; 0 on the others.
  [[nodiscard]] Ns ceiling() const {
    return kind == TACTUS_DISPLAY_VARIABLE ? to_ns(refresh_limit) : 0;
  }
};

}  // namespace tactus::core
