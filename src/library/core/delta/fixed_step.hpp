#pragma once

#include <tactus/fixed_step.h>

#include "library/base/time.hpp"

namespace tactus::core {

/// Turns delta time into whole steps. When frames are about a whole number of steps long, a plain
/// accumulator lingers at the edge of a step, where the least jitter runs none and then two. This
/// one keeps the usual count until it is well past the edge.
class FixedStep {
 public:
  FixedStep(Ns step, Ns max_delta) : step_(step), max_delta_(max_delta) {}

  void reset() { *this = FixedStep(step_, max_delta_); }

  tactus_steps advance(Ns delta);

 private:
  Ns choose_count(Ns delta);

  Ns step_;
  Ns max_delta_;
  Ns unstepped_ = 0;     ///< Time taken in and not yet stepped; a little outside a step at most.
  Ns drawn_ = 0;         ///< The same as it is drawn, which is always inside the step.
  double mismatch_ = 0;  ///< How far recent frames are from whole steps, on average, in steps.
};

}  // namespace tactus::core
