#pragma once

#include <tactus/stats.h>

#include "library/core/delta/paced_delta.hpp"
#include "library/core/delta/smoother.hpp"
#include "library/core/display/display_tracker.hpp"
#include "library/core/frame_log.hpp"
#include "library/core/live_stats.hpp"
#include "library/core/plan/planner.hpp"
#include "library/core/report.hpp"
#include "library/core/work/pipeline.hpp"

namespace tactus::core {

/// The pacer behind the C API, with time as an argument and no locking. Reports go into the log;
/// each question projects the frames in flight and plans; each finished frame teaches the models.
class Pacer {
 public:
  /// The config must have passed check().
  explicit Pacer(const tactus_pacer_config& config) { configure(config); }

  void configure(const tactus_pacer_config& config);
  [[nodiscard]] const tactus_pacer_config& config() const { return config_; }
  void reset();
  void set_sink(tactus_frame_sink sink, void* user);

  Ns next_start(Ns now);
  tactus_frame begin_frame(Ns now);

  void expect_extra_work(tactus_stage stage, Ns extra);
  void report(const Report& report);
  void report_vblank(Ns time);
  void report_refresh(Ns period);

  [[nodiscard]] tactus_status status() const;
  [[nodiscard]] tactus_stats stats() const { return stats_.read(log_); }
  [[nodiscard]] const FrameLog& log() const { return log_; }

 private:
  [[nodiscard]] const Display& display() const { return tracker_.display(); }
  [[nodiscard]] bool display_reporting() const { return log_.recent(last_display_report_); }
  [[nodiscard]] Situation situation() const;
  [[nodiscard]] Ns overslept() const;
  void update_plan(Ns now);
  Ns choose_delta(Ns shown);
  void release_held_reports();
  void apply(const Report& report);
  bool apply_span(const Report& report);
  bool apply_present(const Report& report);
  bool apply_displayed(const Report& report);
  void infer(FrameId id, std::size_t stage, Ns begin, Ns end);
  void learn(LoggedFrame& frame);
  void publish(LoggedFrame& frame);
  [[nodiscard]] std::int64_t wanted_step() const;
  [[nodiscard]] tactus_limit limit() const;

  tactus_pacer_config config_{};
  Ns advertised_period_ = 0;
  tactus_frame_sink sink_ = nullptr;
  void* sink_user_ = nullptr;
  std::uint64_t ignored_reports_ = 0;
  /// Reports that end long after the latest time that we were told: a hitch, or nonsense.
  std::array<Report, 16> held_reports_;
  std::size_t held_count_ = 0;

  Ns now_ = kUnknown;            ///< The latest time that we were told.
  Ns waiting_since_ = kUnknown;  ///< When the next frame was first asked about.
  bool plan_is_current_ = false;
  Plan plan_;
  Plan told_;  ///< The latest that asked the engine to wait for the next frame, if any.
  Outlook outlook_;

  // The newest frame at the time of each.
  FrameId last_cpu_report_ = 0;
  FrameId last_gpu_report_ = 0;
  FrameId last_display_report_ = 0;
  FrameId last_reset_ = 0;

  DisplayTracker tracker_;
  Pipeline pipeline_;
  Planner planner_;
  PacedDelta delta_;
  Smoother smoother_{{}};
  FrameId smoothed_frames_ = 0;  ///< In a row.
  double content_fraction_ = 0;
  LiveStats stats_;
  FrameLog log_;
};

}  // namespace tactus::core
