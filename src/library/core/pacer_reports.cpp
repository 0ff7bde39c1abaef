// How the pacer takes reports in.
#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "library/core/pacer.hpp"
#include "library/core/pacer_config.hpp"

namespace tactus::core {
namespace {

FrameId frame_of(const Span& span) {
  return span.id;
}
FrameId frame_of(const tactus_presentation& presentation) {
  return presentation.frame_id;
}
Ns end_of(const Span& span) {
  return span.end;
}
Ns end_of(const tactus_presentation& presentation) {
  return presentation.discarded != 0 ? kUnknown : presentation.display_ns;
}

}  // namespace

template <typename Report>
void Pacer::apply_or_defer(const Report& report, Deferred<Report>& deferred) {
  using namespace tuning::reports;
  const bool far_ahead = log_.holds(frame_of(report)) && end_of(report) > now_ + kFurthestAhead &&
                         end_of(report) <= now_ + kLongestFrame;
  if (far_ahead && deferred.count < deferred.reports.size()) {
    deferred.reports[deferred.count++] = report;
    plan_is_current_ = false;
  } else if (!apply(report)) {
    ++ignored_reports_;
  }
}

void Pacer::apply_deferred_reports(Ns latest_possible) {
  const auto apply_all = [&](auto& deferred) {
    for (const auto& report : std::span(deferred.reports).first(std::exchange(deferred.count, 0))) {
      if (end_of(report) > latest_possible || !apply(report)) ++ignored_reports_;
    }
  };
  apply_all(deferred_spans_);
  apply_all(deferred_presentations_);
}

void Pacer::report(const Span& span) {
  apply_or_defer(span, deferred_spans_);
}

void Pacer::report(const tactus_presentation& presentation) {
  if (!valid(presentation)) {
    ++ignored_reports_;
    return;
  }
  // What it says of the refresh rate is true even if its frame is too old to matter.
  if (presentation.refresh_kind != TACTUS_REFRESH_UNSTATED) {
    tracker_.state_refresh(presentation.refresh_kind, presentation.refresh_period_ns);
    plan_is_current_ = false;
  }
  apply_or_defer(presentation, deferred_presentations_);
}

bool Pacer::apply(const Span& span) {
  if (span.kind == Span::kInPresent) {
    const LoggedFrame* frame = log_.add_present_call(span.id, span.begin, span.end);
    // With no CPU stage reported, everything up to the present call is the game's.
    if (frame != nullptr && log_.newest() > last_cpu_report_ + tuning::reports::kUnreportedFrames) {
      infer_stage(span.id, TACTUS_STAGE_GAME, frame->start, span.begin);
    }
    return frame != nullptr;
  }
  const bool ends_stage = span.kind == Span::kEndOfStage;
  const LoggedFrame* frame = log_.add_span(span.id, span.stage, span.begin, span.end, ends_stage);
  if (frame == nullptr) return false;
  (span.stage == kGpu ? last_gpu_report_ : last_cpu_report_) = log_.newest();
  if (!ends_stage) return true;  // No plan depends on part of a stage.
  plan_is_current_ = false;
  if (span.id > last_reset_) pipeline_.observe(*frame, span.stage, now_);
  return true;
}

bool Pacer::apply(const tactus_presentation& presentation) {
  if (presentation.generated != 0) {
    if (log_.add_generated(presentation) == nullptr) return false;
    const bool on_a_vblank = presentation.discarded == 0 && presentation.sync != TACTUS_SYNC_TORN;
    if (on_a_vblank) tracker_.observe_generated(presentation.display_ns);
    plan_is_current_ = false;
    return true;
  }
  LoggedFrame* frame = log_.add_presentation(presentation);
  if (frame == nullptr) return false;
  plan_is_current_ = false;
  tracker_.observe_present(*frame);
  if (frame->discarded()) return true;

  const Ns displayed = frame->present.displayed;
  last_display_report_ = log_.newest();
  if (frame->id == last_reset_ + 1) delta_.move_origin(displayed - frame->predicted_display);

  // Without a grid, a frame is displayed when the GPU is done with it.
  const bool gpu_unreported = log_.newest() > last_gpu_report_ + tuning::reports::kUnreportedFrames;
  const Ns previous = log_.displayed_before(frame->id);
  // A flip that we held says nothing of the GPU.
  if (gpu_unreported && display().kind != TACTUS_DISPLAY_FIXED && known(previous) &&
      frame->ready() > frame->start && !frame->images.first_was_held) {
    infer_stage(frame->id, kGpu, std::max(frame->ready(), previous), frame->first_flip());
  }
  return true;
}

void Pacer::infer_stage(FrameId id, std::size_t stage, Ns begin, Ns end) {
  plan_is_current_ = false;
  const LoggedFrame* frame = log_.add_inferred_stage(id, stage, begin, end);
  if (frame != nullptr && id > last_reset_) pipeline_.observe(*frame, stage, now_);
}

void Pacer::expect_extra_work(tactus_stage stage, Ns extra) {
  if (!log_.announce_extra_work(static_cast<std::size_t>(stage), extra)) ++ignored_reports_;
  plan_is_current_ = false;
}

void Pacer::report_input(FrameId id, Ns time) {
  if (log_.add_input(id, time) == nullptr) ++ignored_reports_;
}

void Pacer::report_vblank(Ns time) {
  if (time != bounded(time) ||
      (known(now_) && std::abs(time - now_) > tuning::reports::kLongestFrame)) {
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
    return;
  }
  tracker_.state_refresh(period != 0 ? TACTUS_REFRESH_ADVERTISED : TACTUS_REFRESH_WITHDRAWN,
                         period);
  plan_is_current_ = false;
}

}  // namespace tactus::core
