#include "library/core/delta/paced_delta.hpp"

#include <algorithm>

#include "library/base/invariant.hpp"
#include "library/core/delta/hitch_rules.hpp"

namespace tactus::core {

void PacedDelta::configure(const tactus_pacer_config& config) {
  rules_ = config.hitches;
  content_fps_ = config.content_fps;
  smoother_.configure({.hitches = config.hitches});
}

Ns PacedDelta::next(const Frame& frame) {
  if (content_fps_ > 0) return from_content_rate();
  Ns delta = 0;
  if (!known(frame.since_previous_start)) {
    delta = frame.usual_interval > 0 ? frame.usual_interval : tuning::delta::kFirstDelta;
  } else if (known(frame.previous_display)) {
    smoothed_frames_ = 0;
    delta = from_display_times(frame);
  } else {
    delta = from_start_times(frame);
  }
  game_time_ = known(game_time_) ? game_time_ + delta : frame.display;
  assert_invariant(delta > 0);
  return delta;
}

Ns PacedDelta::from_content_rate() {
  content_fraction_ += period_of(content_fps_);
  const Ns delta = to_ns(content_fraction_);
  content_fraction_ -= static_cast<double>(delta);
  game_time_ = kUnknown;
  return delta;
}

Ns PacedDelta::from_display_times(const Frame& frame) const {
  using namespace tuning::delta;
  const Ns interval = std::max(frame.display - frame.previous_display, kMicrosecond);
  const Ns debt = known(game_time_) ? frame.display - game_time_ - interval : 0;
  const Ns repaid =
      response_to(rules_, debt) == HitchResponse::kPassThrough
          ? debt
          : repayment(rules_, frame.on_grid ? debt : debt / kRepayGuessFrames, interval);
  // Predictions that are too late frame after frame must not carry game time away either.
  const Ns too_far_ahead =
      repaid - debt -
      std::max(interval,
               to_ns(kFurthestAheadShare * static_cast<double>(rules_.pass_through_from_ns)));
  if (too_far_ahead <= 0) return interval + repaid;
  return std::max(interval + repaid - too_far_ahead,
                  to_ns(kShortestCutShare * static_cast<double>(interval)));
}

/// With nothing known of the display, the engine's own pace is the best guess at it.
Ns PacedDelta::from_start_times(const Frame& frame) {
  if (smoothed_frames_++ == 0) smoother_.reset();
  const Ns delta = smoother_.smooth(frame.since_previous_start);
  // The first frames hurry to fill the queue, but vsync will show them a period apart.
  const bool filling = smoothed_frames_ < tuning::delta::kRefillFrames;
  return filling ? std::max(delta, frame.queue_interval) : delta;
}

}  // namespace tactus::core
