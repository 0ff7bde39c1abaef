#pragma once

#include <tactus/pacer.h>

#include "library/base/time.hpp"

namespace tactus::core {

/// When a frame should start, and the last rule that moved it. Rules change it only through these
/// calls, so the reason cannot go stale.
class Start {
 public:
  /// kUnknown, which is before every time, means at once.
  explicit Start(tactus_reason reason = TACTUS_REASON_UNKNOWN, Ns time = kUnknown)
      : time_(time), reason_(reason) {}

  void not_before(Ns time, tactus_reason reason) {
    if (time > time_) *this = Start(reason, time);
  }
  void not_after(Ns time, tactus_reason reason) {
    if (time < time_) *this = Start(reason, time);
  }
  void bring_forward(Ns by, tactus_reason reason) {
    if (known(time_)) not_after(time_ - by, reason);
  }

  [[nodiscard]] Ns time() const { return time_; }
  [[nodiscard]] tactus_reason reason() const { return reason_; }

 private:
  Ns time_;
  tactus_reason reason_;
};

}  // namespace tactus::core
