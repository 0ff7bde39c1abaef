#include "library/core/display/flip_classifier.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tactus::core {
namespace {

constexpr Ns kPromptFlip = 300 * kMicrosecond;
constexpr int kMostVotes = 3;
constexpr int kMostFitsNeeded = 1024;
constexpr double kDoubtDecay = 0.95;
constexpr double kCeilingPrecision = 25 * kMicrosecond;
constexpr double kGain = 0.125;

}  // namespace

void FlipClassifier::observe(const Flip& flip, bool said_to_be_steady) {
  if (!known(flip.wait)) return vote_by_grid_alone(flip.on_grid || said_to_be_steady);
  vote(flip, said_to_be_steady);
  if (known(flip.interval)) learn_ceiling(flip);
  previous_ = flip;
}

tactus_display_kind FlipClassifier::kind() const {
  if (votes_for_fixed_ == 0) return TACTUS_DISPLAY_AUTO;
  if (votes_for_fixed_ > 0) return TACTUS_DISPLAY_FIXED;
  return ceiling_ > 0 ? TACTUS_DISPLAY_VARIABLE : TACTUS_DISPLAY_IMMEDIATE;
}

/// A variable display at its ceiling looks just like a fixed one. Only a frame that finds the
/// display idle tells: it either waits for the grid or takes its flip along.
void FlipClassifier::vote(const Flip& flip, bool said_to_be_steady) {
  bool same_delay = false;
  if (known(flip.interval) && known(previous_.interval)) {
    same_delay = std::abs(flip.interval - previous_.interval) > kPromptFlip &&
                 std::abs(flip.wait - previous_.wait) < kPromptFlip / 4;
  }
  same_delays_ = same_delay && !flip.on_grid ? same_delays_ + 1 : 0;
  const bool skipped = flip.skipped && static_cast<double>(flip.interval) > 1.5 * ceiling_;

  if (flip.wait < kPromptFlip || same_delays_ >= (said_to_be_steady ? 12 : 3)) {
    if (!flip.on_grid) add_votes(-2);
  } else if (skipped && static_cast<double>(flip.wait) > delay_ + kPromptFlip) {
    add_votes(2);
  } else if (flip.on_grid && votes_for_fixed_ == 0) {
    add_votes(1);
  }
}

/// Steady work on any display makes a grid for a while, so each one that fails raises the bar.
void FlipClassifier::vote_by_grid_alone(bool on_grid) {
  strays_ = static_cast<std::uint16_t>(strays_ << 1U | (on_grid ? 0U : 1U));
  fits_ = on_grid ? std::min(fits_ + 1, kMostFitsNeeded) : 0;
  if (fits_ >= fits_needed_) {
    votes_for_fixed_ = 1;
  } else if (std::popcount(strays_) >= 8) {
    if (votes_for_fixed_ > 0) fits_needed_ = std::min(4 * fits_needed_, kMostFitsNeeded);
    votes_for_fixed_ = -1;
  }
}

void FlipClassifier::add_votes(int votes) {
  votes_for_fixed_ = std::clamp(votes_for_fixed_ + votes, -kMostVotes, kMostVotes);
  if (votes_for_fixed_ == 0) votes_for_fixed_ = votes > 0 ? 1 : -1;
}

void FlipClassifier::learn_ceiling(const Flip& flip) {
  const auto wait = static_cast<double>(flip.wait);
  const auto interval = static_cast<double>(flip.interval);
  const double ready_after_previous = interval - wait + delay_;
  const bool held = wait > delay_ + kPromptFlip;

  doubt_ *= kDoubtDecay;
  if (ceiling_ == 0) {
    const bool steady = (flip.on_grid || has_ceiling_) && known(previous_.interval) &&
                        std::abs(flip.interval - previous_.interval) < kPromptFlip;
    if (held && (steady || ready_after_previous < 0)) ceiling_ = interval;
  } else if (held && ready_after_previous < 1.05 * ceiling_) {
    if (std::abs(interval - ceiling_) > 0.2 * ceiling_) {
      doubt_ += 0.5;
    } else {
      jitter_ += kGain / 4 * (std::abs(interval - ceiling_) - jitter_);
      ceiling_ += kGain * (interval - ceiling_);
    }
  } else if (!held && interval < ceiling_) {
    if (interval < ceiling_ - kCeilingPrecision) doubt_ += 0.25;
    ceiling_ += 2 * kGain * (interval - ceiling_);
  }
  // Pacing to a wrong ceiling hides the true one, so let a queue form and show it.
  if (doubt_ > 1) ceiling_ = doubt_ = 0;

  if (wait < delay_) {
    delay_ += 4 * kGain * (std::max(0.0, wait) - delay_);
  } else if (wait < interval && interval > 1.1 * ceiling_ && !flip.on_grid) {
    delay_ += kGain / 4 * (wait - delay_);
  }
}

}  // namespace tactus::core
