#include "library/core/plan/trial.hpp"

#include <algorithm>

namespace tactus::core {

void Trial::observe(Ns interval, Ns latency, bool doubt) {
  using namespace tuning::trial;
  ++frames_in_state_;
  if (state_ == State::kResting) {
    const bool rested = frames_in_state_ > rest_frames_ || is_slower_than_tried(interval);
    if (rested && (doubt || verdict_ != Verdict::kHelps)) enter(State::kSpellBefore);
    return;
  }
  if (frames_in_state_ <= kSettlingFrames) return;
  spell_.duration += static_cast<double>(interval);
  spell_.latency += static_cast<double>(latency);
  if (frames_in_state_ < kSettlingFrames + kSpellFrames) return;

  if (state_ == State::kSpellBefore) {
    before_ = spell_;
    // A doubt that has passed, such as a short heavy scene, is not worth a trial.
    enter(doubt || verdict_ != Verdict::kHelps ? State::kOtherWay : State::kResting);
  } else if (state_ == State::kOtherWay) {
    other_way_ = spell_;
    enter(State::kSpellAfter);
  } else {
    conclude();
  }
}

/// A verdict that pacing helps says nothing of heavier scenes than it was reached in.
bool Trial::is_slower_than_tried(Ns interval) {
  using namespace tuning::trial;
  if (slowest_tried_interval_ == 0) return false;
  const double longest = (1 + kUntriedShare) * slowest_tried_interval_;
  const int step = static_cast<double>(interval) > longest ? 1 : -1;
  slow_frames_ = std::clamp(slow_frames_ + step, 0, kUntriedFrames);
  return slow_frames_ == kUntriedFrames;
}

Trial::Verdict Trial::compare(const Spell& paced, const Spell& unpaced) {
  using namespace tuning::trial;
  if (unpaced.duration < (1 - kClearLossShare) * paced.duration) return Verdict::kCostsFrameRate;
  const double latency_added = (paced.latency - unpaced.latency) / kSpellFrames;
  return latency_added > kClearLatencyRiseNs ? Verdict::kRaisesLatency : Verdict::kHelps;
}

void Trial::conclude() {
  using namespace tuning::trial;
  const bool was_pacing = verdict_ == Verdict::kHelps;
  const Verdict first = was_pacing ? compare(before_, other_way_) : compare(other_way_, before_);
  const Verdict second = was_pacing ? compare(spell_, other_way_) : compare(other_way_, spell_);
  const bool changes =
      (first == Verdict::kHelps) != was_pacing && (second == Verdict::kHelps) != was_pacing;
  if (changes) verdict_ = first;
  const double interval = std::min(before_.duration, spell_.duration) / kSpellFrames;
  slowest_tried_interval_ =
      verdict_ == Verdict::kHelps ? std::max(slowest_tried_interval_, interval) : 0;
  rest_frames_ = changes
                     ? kFirstRestFrames
                     : std::clamp(kRestFactor * rest_frames_, kFirstRestFrames, kLongestRestFrames);
  enter(State::kResting);
}

void Trial::enter(State state) {
  state_ = state;
  frames_in_state_ = 0;
  slow_frames_ = 0;
  spell_ = {};
}

}  // namespace tactus::core
