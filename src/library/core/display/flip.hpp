#pragma once

#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::core {

/// One image's arrival on screen, straight after another's. The display's learners work from these.
struct Flip {
  Ns interval = 0;  ///< Since the previous flip.
  Ns wait = 0;      ///< From the end of the frame's last reported stage.
  /// That stage was the GPU. Otherwise `wait` includes the GPU's work.
  bool gpu_reported = true;
  Ns noise = 0;  ///< Times that differ by less than this may be equal.

  std::int64_t vblanks = 0;      ///< Since the previous flip; 0 if it lies on no grid.
  bool exactly_on_grid = false;  ///< It is no later than the grid's timestamps usually are.
  /// The wait of the first frame since the previous flip. It is longer if that one was discarded.
  Ns first_frame_wait = 0;

  Ns held = 0;                   ///< How long we delayed the frame's start.
  bool held_for_a_rate = false;  ///< We did so for the display or a cap, not for a busy stage.
  Ns work = 0;                   ///< Of all its stages.
};

}  // namespace tactus::core
