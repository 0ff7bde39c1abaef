#include "adapters/model/display.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::model {

Ns Display::flip(Ns ready) {
  Ns flip = ready + spec_.latch;
  if (spec_.swap_interval > 1 && known(last_flip_)) {
    // A nanosecond less, so that rounding cannot push it past a vblank.
    flip = std::max(flip, last_flip_ + to_ns(spec_.swap_interval * spec_.period_ns) - 1);
  }
  if (spec_.kind == TACTUS_DISPLAY_FIXED && spec_.waits_for_late_frames) {
    // Mutter makes up for a delay of under a quarter of a refresh, and starts afresh after more.
    const Ns period = to_ns(spec_.period_ns);
    flip = std::max(flip, next_due_);
    next_due_ = (flip < next_due_ + period / 4 ? next_due_ : flip) + period;
  } else if (spec_.kind == TACTUS_DISPLAY_FIXED) {
    flip = next_vblank(std::max(flip, last_flip_ + 1));
  } else if (spec_.kind == TACTUS_DISPLAY_VARIABLE && known(last_flip_)) {
    const Ns last_scanout = last_flip_ + repeats_within(flip - last_flip_) * spec_.max_hold;
    flip = std::max(flip, last_scanout + to_ns(spec_.period_ns));
  }
  return last_flip_ = flip;
}

Ns Display::next_vblank(Ns time) const {
  // Half a nanosecond back, so that a vblank rounded to whole nanoseconds maps to itself.
  const double periods = (static_cast<double>(time - spec_.first_vblank) - 0.5) / spec_.period_ns;
  return std::max(time, spec_.first_vblank + to_ns(std::ceil(periods) * spec_.period_ns));
}

Ns Display::repeats_within(Ns duration) const {
  const bool limited = spec_.kind == TACTUS_DISPLAY_VARIABLE && spec_.max_hold > 0;
  return limited && duration > 0 ? (duration - 1) / spec_.max_hold : 0;
}

double Display::scanout_position(Ns time) const {
  const double periods = static_cast<double>(time - spec_.first_vblank) / spec_.period_ns;
  return periods - std::floor(periods);
}

}  // namespace tactus::model
