#pragma once

#include <array>

#include "library/core/logged_frame.hpp"
#include "library/core/plan/trial.hpp"

namespace tactus::core {

/// Keeps account of the time that our own waits cost, and gives up latency until that is small.
///
/// It works from what finished frames really did, so it holds however wrong the plans were. Time
/// counts as lost only if all of these are true of it: we were holding frames back, every later
/// stage was idle, and the display and the cap would have taken a frame sooner.
///
/// That account takes the reports at their word. Where they may hide a harm, it runs a Trial.
class SafetyNet {
 public:
  enum class State : std::uint8_t {
    kPacing,         ///< The loss is within its allowance.
    kGivingBack,     ///< It is not, so frames start earlier, by more the more was lost.
    kStandingAside,  ///< Frames are not held at all for a while.
  };

  struct Frame {
    Ns interval = 0;  ///< Since the previous frame was displayed; 0 if this one was discarded.
    Ns latency = 0;
    Ns held = 0;
    std::array<Ns, kStages> busy_time{};  ///< How long it kept the next frame out of each stage.
    Ns shortest_interval = 0;             ///< That the display and the settings allow.
    Ns vblank_period = 0;                 ///< 0 unless the display is fixed.
    /// The longest that one stage certainly worked on it. Work that was only inferred, or that lay
    /// beside the stage before, may really have been waiting.
    Ns certain_busy_time = 0;
    /// In a mailbox a later start can raise latency, and without GPU times the planner cannot tell.
    bool latency_in_doubt = false;
  };

  /// Takes each finished frame in order.
  void observe(const Frame& frame);

  /// Cancels the debt, as when the time turns out to have been the display's own limit.
  void forgive();

  [[nodiscard]] State state() const { return state_; }
  /// Why no frame may be held now; TACTUS_REASON_UNKNOWN if frames may be.
  [[nodiscard]] tactus_reason reason_to_stand_aside() const;
  /// How much earlier than planned frames must start.
  [[nodiscard]] Ns given_back() const {
    return state_ == State::kGivingBack ? to_ns(tuning::safety::kGiveBackShare * debt_) : 0;
  }

 private:
  double time_lost_in(const Frame& frame);
  void update_state();
  void update_trial(const Frame& frame);

  State state_ = State::kPacing;
  /// Time lost beyond the allowance. It is negative while there is allowance saved up.
  double debt_ = -static_cast<double>(kNever);

  // How far ahead of the screen each part would be, had we held nothing.
  double start_ahead_by_ = 0;
  std::array<double, kStages> stage_ahead_by_{};

  double frame_time_ = 0;          ///< The mean of the shortest that frames could have taken.
  double frame_time_in_debt_ = 0;  ///< Its peak since the debt began.
  double mean_held_ = 0;
  std::uint64_t rest_frames_ = 0;  ///< How long it stood aside the last time.
  std::uint64_t frames_in_state_ = 0;

  double mean_uncertain_time_ = 0;  ///< Of each interval: what no certain limit explains.
  Trial trial_;
};

}  // namespace tactus::core
