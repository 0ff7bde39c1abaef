#pragma once

#include "core/flip_classifier.hpp"
#include "core/frame_log.hpp"
#include "core/latch.hpp"
#include "core/vsync_clock.hpp"

namespace tactus::core {

/// Everything that the pacer knows about the display.
class DisplayTracker {
 public:
  void set_kind(tactus_display_kind kind);
  void set_hint(Ns period);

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

  [[nodiscard]] tactus_display_kind kind() const;
  [[nodiscard]] bool on_grid() const { return clock_.locked() && kind() == TACTUS_DISPLAY_FIXED; }
  [[nodiscard]] const Grid& grid() const { return clock_.grid(); }
  /// The refresh period; on a variable display the shortest. 0 if unknown.
  [[nodiscard]] double period() const;
  /// The shortest time between flips on a variable display; 0 on the others.
  [[nodiscard]] double ceiling() const;
  /// How long before it is displayed a frame must be ready.
  [[nodiscard]] Ns latch() const { return to_ns(on_grid() ? latch_.latch() : flips_.delay()); }
  /// The number of the vblank that a timestamp, which may be late, belongs to.
  [[nodiscard]] std::int64_t vblank_of(Ns timestamp) const;

 private:
  void learn_grid(const LoggedFrame& frame, std::int64_t step, std::int64_t swap_interval,
                  std::int64_t wanted_step);
  void notice_new_period();

  tactus_display_kind told_ = TACTUS_DISPLAY_AUTO;
  VsyncClock clock_;
  FlipClassifier flips_;
  LatchLearner latch_;
  double latch_period_ = 0;  ///< The period that the latch was learned at.

  FrameId previous_id_ = 0;
  Ns previous_flip_ = kUnknown;
  std::int64_t queued_step_ = 0;  ///< What divides the gaps in a run of queued frames.
  int queued_frames_ = 0;

  FrameId next_probe_ = 0;
  FrameId probe_interval_ = 0;
  FrameId last_probe_ = 0;
};

}  // namespace tactus::core
