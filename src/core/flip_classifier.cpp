#include "core/flip_classifier.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::core {
namespace {

constexpr Ns kPromptFlip = 300 * kMicrosecond;
constexpr int kMostVotes = 3;
constexpr double kGain = 0.125;

}  // namespace

void FlipClassifier::observe(const Flip& flip) {
  vote(flip);
  learn_ceiling(flip);
  previous_ = flip;
}

tactus_display_kind FlipClassifier::kind() const {
  if (votes_for_fixed_ == 0) return TACTUS_DISPLAY_AUTO;
  if (votes_for_fixed_ > 0) return TACTUS_DISPLAY_FIXED;
  return ceiling_ > 0 && !ceiling_disproved() ? TACTUS_DISPLAY_VARIABLE : TACTUS_DISPLAY_IMMEDIATE;
}

/// A variable display at its ceiling looks just like a fixed one. Only a late frame tells: it
/// either waits for the grid or takes its flip along.
void FlipClassifier::vote(const Flip& flip) {
  const Ns interval_change = std::abs(flip.interval - previous_.interval);
  const bool followed_ready =
      flip.wait < kPromptFlip || (interval_change > kPromptFlip &&
                                  std::abs(flip.wait - previous_.wait) < interval_change / 16);
  int change = 0;
  if (followed_ready) {
    if (!flip.on_grid || votes_for_fixed_ <= 0) change = -1;
  } else if (flip.on_grid) {
    const bool skipped = ceiling_ > 0 && static_cast<double>(flip.interval) > 1.8 * ceiling_;
    const bool waited = static_cast<double>(flip.wait) > delay_ + kPromptFlip;
    if (votes_for_fixed_ == 0 || (waited && (skipped || ceiling_ == 0))) change = 2;
  }
  if (change == 0) return;
  votes_for_fixed_ = std::clamp(votes_for_fixed_ + change, -kMostVotes, kMostVotes);
  if (votes_for_fixed_ == 0) votes_for_fixed_ = change > 0 ? 1 : -1;
}

void FlipClassifier::learn_ceiling(const Flip& flip) {
  const auto wait = static_cast<double>(flip.wait);
  const auto interval = static_cast<double>(flip.interval);
  const double ready_after_previous = interval - wait + delay_;
  const bool held = wait > delay_ + kPromptFlip;

  if (held && ready_after_previous < 1.05 * ceiling_ && interval < 1.8 * ceiling_) {
    held_at_ = ceiling_ += kGain * (interval - ceiling_);
  } else if (held && ready_after_previous < 0) {
    held_at_ = ceiling_ = ceiling_ == 0 ? interval : ceiling_ + kGain * (interval - ceiling_);
  } else if (interval < ceiling_) {
    ceiling_ += 2 * kGain * (interval - ceiling_);
  }

  const bool unhindered = wait < interval && interval > 1.1 * ceiling_;
  if (wait < delay_) {
    delay_ += 4 * kGain * (std::max(0.0, wait) - delay_);
  } else if (unhindered) {
    delay_ += kGain / 4 * (wait - delay_);
  }
}

}  // namespace tactus::core
