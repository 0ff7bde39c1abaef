#include "runtime/render_ahead_guard.hpp"

#include <algorithm>

namespace tactus::runtime {
namespace {

/// Pacing stops after this many more frames ahead than not. Too few stop it for a menu that
/// presents without drawing.
constexpr int kFramesAheadToStop = 30;
/// It is tried again after a rest, which doubles each time. Each try adds latency for those frames.
constexpr Ns kFirstRest = 15 * kSecond;
constexpr Ns kLongestRest = 240 * kSecond;

}  // namespace

void RenderAheadGuard::observe(Ns now, bool was_held, bool rendered_ahead) {
  if (known(rest_until_)) {
    if (now >= rest_until_) rest_until_ = kUnknown;
    return;
  }
  frames_ahead_ = was_held && rendered_ahead ? frames_ahead_ + 1 : std::max(0, frames_ahead_ - 1);
  if (frames_ahead_ < kFramesAheadToStop) return;
  frames_ahead_ = 0;
  rest_ = std::clamp(2 * rest_, kFirstRest, kLongestRest);
  rest_until_ = now + rest_;
}

}  // namespace tactus::runtime
