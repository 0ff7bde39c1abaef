#include "library/core/plan/present_times.hpp"

#include <algorithm>

#include "library/core/plan/tuning.hpp"

namespace tactus::core {
namespace {

bool keeps_to_vblanks(const Display& display) {
  return display.on_grid && !display.flips_when_ready();
}

/// Images that are no further apart than this space themselves, by queueing.
Ns spacing_of_queue(const Display& display) {
  if (display.is_mailbox) return 0;
  return display.on_grid ? to_ns(display.period) : display.ceiling();
}

Ns expected_first_flip(const LoggedFrame& frame, const Display& display, Ns previous_flip) {
  if (known(frame.generated_flips[0])) return frame.generated_flips[0];
  const ImagePlan& images = frame.images;
  const Ns ready = frame.has(kGpu) ? frame.ready() : images.soonest_ready;
  const Ns earliest = std::max(ready, images.first_release) + display.latch;
  const Grid& grid = display.grid;
  const Ns flip = keeps_to_vblanks(display) ? grid.time_of(grid.at_or_after(earliest)) : earliest;
  return known(previous_flip) ? std::max(flip, previous_flip + spacing_of_queue(display)) : flip;
}

}  // namespace

Ns release_lead(const Display& display) {
  const double periods = keeps_to_vblanks(display) ? tuning::present::kReleasePeriods : 0;
  return display.latch + to_ns(periods * display.period);
}

Ns time_to_present(LoggedFrame& frame, std::uint32_t image, const Display& display,
                   Ns previous_flip, Ns now) {
  ImagePlan& images = frame.images;
  if (image == 0) {
    const Ns time = known(images.target)
                        ? std::min(images.target - release_lead(display), images.latest_release)
                        : kUnknown;
    // The program asks once more when its sleep has ended.
    if (time > now || !images.first_was_held) images.first_release = std::max(time, now);
    images.first_was_held = images.first_was_held || time > now;
    return time;
  }

  const Ns first = expected_first_flip(frame, display, previous_flip);
  const auto flip_of = [&](Ns index) {
    const Ns even = first + index * images.interval;
    return keeps_to_vblanks(display) ? display.grid.time_of(display.grid.nearest(even)) : even;
  };
  images.last_flip = flip_of(images.generated);
  const Ns gap = flip_of(image) - flip_of(image - 1);
  return gap > spacing_of_queue(display) + kMicrosecond ? flip_of(image) - release_lead(display)
                                                        : kUnknown;
}

}  // namespace tactus::core
