#pragma once

#include "library/base/time.hpp"

namespace tactus::adapters {

/// Counts the presents that a source of display times has left unanswered.
class Silence {
 public:
  /// Returns whether the source is now overdue.
  bool presented(Ns now) {
    if (!known(first_present_)) first_present_ = now;
    if (presents_ <= kPatientPresents) ++presents_;
    return presents_ > kPatientPresents && now - first_present_ > kPatience;
  }

 private:
  // Both must pass, so that neither a loading screen nor a very fast loop condemns a source.
  static constexpr int kPatientPresents = 20;
  static constexpr Ns kPatience = 500 * kMillisecond;

  Ns first_present_ = kUnknown;
  int presents_ = 0;
};

}  // namespace tactus::adapters
