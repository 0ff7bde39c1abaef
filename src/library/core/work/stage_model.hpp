#pragma once

#include "library/core/frame_log.hpp"
#include "library/core/work/work_forecast.hpp"

namespace tactus::core {

/// A frame's progress up to some stage: when the stage before ended, and how long it worked.
struct Upstream {
  Ns end = 0;
  Ns work = 0;
};

/// What is known of one stage of the engine: its work, how it joins the stage before, how soon it
/// can take the next frame, and how late its reports come.
class StageModel {
 public:
  /// The stage has just been reported. `now` is the latest time that the pacer was told.
  void observe(const LoggedFrame& frame, std::size_t stage, Ns upstream_overrun, Ns now);

  /// Learns from a finished frame, and returns its handoff with any waiting left out.
  Ns learn_handoff(const FrameLog& log, const LoggedFrame& frame, std::size_t stage,
                   const Upstream& upstream);
  /// Learns from two frames in a row, and returns when the stage could have taken the second.
  Ns learn_shared_time(const StageLog& previous, const StageLog& own, const Upstream& upstream);

  /// From the end of the stage before until this one's work begins, if nothing holds it up.
  /// Unreported work makes it positive, and overlap within a frame negative.
  [[nodiscard]] Ns handoff(Ns upstream_work) const {
    if (overlap_share_ == 0) return gap_;
    return gap_ - to_ns(overlap_share_ * static_cast<double>(upstream_work));
  }

  /// The last part of this much work, during which the next frame can already use the stage. A GPU
  /// with async compute has one. It adds to a frame's latency, but not to the frame time.
  [[nodiscard]] Ns shared_time(Ns work) const {
    return shared_time_share_ == 0 ? 0 : to_ns(shared_time_share_ * static_cast<double>(work));
  }
  /// How long this much work keeps the next frame out.
  [[nodiscard]] double busy_time(double work) const { return (1 - shared_time_share_) * work; }

  [[nodiscard]] Ns report_lag() const { return report_lag_; }

  WorkForecast forecast;

 private:
  Ns gap_ = 0;
  double overlap_share_ = 0;      ///< Of the upstream stage's work.
  double shared_time_share_ = 0;  ///< Of its own work.
  Ns report_lag_ = tuning::stages::kFirstReportLag;
};

}  // namespace tactus::core
