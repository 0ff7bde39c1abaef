#include "library/core/delta/smoother.hpp"

#include <algorithm>
#include <cstdlib>

#include "library/core/delta/hitch_rules.hpp"

namespace tactus::core {

Ns Smoother::smooth(Ns raw) {
  raw = std::max<Ns>(raw, 1);
  usual_.observe(raw);
  // The first frames fill the pipeline, and say little about the rate that will follow.
  if (++frame_ <= tuning::delta::kRefillFrames) return raw;

  const Ns usual = snapped_to_refresh(usual_.value());
  const Ns excess = raw - usual;
  // A quick frame after very slow ones passes through too: holding it would make a jump.
  if (response_to(config_.hitches, std::abs(excess)) == HitchResponse::kPassThrough) return raw;

  recent_debts_[frame_ % recent_debts_.size()] = debt_ + excess;
  if (response_to(config_.hitches, excess) == HitchResponse::kSpread)
    recent_debts_.fill(debt_ + excess);

  const Ns repaid =
      repayment(config_.hitches, standing_debt() / tuning::delta::kRepaySmoothedFrames, usual);
  const Ns delta = within_bounds(usual + repaid, raw);
  shift_recent_debts(usual - delta);
  debt_ += raw - delta;
  return delta;
}

Ns Smoother::snapped_to_refresh(Ns delta) const {
  const Ns period = config_.refresh_period_ns;
  if (period == 0) return delta;
  const Ns nearest = (delta + period / 2) / period * period;
  return std::abs(delta - nearest) <= delta / 100 * tuning::delta::kSnapPercent ? nearest : delta;
}

// The part of the debt that has lasted for as long as a refill can: jitter and absorbed hitches pay
// for themselves sooner.
Ns Smoother::standing_debt() const {
  const auto [least, most] = std::ranges::minmax(recent_debts_);
  return std::clamp<Ns>(0, least, most);
}

// Game time falls no further behind, and runs no further ahead, once it is at its bound. The refill
// after a hitch that passed through has no debt to pay, so it is given more room.
Ns Smoother::within_bounds(Ns delta, Ns raw) const {
  const Ns most_behind = config_.hitches.pass_through_from_ns;
  const Ns most_ahead = usual_.refilling() ? 2 * most_behind : most_behind;
  return raw + std::clamp(delta - raw, std::min<Ns>(debt_ - most_behind, 0),
                          std::max<Ns>(debt_ + most_ahead, 0));
}

void Smoother::shift_recent_debts(Ns change) {
  for (Ns& debt : recent_debts_) debt += change;
}

}  // namespace tactus::core
