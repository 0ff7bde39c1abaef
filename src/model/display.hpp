#pragma once

#include <tactus/pacer.h>

#include "core/time.hpp"

namespace tactus::model {

struct DisplaySpec {
  tactus_display_kind kind = TACTUS_DISPLAY_FIXED;
  double period_ns = period_of(60);  ///< On a variable display, the shortest.
  Ns first_vblank = 0;
  Ns latch = 0;  ///< How long before its vblank a frame must be ready.
};

/// When queued frames flip, with time as an argument.
class Display {
 public:
  explicit Display(const DisplaySpec& spec) : spec_(spec) {}

  /// Queues the next frame, which is ready at the given time, and returns when it is displayed.
  Ns flip(Ns ready);

  /// The first vblank of a fixed display at or after `time`.
  [[nodiscard]] Ns next_vblank(Ns time) const;

  /// Switches mode. Frames that are already queued keep their times.
  void change(const DisplaySpec& spec) { spec_ = spec; }

  [[nodiscard]] const DisplaySpec& spec() const { return spec_; }

 private:
  DisplaySpec spec_;
  Ns last_flip_ = kUnknown;
};

}  // namespace tactus::model
