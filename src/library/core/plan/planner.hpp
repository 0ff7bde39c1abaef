#pragma once

#include <tactus/pacer.h>

#include <array>

#include "library/core/display/display_tracker.hpp"
#include "library/core/plan/cadence.hpp"
#include "library/core/plan/slack.hpp"
#include "library/core/work/pipeline.hpp"

namespace tactus::core {

/// When the next frame should start, and why.
struct Plan {
  Ns start = kUnknown;  ///< kUnknown, which is before every time, if there is no reason to wait.
  tactus_state state = TACTUS_STATE_NO_REPORTS;
  Rate rate;
  Ns slack = 0;
  Ns previous_display = kUnknown;  ///< Of the newest frame, as projected.
  Ns vblank = kUnknown;            ///< The one that it aims at, if any.
  Ns ideal_start = kUnknown;       ///< Without a grid: the latest that would not delay its display.
  bool probing = false;
};

/// Everything that a plan is made from.
struct Situation {
  const tactus_pacer_config& config;
  const FrameLog& log;
  const Outlook& outlook;
  const Display& display;
  bool display_reporting;
  Ns probe_lead;
  Ns waiting_since;  ///< When the engine was first able to start this frame.
  Ns now;
};

/// Chooses start times, and learns from how they turn out.
class Planner {
 public:
  Plan plan(const Situation& situation);

  /// The planned frame has begun. Returns when it should be displayed.
  Ns commit(const Situation& situation, const Plan& plan, Ns overslept);

  void learn(const FrameLog& log, const LoggedFrame& frame, const Hindsight& hindsight,
             const Display& display);

 private:
  /// What was expected of a frame in flight.
  struct Expected {
    FrameId id = 0;
    Ns ready = kUnknown;        ///< If it aimed at a vblank.
    Ns ideal_start = kUnknown;  ///< If it did not.
    Ns display = kUnknown;      ///< The latest projection.
  };

  Ready project_displays(const Situation& situation);
  void aim_at_vblank(const Situation& situation, Ns previous_display, Plan& plan);
  void keep_fed(const Situation& situation, Plan& plan);
  Expected& expected(FrameId id) { return expected_[id % expected_.size()]; }

  SlackChooser vblank_slack_;
  SlackChooser feed_slack_;
  Cadence vblank_cadence_;
  Cadence start_cadence_;
  bool had_grid_ = false;
  std::array<Expected, 32> expected_;
};

}  // namespace tactus::core
