// How the pacer takes reports in.
#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "library/core/pacer.hpp"
#include "library/core/pacer_config.hpp"

namespace tactus::core {
namespace {

/// A stage that has gone unreported for this many frames is worked out from the other reports.
constexpr FrameId kFramesToInfer = 8;
/// Some APIs give a flip's time ahead of it, but not this far.
constexpr Ns kFurthestAhead = 250 * kMillisecond;

}  // namespace

void Pacer::report(const Report& report) {
  // No plan depends on part of a stage, or on a present call that stands in for none.
  if (report.kind != Report::kSpan && report.kind != Report::kPresentCall) plan_is_current_ = false;
  const bool doubtful = log_.holds(report.id) && report.end > now_ + kFurthestAhead &&
                        report.end <= now_ + kLongestFrame;
  if (doubtful && held_count_ < held_reports_.size()) {
    held_reports_[held_count_++] = report;
    plan_is_current_ = false;
  } else {
    apply(report);
  }
}

void Pacer::release_held_reports() {
  for (const Report& report : std::span(held_reports_).first(std::exchange(held_count_, 0))) {
    if (report.end <= now_ + kFurthestAhead) {
      apply(report);
    } else {
      ++ignored_reports_;
    }
  }
}

void Pacer::apply(const Report& report) {
  bool accepted = false;
  switch (report.kind) {
    case Report::kSpan:
    case Report::kStage:
      accepted = apply_span(report);
      break;
    case Report::kPresentCall:
      accepted = apply_present(report);
      break;
    case Report::kDisplayed:
      accepted = apply_displayed(report);
      break;
    case Report::kDiscarded:
      accepted = log_.add_discarded(report.id) != nullptr;
      break;
  }
  if (!accepted) ++ignored_reports_;
}

bool Pacer::apply_span(const Report& report) {
  const bool last = report.kind == Report::kStage;
  const LoggedFrame* frame = log_.add_span(report.id, report.stage, report.begin, report.end, last);
  if (frame == nullptr) return false;
  (report.stage == kGpu ? last_gpu_report_ : last_cpu_report_) = log_.newest();
  if (last && report.id > last_reset_) pipeline_.observe(*frame, report.stage, now_);
  return true;
}

bool Pacer::apply_present(const Report& report) {
  const LoggedFrame* frame = log_.add_present(report.id, report.begin, report.end);
  if (frame == nullptr) return false;
  if (log_.newest() > last_cpu_report_ + kFramesToInfer)
    infer(report.id, TACTUS_STAGE_GAME, frame->start, report.begin);
  return true;
}

bool Pacer::apply_displayed(const Report& report) {
  LoggedFrame* frame = log_.add_displayed(report.id, report.end);
  if (frame == nullptr) return false;
  last_display_report_ = log_.newest();
  if (report.id == last_reset_ + 1) delta_.move_origin(report.end - frame->predicted_display);
  frame->on_grid = tracker_.observe_flip(*frame);

  // Without a grid, a frame is displayed when the GPU is done with it.
  const bool gpu_unreported = log_.newest() > last_gpu_report_ + kFramesToInfer;
  if (!gpu_unreported || display().kind == TACTUS_DISPLAY_FIXED) return true;
  const Ns previous = log_.holds(report.id - 1) ? log_[report.id - 1].displayed : kUnknown;
  if (frame->ready() > frame->start && known(previous))
    infer(report.id, kGpu, std::max(frame->ready(), previous), report.end);
  return true;
}

void Pacer::infer(FrameId id, std::size_t stage, Ns begin, Ns end) {
  plan_is_current_ = false;
  const LoggedFrame* frame = log_.infer_stage(id, stage, begin, end);
  if (frame != nullptr && id > last_reset_) pipeline_.observe(*frame, stage, now_);
}

void Pacer::expect_extra_work(tactus_stage stage, Ns extra) {
  if (!log_.announce_extra_work(static_cast<std::size_t>(stage), extra)) ++ignored_reports_;
  plan_is_current_ = false;
}

void Pacer::report_vblank(Ns time) {
  if (time != bounded(time) || (known(now_) && std::abs(time - now_) > kLongestFrame)) {
    ++ignored_reports_;
    return;
  }
  tracker_.observe_vblank(time);
  last_display_report_ = log_.newest();
  plan_is_current_ = false;
}

void Pacer::report_refresh(Ns period) {
  if (!valid_period_hint(period)) {
    ++ignored_reports_;
  } else if (period != 0 && period != advertised_period_) {
    advertised_period_ = period;
    tracker_.set_hint(period, true);
    plan_is_current_ = false;
  }
}

}  // namespace tactus::core
