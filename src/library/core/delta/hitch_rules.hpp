#pragma once

#include <tactus/base.h>

#include <algorithm>

#include "library/base/time.hpp"

namespace tactus::core {

inline constexpr Ns kLongestHitchThreshold = 10 * kSecond;

constexpr tactus_hitch_rules default_hitch_rules() {
  tactus_hitch_rules rules{};
  rules.absorb_below_ns = 100 * kMillisecond;
  rules.pass_through_from_ns = 100 * kMillisecond;
  rules.max_catch_up = 0.04;  // Film on 25 Hz television runs this much fast, unnoticed.
  return rules;
}

/// The thresholds are in order, from 0 to 10 s, and max_catch_up is from 0.001 to 0.5.
constexpr bool valid(const tactus_hitch_rules& rules) {
  return rules.absorb_below_ns >= 0 && rules.absorb_below_ns <= rules.pass_through_from_ns &&
         rules.pass_through_from_ns <= kLongestHitchThreshold && rules.max_catch_up >= 0.001 &&
         rules.max_catch_up <= 0.5;
}

enum class HitchResponse {
  kAbsorb,      ///< Keep the delta flat, and give short frames the time to pay the debt.
  kSpread,      ///< Start repaying at once.
  kPassThrough  ///< Add it to this frame's delta, leaving no debt.
};

/// A hitch is measured as how much longer than usual its frame took.
constexpr HitchResponse response_to(const tactus_hitch_rules& rules, Ns hitch) {
  if (hitch >= rules.pass_through_from_ns) return HitchResponse::kPassThrough;
  return hitch < rules.absorb_below_ns ? HitchResponse::kAbsorb : HitchResponse::kSpread;
}

/// What to add to a frame's positive `delta` towards `debt`, which is real time less game time and
/// may have either sign. The sum stays positive. A debt beyond the pass-through threshold, as a run
/// of smaller hitches can leave, is paid down to it at once: game time never lags by more.
constexpr Ns repayment(const tactus_hitch_rules& rules, Ns debt, Ns delta) {
  const auto unseen = static_cast<Ns>(rules.max_catch_up * static_cast<double>(delta));
  if (debt < 0) return std::max(debt, -unseen);
  return std::max(std::min(debt, unseen), debt - rules.pass_through_from_ns);
}

}  // namespace tactus::core
