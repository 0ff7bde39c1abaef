#pragma once

#include <array>

#include "library/core/plan/situation.hpp"

namespace tactus::core {

/// When a frame that is ready at the given time is displayed, if it is to follow a flip at
/// `previous`. That may be kUnknown; on a grid it must be at a vblank.
Ns next_flip(const Situation& situation, Ns previous, Ns ready);

/// Carries the frames in flight on from the GPU to the display.
class FlipForecast {
 public:
  /// When the newest frame will be displayed; kUnknown if there is none.
  ExpectedTime project(const Situation& situation);

  /// A frame has begun, and should be displayed then.
  void expect(FrameId id, Ns display) { expected_[id % expected_.size()] = {id, display}; }

 private:
  struct Expected {
    FrameId id = 0;
    Ns display = kUnknown;
  };

  /// The latest forecast for each frame, which stands in for a flip that is never reported.
  std::array<Expected, tuning::reports::kLoggedFrames> expected_;
  bool had_grid_ = false;
};

}  // namespace tactus::core
