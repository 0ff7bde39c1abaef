#include "library/core/plan/flip_forecast.hpp"

#include <algorithm>
#include <utility>

namespace tactus::core {
namespace {

/// A flip that is over. On a grid, its timestamp's lateness is taken off.
ExpectedTime past_flip(const Display& display, Ns timestamp) {
  const Grid& grid = display.grid;
  const Ns time = display.on_grid ? grid.time_of(grid.number_of_timestamp(timestamp)) : timestamp;
  return {time, time};
}

}  // namespace

Ns next_flip(const Situation& situation, Ns previous, Ns ready) {
  const Display& display = situation.display;
  const Ns earliest = ready + display.latch;
  if (!situation.on_grid()) {
    return known(previous) ? std::max(earliest, previous + display.ceiling()) : earliest;
  }
  const Grid& grid = display.grid;
  if (!known(previous)) return grid.time_of(grid.at_or_after(earliest));
  const Ns next_vblank = previous + to_ns(situation.spacing.refreshes_per_image * grid.period);
  if (earliest <= next_vblank) return next_vblank;
  return display.waits_for_late_frames ? earliest : grid.time_of(grid.at_or_after(earliest));
}

ExpectedTime FlipForecast::project(const Situation& situation) {
  const FrameLog& log = situation.log;
  const Outlook& outlook = situation.outlook;
  const Display& display = situation.display;

  // Begin from the newest flip that was reported, or else from what we last expected.
  FrameId first = outlook.first_in_flight;
  if (log.arriving(kPresentation)) first = std::min(first, log.newest_with(kPresentation));
  ExpectedTime shown{kUnknown, kUnknown};
  const Expected& before = expected_[(first - 1) % expected_.size()];
  if (!std::exchange(had_grid_, display.on_grid) && display.on_grid) {
    // Frames that were projected without the grid may be waiting in a queue that we have not seen.
    while (log.recent(first - 1)) --first;
  } else if (before.id == first - 1 && known(before.display) && situation.display_reporting &&
             !known(log[first].present.displayed)) {
    shown = past_flip(display, before.display);
  }

  // In a mailbox a frame does not wait for the one before, but replaces it.
  const bool queues = !(display.is_mailbox && situation.on_grid());
  const auto flip_after = [&](Ns previous, Ns ready, const ImagePlan& images) {
    const Ns first_flip = next_flip(situation, queues ? previous : kUnknown, ready);
    return std::max(first_flip, images.target) + images.first_to_last();
  };
  for (FrameId id = first; id <= log.newest(); ++id) {
    const LoggedFrame& frame = log[id];
    const Ns displayed = frame.present.displayed;
    if (known(displayed) && displayed <= situation.now + to_ns(display.period)) {
      shown = past_flip(display, displayed);
    } else if (!frame.discarded()) {
      const ExpectedTime ready = id < outlook.first_in_flight
                                     ? ExpectedTime{frame.ready(), frame.ready()}
                                     : outlook.ready[id - outlook.first_in_flight];
      const bool certain = shown.soonest == shown.likely && ready.soonest == ready.likely;
      shown.likely = flip_after(shown.likely, ready.likely, frame.images);
      shown.soonest = certain || !display.on_grid
                          ? shown.likely
                          : flip_after(shown.soonest, ready.soonest, frame.images);
    }
    expect(id, shown.likely);
  }
  return shown;
}

}  // namespace tactus::core
