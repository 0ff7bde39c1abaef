#pragma once

#include <tactus/stats.h>

#include "library/core/delta/paced_delta.hpp"
#include "library/core/display/display_tracker.hpp"
#include "library/core/frame_id_check.hpp"
#include "library/core/live_stats.hpp"
#include "library/core/plan/even_rate.hpp"
#include "library/core/plan/planner.hpp"
#include "library/core/plan/safety_net.hpp"

namespace tactus::core {

/// A stretch of time that the engine reports for a frame.
struct Span {
  enum Kind : std::uint8_t { kPartOfStage, kEndOfStage, kInPresent };

  Kind kind = kPartOfStage;
  FrameId id = 0;
  Ns begin = kUnknown;
  Ns end = kUnknown;
  std::size_t stage = 0;
};

/// The pacer behind the C API, with time as an argument and no locking. It has three jobs:
///
/// - Reports go into the log (pacer_reports.cpp).
/// - Each finished frame teaches the models of the display, the work and the errors, and is entered
///   in the safety net's account (pacer.cpp).
/// - Each question about the next start carries the frames in flight through the stages, and asks
///   the planner (pacer.cpp).
class Pacer {
 public:
  /// The config must have passed check().
  explicit Pacer(const tactus_pacer_config& config) { configure(config); }

  void configure(const tactus_pacer_config& config);
  [[nodiscard]] const tactus_pacer_config& config() const { return config_; }
  void reset();

  Ns next_start(Ns now);
  tactus_frame begin_frame(Ns now);
  /// It leaves the pacer's own idea of the time alone, so a simulation may ask ahead.
  Ns next_present(FrameId id, std::uint32_t image, Ns now);

  void expect_extra_work(tactus_stage stage, Ns extra);
  void report(const Span& span);
  void report(const tactus_presentation& presentation);
  void report_input(FrameId id, Ns time);
  void report_vblank(Ns time);
  void report_refresh(Ns period);

  /// The sink, which may be null, gets each frame as it finishes.
  void set_sink(tactus_frame_sink sink, void* user);
  /// Describes the frames that are not finished yet, as far as is known. They stay in flight.
  void send_unfinished_frames(tactus_frame_sink sink, void* user);

  [[nodiscard]] tactus_status status() const;
  [[nodiscard]] tactus_stats stats() const { return stats_.read(log_); }
  [[nodiscard]] const FrameLog& log() const { return log_; }

 private:
  /// Reports that end long after the latest time that we were told. Each is a hitch or nonsense,
  /// and the next time that we are told shows which.
  template <typename Report>
  struct Deferred {
    std::array<Report, tuning::reports::kDeferredReports> reports;
    std::size_t count = 0;
  };

  // pacer.cpp
  [[nodiscard]] const Display& display() const { return tracker_.display(); }
  [[nodiscard]] bool display_reporting() const { return log_.recent(last_display_report_); }
  [[nodiscard]] Situation situation() const;
  [[nodiscard]] tactus_reason reason_to_stand_aside() const;
  void update_plan(Ns now);
  void choose_even_rate();
  [[nodiscard]] tactus_reason reason_for_this_start() const;
  [[nodiscard]] Ns overslept() const;
  [[nodiscard]] PacedDelta::Frame delta_inputs(Ns predicted_display) const;
  void learn(const LoggedFrame& frame);
  void account_for(const LoggedFrame& frame, const Hindsight& hindsight);
  [[nodiscard]] Spacing spacing() const;
  [[nodiscard]] std::int64_t vblanks_for(std::uint32_t images) const;

  // pacer_reports.cpp
  template <typename Report>
  void apply_or_defer(const Report& report, Deferred<Report>& deferred);
  void apply_deferred_reports(Ns latest_possible);
  bool apply(const Span& span);
  bool apply(const tactus_presentation& presentation);
  void infer_stage(FrameId id, std::size_t stage, Ns begin, Ns end);

  // pacer_status.cpp
  void publish(LoggedFrame& frame, LiveStats& stats, tactus_frame_sink sink, void* user) const;
  [[nodiscard]] tactus_state state() const;
  [[nodiscard]] double shortest_frame_time() const;
  [[nodiscard]] Ns gpu_target() const;
  [[nodiscard]] tactus_limit limit() const;

  tactus_pacer_config config_{};
  tactus_frame_sink sink_ = nullptr;
  void* sink_user_ = nullptr;
  std::uint64_t ignored_reports_ = 0;
  Deferred<Span> deferred_spans_;
  Deferred<tactus_presentation> deferred_presentations_;

  Ns now_ = kUnknown;       ///< The latest time that we were told.
  Ns asked_at_ = kUnknown;  ///< When the next frame was first asked about.
  bool plan_is_current_ = false;
  Plan plan_;
  Plan plan_slept_on_;  ///< The latest that told the engine to wait for the next frame, if any.
  Outlook outlook_;

  // The newest frame at the time of each.
  FrameId last_cpu_report_ = 0;
  FrameId last_gpu_report_ = 0;
  FrameId last_display_report_ = 0;
  FrameId last_reset_ = 0;
  FrameId last_hold_ = 0;
  FrameId last_present_question_ = 0;

  /// Where the safety net's account has got to: the previous frame's flip, or else its being ready.
  Ns accounted_until_ = kUnknown;
  bool accounted_by_flips_ = false;

  DisplayTracker tracker_;
  Pipeline pipeline_;
  Planner planner_;
  EvenRate even_rate_;
  SafetyNet safety_net_;
  FrameIdCheck id_check_;
  PacedDelta delta_;
  LiveStats stats_;
  FrameLog log_;
};

}  // namespace tactus::core
