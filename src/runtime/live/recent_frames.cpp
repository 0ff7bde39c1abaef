#include "runtime/live/recent_frames.hpp"

#include <utility>

namespace tactus::runtime {
namespace {

/// A game with no frame for this long has paused. It allows for the slowest cap, and for the frames
/// that are still in flight.
constexpr Ns kPause = 3 * kSecond;

}  // namespace

void RecentFrames::add(const tactus_frame_times& frame, const FrameNote& note) {
  const std::lock_guard lock(mutex_);
  const Ns now = frame.present_begin_ns;
  if (!known(last_present_) || now - last_present_ > kPause) {
    older_ = newer_ = {};
    last_turn_ = now;
  } else if (now - last_turn_ >= kTurn) {
    older_ = std::exchange(newer_, {});
    last_turn_ = now;
  }
  last_present_ = now;
  older_.add(frame, note);
  newer_.add(frame, note);
  if (in_spell_) spell_.add(frame, note);
}

Summary RecentFrames::latest(Ns now) {
  const std::lock_guard lock(mutex_);
  return known(last_present_) && now - last_present_ <= kPause ? older_ : Summary();
}

void RecentFrames::begin_spell() {
  const std::lock_guard lock(mutex_);
  spell_ = {};
  in_spell_ = true;
}

Summary RecentFrames::end_spell() {
  const std::lock_guard lock(mutex_);
  in_spell_ = false;
  return spell_;
}

}  // namespace tactus::runtime
