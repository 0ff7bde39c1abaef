#pragma once

#include <array>

#include "library/core/plan/cadence.hpp"
#include "library/core/plan/flip_forecast.hpp"
#include "library/core/plan/slack_learner.hpp"
#include "library/core/plan/start.hpp"

namespace tactus::core {

/// When the next frame should start, and why.
struct Plan {
  Start start;
  Rate rate;
  Ns slack = 0;
  Ns previous_display = kUnknown;  ///< Of the newest frame, as forecast.
  Ns vblank = kUnknown;            ///< The flip that its first image aims at, if any.
  bool holds_present = false;      ///< The present is to be held for that flip.
  /// If it aims at no vblank: the latest start that delays neither a stage nor the display.
  Ns ideal_start = kUnknown;
  bool feeds_mailbox_freely = false;
  bool probes_refresh = false;
};

/// Chooses start times, and learns from how they turn out. docs/planning.md goes through its rules.
class Planner {
 public:
  Plan plan(const Situation& situation);

  /// The planned frame has begun, `overslept` later than it was told to.
  ImagePlan commit(const Situation& situation, const Plan& plan, Ns overslept);

  /// Takes each finished frame in order.
  void learn(const FrameLog& log, const LoggedFrame& frame, const Hindsight& hindsight,
             const Display& display);

 private:
  /// What was forecast for a frame in flight, to be compared with what happened.
  struct Forecast {
    FrameId id = 0;
    Ns ready = kUnknown;
    double uncertainty_factor = 1;
    Ns ideal_start = kUnknown;
  };

  [[nodiscard]] bool should_aim_at_vblank(const Situation& situation, const Plan& plan);
  void aim_at_vblank(const Situation& situation, Ns previous_display, Plan& plan);
  void aim_at_turn(const Situation& situation, Ns previous_display, Plan& plan);
  void start_in_time_for_flip(const Situation& situation, Plan& plan);
  void keep_stages_fed(const Situation& situation, Plan& plan);
  [[nodiscard]] double learned_vblank_slack(const Situation& situation, const Plan& plan);
  [[nodiscard]] Ns vblank_slack(const Situation& situation, const Plan& plan);
  [[nodiscard]] Ns stage_slack(const Situation& situation) const;

  FlipForecast flips_;
  SlackLearner ready_errors_;
  SlackLearner ideal_start_errors_;
  Cadence vblank_cadence_;
  Cadence start_cadence_;
  bool feeding_mailbox_freely_ = false;
  std::array<Forecast, tuning::reports::kLoggedFrames> forecasts_;
};

}  // namespace tactus::core
