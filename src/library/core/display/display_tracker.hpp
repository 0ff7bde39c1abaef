#pragma once

#include "library/core/display/flip_classifier.hpp"
#include "library/core/display/latch.hpp"
#include "library/core/display/vsync_clock.hpp"
#include "library/core/frame_log.hpp"

namespace tactus::core {

/// What the pacer knows about the display.
struct Display {
  tactus_display_kind kind = TACTUS_DISPLAY_AUTO;
  bool on_grid = false;  ///< It is fixed, and its vblanks are known.
  Grid grid;
  bool waits_for_late_frames = false;  ///< Its vblanks have been seen to move to a late frame.
  double period = 0;                   ///< On a variable display the shortest; 0 if unknown.
  Ns ceiling = 0;  ///< The shortest time between flips on a variable display; 0 on the others.
  Ns latch = 0;    ///< How long before it is displayed a frame must be ready.
};

/// Keeps a Display up to date from flips and vblanks.
class DisplayTracker {
 public:
  void set_kind(tactus_display_kind kind);
  /// A hint that is `kept_current` will be replaced when the mode changes.
  void set_hint(Ns period, bool kept_current);

  /// Returns whether the time lies on the grid.
  bool observe_vblank(Ns time);
  bool observe_flip(const LoggedFrame& frame);

  /// Learns from a finished frame. The settings ask for `wanted_step` vblanks between frames, and
  /// the display itself keeps them at least `swap_interval` apart.
  void learn(const LoggedFrame& frame, std::int64_t swap_interval, std::int64_t wanted_step);

  /// Frames that are each just in time would never show that the refresh rate has doubled, so now
  /// and then one goes early. Returns by how much this one should.
  [[nodiscard]] Ns probe_lead(FrameId id, double slowest_work) const;
  void begun(FrameId id, double slowest_work, bool probing);

  [[nodiscard]] const Display& display() const { return display_; }

 private:
  void learn_latch(const LoggedFrame& frame, Ns vblank, bool passed_over);
  void learn_from_restarts(const LoggedFrame& frame, Ns interval);
  void look_for_absent_vblanks(const LoggedFrame& frame, std::int64_t step,
                               std::int64_t wanted_step);
  void notice_new_period();
  [[nodiscard]] tactus_display_kind kind() const;
  void summarise();

  Display display_;
  tactus_display_kind told_ = TACTUS_DISPLAY_AUTO;
  VsyncClock clock_;
  FlipClassifier flips_;
  LatchLearner latch_;
  double latch_period_ = 0;  ///< The period that the latch was learned at.

  Ns quickest_wait_ = kLongestFrame;  ///< From ready to displayed, slowly forgotten.
  Ns suspected_margin_ = 0;  ///< Of the previous frame, if it may have restarted the cycle.
  FrameId previous_id_ = 0;
  Ns previous_flip_ = kUnknown;
  Ns first_ready_ = kUnknown;
  std::int64_t queued_step_ = 0;  ///< What divides the gaps in a run of queued frames.
  int queued_frames_ = 0;

  FrameId next_probe_ = 0;
  FrameId probe_interval_ = 0;
  FrameId last_probe_ = 0;
};

}  // namespace tactus::core
