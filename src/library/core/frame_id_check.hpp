#pragma once

#include "library/core/frame_log.hpp"

namespace tactus::core {

/// Notices an engine that reports each frame's work under the previous frame's id. Every report is
/// then plausible by itself, but our own waits would look like work, and grow.
class FrameIdCheck {
 public:
  /// Takes each finished frame in order.
  void observe(const FrameLog& log, const LoggedFrame& frame);

  [[nodiscard]] bool ids_behind() const {
    return suspect_frames_ >= tuning::reports::kIdsBehindFrames;
  }

 private:
  int suspect_frames_ = 0;
};

}  // namespace tactus::core
