#include "model/display.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::model {

Ns Display::flip(Ns ready) {
  Ns flip = ready;
  if (spec_.kind == TACTUS_DISPLAY_FIXED) {
    flip = next_vblank(std::max(ready + spec_.latch, last_flip_ + 1));
  } else if (spec_.kind == TACTUS_DISPLAY_VARIABLE) {
    flip = std::max(ready, last_flip_ + to_ns(spec_.period_ns));
  }
  return last_flip_ = flip;
}

Ns Display::next_vblank(Ns time) const {
  // Half a nanosecond back, so that a vblank rounded to whole nanoseconds maps to itself.
  const double periods = (static_cast<double>(time - spec_.first_vblank) - 0.5) / spec_.period_ns;
  return std::max(time, spec_.first_vblank + to_ns(std::ceil(periods) * spec_.period_ns));
}

}  // namespace tactus::model
