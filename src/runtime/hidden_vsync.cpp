#include "runtime/hidden_vsync.hpp"

#include <cmath>

namespace tactus::runtime {
namespace {

/// Less is a round trip to the window system, and no wait for the display.
constexpr Ns kShortestDisplayWait = kMillisecond;
/// So many frames must wait, at the refresh rate to within this share. With fewer or a wider share,
/// a game without vsync that happens to run near that rate would be held to it.
constexpr int kFramesToRecognise = 12;
constexpr double kRateTolerance = 0.03;
/// A check gives one frame its unpaced latency. Until one, a game whose vsync was turned off with
/// no call that we see stays at the refresh rate.
constexpr int kFramesBetweenChecks = 1200;
/// A queue of images fills within this many unheld frames.
constexpr int kLongestCheckFrames = 6;

}  // namespace

void HiddenVsync::observe(const Frame& frame) {
  const bool waited = frame.waited >= kShortestDisplayWait;
  if (state_ == State::kAbsent) {
    look_for_it(frame, waited);
  } else if (waited && frame.interval >= frame.refresh_period / 2) {
    enter(State::kRecognised);
  } else if (state_ == State::kChecking) {
    if (++frames_ == kLongestCheckFrames) enter(State::kAbsent);
  } else {
    // Some games make the call in every frame, which is no sign of a change.
    const bool may_have_changed = frame.interval_was_set && !previous_.interval_was_set;
    if (++frames_ == kFramesBetweenChecks || may_have_changed) enter(State::kChecking);
  }
  previous_ = frame;
}

void HiddenVsync::enter(State state) {
  state_ = state;
  frames_ = 0;
  total_interval_ = 0;
}

void HiddenVsync::look_for_it(const Frame& frame, bool waited) {
  if (!waited || frame.discarded_so_far != previous_.discarded_so_far) {
    enter(State::kAbsent);
    return;
  }
  total_interval_ += frame.interval;
  if (++frames_ < kFramesToRecognise) return;
  const auto expected = static_cast<double>(frames_ * frame.refresh_period);
  const double error = std::abs(static_cast<double>(total_interval_) - expected);
  enter(expected == 0 || error < kRateTolerance * expected ? State::kRecognised : State::kAbsent);
}

}  // namespace tactus::runtime
