#include "library/core/delta/paced_delta.hpp"

#include <algorithm>

#include "library/core/delta/hitch_rules.hpp"

namespace tactus::core {

namespace {

constexpr Ns kFramesToRepayAGuess = 48;

}  // namespace

Ns PacedDelta::advance(Ns display, Ns interval, bool exact, const tactus_hitch_rules& rules) {
  interval = std::max(interval, kMicrosecond);
  const Ns debt = known(game_time_) ? display - game_time_ - interval : 0;
  Ns delta = interval;
  if (response_to(rules, debt) == HitchResponse::kPassThrough) {
    delta += debt;
  } else {
    // The debt that a guess leaves is mostly noise, which the next guess takes back.
    delta += repayment(rules, exact ? debt : debt / kFramesToRepayAGuess, interval);
  }
  // Predictions that are too late frame after frame must not carry game time away either.
  const Ns too_far_ahead =
      delta - interval - debt - std::max(interval, rules.pass_through_from_ns / 2);
  if (too_far_ahead > 0) delta = std::max(delta - too_far_ahead, interval / 4);
  record(display, delta);
  return delta;
}

void PacedDelta::record(Ns display, Ns delta) {
  game_time_ = known(game_time_) ? game_time_ + delta : display;
}

}  // namespace tactus::core
