#include "library/core/delta/fixed_step.hpp"

#include <algorithm>
#include <cmath>

#include "library/core/delta/hitch_rules.hpp"
#include "library/core/delta/tuning.hpp"

namespace tactus::core {

tactus_steps FixedStep::advance(Ns delta) {
  tactus_steps steps{};
  delta = std::max<Ns>(delta, 0);
  steps.dropped_ns = std::max<Ns>(delta - max_delta_, 0);
  delta -= steps.dropped_ns;

  const Ns count = choose_count(delta);
  unstepped_ += delta - count * step_;
  drawn_ += delta - count * step_;
  // What was held back at the edge is made up too slowly to see.
  tactus_hitch_rules unseen = default_hitch_rules();
  unseen.pass_through_from_ns = step_;
  drawn_ = std::clamp<Ns>(drawn_ + repayment(unseen, unstepped_ - drawn_, delta), 0, step_ - 1);

  steps.count = static_cast<std::uint32_t>(count);
  steps.fraction = static_cast<double>(drawn_) / static_cast<double>(step_);
  return steps;
}

Ns FixedStep::choose_count(Ns delta) {
  using namespace tuning::fixed_step;
  if (delta == 0) return 0;
  const Ns usual = std::max<Ns>((delta + step_ / 2) / step_, 1);
  const Ns beyond_usual = delta - usual * step_;
  mismatch_ +=
      kMismatchGain * (static_cast<double>(beyond_usual) / static_cast<double>(step_) - mismatch_);

  const Ns left = unstepped_ + beyond_usual;
  const Ns leeway = to_ns(kLeewayShare * static_cast<double>(step_));
  const bool hold =
      std::abs(mismatch_) <= kLargestMismatchShare && left >= -leeway && left < step_ + leeway;
  return hold ? usual : std::max<Ns>(unstepped_ + delta, 0) / step_;
}

}  // namespace tactus::core
