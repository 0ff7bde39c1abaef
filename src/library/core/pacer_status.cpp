// What the pacer tells others of itself and of its frames.
#include <algorithm>

#include "library/core/pacer.hpp"

namespace tactus::core {

void Pacer::set_sink(tactus_frame_sink sink, void* user) {
  sink_ = sink;
  sink_user_ = user;
}

void Pacer::send_unfinished_frames(tactus_frame_sink sink, void* user) {
  apply_deferred_reports(kNever);
  LiveStats stats = stats_;  // Copies, since these frames will be counted when they do finish.
  for (FrameId id = log_.newest_finished() + 1; id <= log_.newest(); ++id) {
    LoggedFrame frame = log_[id];
    publish(frame, stats, sink, user);
  }
}

void Pacer::publish(LoggedFrame& frame, LiveStats& stats, tactus_frame_sink sink,
                    void* user) const {
  frame.vblanks_per_image = display().on_grid ? static_cast<std::uint32_t>(vblanks_for(1)) : 0;
  stats.add(frame, display().on_grid ? display().period : 0,
            vblanks_for(frame.images.generated + 1));
  if (sink == nullptr) return;
  const tactus_frame_times times = frame.times();
  sink(user, &times);
}

tactus_state Pacer::state() const {
  if (config_.mode == TACTUS_MODE_OFF) return TACTUS_STATE_OFF;
  const tactus_display_kind kind = display().kind;
  const bool knows_display =
      display_reporting() &&
      (display().on_grid || kind == TACTUS_DISPLAY_VARIABLE || kind == TACTUS_DISPLAY_IMMEDIATE);
  if (!knows_display && outlook_.slowest_work == 0) return TACTUS_STATE_NO_REPORTS;
  const bool idle = log_.newest() > last_hold_ + tuning::safety::kIdleFrames;
  if (idle || reason_to_stand_aside() != TACTUS_REASON_UNKNOWN) return TACTUS_STATE_STANDING_ASIDE;
  return knows_display ? TACTUS_STATE_DISPLAY : TACTUS_STATE_STAGES;
}

/// That the display allows; 0 if it sets no limit.
double Pacer::shortest_frame_time() const {
  const double period =
      display().on_grid ? display().period : static_cast<double>(display().ceiling());
  return period * spacing().refreshes_per_frame();
}

Ns Pacer::gpu_target() const {
  using namespace tuning::present;
  // An even rate is a fallback, which a lower resolution should make unnecessary.
  double budget = std::max(plan_.rate.interval, shortest_frame_time());
  if (plan_.rate.limit == TACTUS_LIMIT_EVEN_RATE) budget /= even_rate_.divisor();
  const double spare =
      std::clamp(kGpuTargetErrors * static_cast<double>(pipeline_.typical_error(kGpu)),
                 kGpuTargetSpareShare * budget, budget / 2);
  return to_ns(budget - spare);
}

tactus_limit Pacer::limit() const {
  const double display_interval = shortest_frame_time();
  if (outlook_.slowest_work > std::max(plan_.rate.interval, display_interval)) {
    const bool knows_display = display_reporting() && display().kind != TACTUS_DISPLAY_AUTO;
    const auto frame_time = static_cast<double>(stats().frame.average_ns);
    const bool busy = outlook_.slowest_work > tuning::reports::kBusyStageShare * frame_time;
    if (!knows_display && !busy) return TACTUS_LIMIT_UNKNOWN;
    return static_cast<tactus_limit>(TACTUS_LIMIT_GAME + outlook_.slowest_stage);
  }
  if (plan_.rate.interval >= display_interval || display().on_grid) return plan_.rate.limit;
  return TACTUS_LIMIT_DISPLAY;
}

tactus_status Pacer::status() const {
  return {.state = state(),
          .limit = limit(),
          .display_kind = display().kind,
          .locked = display().on_grid ? 1U : 0U,
          .refresh_period_ns = display().period,
          .latch_ns = display().latch,
          .slack_ns = plan_.slack,
          .work_ns = outlook_.work.likely,
          .ignored_reports = ignored_reports_,
          .reason = log_[log_.newest()].reason,
          .generated_frames = config().generated_frames,
          .given_back_ns = safety_net_.given_back(),
          .gpu_target_ns = gpu_target()};
}

}  // namespace tactus::core
