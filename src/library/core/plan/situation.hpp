#pragma once

#include <tactus/pacer.h>

#include "library/core/display/display.hpp"
#include "library/core/plan/cadence.hpp"
#include "library/core/work/pipeline.hpp"

namespace tactus::core {

/// Everything that a plan is made from.
struct Situation {
  const tactus_pacer_config& config;
  const FrameLog& log;
  const Pipeline& pipeline;
  const Outlook& outlook;
  const Display& display;
  Spacing spacing;
  bool holds_presents;     ///< The program has been asking when to present.
  bool display_reporting;  ///< Flips or vblanks have been reported lately.
  Ns probe_lead;           ///< See DisplayTracker::probe_lead.
  /// Why the frame must not be held at all; TACTUS_REASON_UNKNOWN if it may be.
  tactus_reason reason_to_stand_aside;
  Ns given_back;  ///< See SafetyNet::given_back.
  Ns asked_at;    ///< When the engine was first able to start this frame.
  Ns now;

  [[nodiscard]] bool on_grid() const { return display.on_grid && display_reporting; }
};

}  // namespace tactus::core
