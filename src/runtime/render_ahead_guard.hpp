#pragma once

#include "library/base/time.hpp"

namespace tactus::runtime {

/// Notices a game that submits a frame's work before we let that frame start. Our wait then comes
/// after the game has read its input, and only adds latency.
///
/// The pacer cannot see this: to it the frame begins when the wait ends. Every other harm is left
/// to the pacer's own safety net.
class RenderAheadGuard {
 public:
  /// One call for each presented frame, in order.
  void observe(Ns now, bool was_held, bool rendered_ahead);

  [[nodiscard]] bool allows_pacing() const { return !known(rest_until_); }

 private:
  int frames_ahead_ = 0;
  Ns rest_ = 0;
  Ns rest_until_ = kUnknown;
};

}  // namespace tactus::runtime
