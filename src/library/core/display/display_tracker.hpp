#pragma once

#include "library/core/display/display.hpp"
#include "library/core/display/display_facts.hpp"
#include "library/core/display/kind_learner.hpp"
#include "library/core/display/latch_learner.hpp"
#include "library/core/display/mailbox_detector.hpp"
#include "library/core/display/refresh_limit.hpp"
#include "library/core/display/vsync_clock.hpp"

namespace tactus::core {

/// Keeps a Display up to date. It takes each part from the facts where they have it, and from one
/// of the learners where they do not.
class DisplayTracker {
 public:
  /// How the frames that it learns from were paced.
  struct Pacing {
    std::int64_t swap_interval = 1;
    std::int64_t vblanks_per_image = 1;  ///< Exceeds swap_interval under a cap.
    bool gpu_is_reported = false;        ///< Recent frames had GPU times.
  };

  void configure(const tactus_display_config& config);
  void state_refresh(tactus_refresh_kind kind, Ns period);

  /// These two take reports as they come.
  void observe_vblank(Ns time);
  void observe_generated(Ns flip);
  void observe_present(LoggedFrame& frame);

  /// Takes each finished frame in order.
  void learn(const LoggedFrame& frame, const Pacing& pacing);

  /// How much earlier this frame should start, to see whether the refresh rate has doubled.
  [[nodiscard]] Ns probe_lead(FrameId id, double slowest_stage_work) const;

  [[nodiscard]] const Display& display() const { return display_; }

 private:
  /// A flip that came later than the next vblank, but before the one after.
  struct LateFlip {
    Ns delay = 0;   ///< 0 if there was none.
    Ns margin = 0;  ///< How long before that vblank its frame was ready.
  };

  bool feed_clock(Ns time);
  [[nodiscard]] Flip flip_of(const LoggedFrame& frame, Ns ready) const;
  void learn_from_flip(const LoggedFrame& frame, Flip flip, const Pacing& pacing);
  void learn_waits(const Flip& flip);
  void learn_latch(const LoggedFrame& frame, const Flip& flip, const Pacing& pacing);
  bool notice_moved_vblank(const Flip& flip);
  [[nodiscard]] bool was_shown_after_missing_its_vblank(const LoggedFrame& frame,
                                                        const Flip& flip) const;
  bool notice_growing_period();
  void learn_from_moved_vblank();
  [[nodiscard]] tactus_display_kind kind() const;
  void update_display();

  Display display_;
  DisplayFacts facts_;
  VsyncClock clock_;
  KindLearner kind_;
  RefreshLimit limit_;
  LatchLearner latch_;
  MailboxDetector mailbox_;

  /// From ready to displayed.
  Ns shortest_wait_ = kNever;
  double usual_wait_ = 0;
  int flips_past_ceiling_ = 0;  ///< In a row.

  double period_before_growth_ = 0;

  // Where the finished frames have got to.
  FrameId previous_id_ = 0;  ///< The latest that was displayed or discarded.
  Ns previous_flip_ = kUnknown;
  Ns first_ready_ = kUnknown;      ///< Of the frames since that flip.
  bool saw_a_frame_wait_ = false;  ///< For longer than the shortest wait.
  bool saw_generated_flip_ = false;
  LateFlip late_flip_;      ///< If that flip was one.
  Ns late_frame_wait_ = 0;  ///< The latch, where vblanks wait for late frames.
};

}  // namespace tactus::core
