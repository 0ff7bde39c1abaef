#pragma once

#include <tactus/pacer.h>

#include "library/base/time.hpp"

namespace tactus::model {

struct DisplaySpec {
  tactus_display_kind kind = TACTUS_DISPLAY_FIXED;
  double period_ns = period_of(60);  ///< On a variable display, the shortest.
  Ns first_vblank = 0;
  Ns latch = 0;  ///< How long before its flip a frame must be ready.
  /// How long a variable display can keep a frame before it scans it out again; 0 for no limit.
  Ns max_hold = 0;
  /// A fixed display puts off its vblank for a late frame, as headless Mutter does.
  bool waits_for_late_frames = false;
  int swap_interval = 1;  ///< The fewest refreshes from one flip to the next.
};

/// When queued frames flip, with time as an argument.
class Display {
 public:
  explicit Display(const DisplaySpec& spec) : spec_(spec) {}

  /// Queues the next frame, which is ready at the given time, and returns when it flips.
  Ns flip(Ns ready);

  /// The first vblank of a fixed display at or after `time`.
  [[nodiscard]] Ns next_vblank(Ns time) const;

  /// How often a variable display repeats a frame that stays for `duration`.
  [[nodiscard]] Ns repeats_within(Ns duration) const;

  /// Where the scanout is at `time`, from 0 at the top of the screen to 1 at the bottom.
  [[nodiscard]] double scanout_position(Ns time) const;

  /// Switches mode. Frames that are already queued keep their times.
  void change(const DisplaySpec& spec) { spec_ = spec; }

  [[nodiscard]] const DisplaySpec& spec() const { return spec_; }

 private:
  DisplaySpec spec_;
  Ns last_flip_ = kUnknown;
  Ns next_due_ = kUnknown;  ///< Where vblanks wait for late frames.
};

}  // namespace tactus::model
