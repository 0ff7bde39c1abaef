#include "library/core/work/pipeline.hpp"

#include <algorithm>

#include "library/base/invariant.hpp"

namespace tactus::core {
namespace {

/// How much later than expected a stage will end, if it is still running this long after.
Ns further_delay(Ns overdue, Ns work) {
  using namespace tuning::stages;
  if (overdue <= 0 || overdue > kLongestOverdue) return 0;
  const Ns step = work / kOverdueStepsPerStage + kLeastOverdueStep;
  return (overdue / step + 1) * step;
}

double uncertainty_after(const WorkForecast& game) {
  const double overrun_errors = static_cast<double>(game.overrun(game.newest())) /
                                static_cast<double>(game.typical_error() + 1);
  return 1 + std::clamp(overrun_errors / tuning::stages::kDoubleUncertaintyErrors, 0.0, 1.0);
}

}  // namespace

void Pipeline::observe(const LoggedFrame& frame, std::size_t stage, Ns now) {
  Ns upstream_overrun = 0;
  for (std::size_t before = 0; before < stage; ++before) {
    upstream_overrun += stages_[before].forecast.overrun(frame.id);
  }
  stages_[stage].observe(frame, stage, upstream_overrun, now);
}

Hindsight Pipeline::learn(const FrameLog& log, const LoggedFrame& frame) {
  Hindsight hindsight;
  Upstream upstream{frame.start};
  bool complete = true;
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    StageModel& model = stages_[stage];
    const StageLog& own = frame.stages[stage];
    if (!frame.has(stage)) {
      if (log.arriving(stage)) {
        complete = false;
        hindsight.busy_time[stage] = to_ns(model.busy_time(model.forecast.level()));
      }
      continue;
    }
    hindsight.busy_time[stage] = own.work - model.shared_time(own.work);
    if (!frame.inferred(stage) || stage != kGpu) {
      const Ns certain = std::min(hindsight.busy_time[stage], own.end - upstream.end);
      hindsight.certain_busy_time = std::max(hindsight.certain_busy_time, certain);
    }
    if (!complete) continue;
    hindsight.work += model.learn_handoff(log, frame, stage, upstream);
    if (stage != 0 && log.holds(frame.id - 1) && log[frame.id - 1].has(stage)) {
      const Ns free = model.learn_shared_time(log[frame.id - 1].stages[stage], own, upstream);
      hindsight.unqueued_start = std::max(hindsight.unqueued_start, free - hindsight.work);
    }
    hindsight.work += own.work;
    upstream = {own.end, own.work};
  }
  if (!complete) hindsight.work = 0;
  return hindsight;
}

void Pipeline::project(const FrameLog& log, Ns now, Outlook& outlook) {
  FrameId first = log.newest();
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    if (log.arriving(stage)) first = std::min(first, log.newest_with(stage));
  }
  outlook.first_in_flight = first = std::max<FrameId>(first, 1);
  outlook.valid_until = kNever;
  assert_invariant(log.newest() + 1 - first <= outlook.ready.size());

  FreeTimes free{kUnknown, kUnknown, kUnknown, kUnknown};
  for (FrameId id = first; id <= log.newest(); ++id) {
    outlook.ready[id - first] = project_frame(log, log[id], now, free, outlook.valid_until);
  }
  project_next_frame(log, free, outlook);
}

ExpectedTime Pipeline::project_frame(const FrameLog& log, const LoggedFrame& frame, Ns now,
                                     FreeTimes& free, Ns& valid_until) {
  using namespace tuning::stages;
  Upstream upstream{frame.start};
  Ns ready = frame.start;
  Ns best_case_saving = 0;
  Ns upstream_overrun = 0;
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    if (!log.arriving(stage)) continue;
    StageModel& model = stages_[stage];
    Ns work = frame.stages[stage].work;
    Ns end = std::min(frame.stages[stage].end, now);
    if (frame.has(stage)) {
      upstream_overrun += model.forecast.overrun(frame.id);
      best_case_saving = 0;
    } else {
      work = model.forecast.predict(frame.id, upstream_overrun) + frame.announced_work[stage];
      end = std::max(upstream.end + model.handoff(upstream.work), free[stage]) + work;
      end = std::max(end, upstream.end);
      best_case_saving += kBestCaseErrors * model.forecast.typical_error();
      if (frame.id < log.newest_with(stage) || frame.has(kPresentation)) {
        end = std::min(end, now);  // It is over; only its report is missing.
      } else if (model.report_lag() <= kPromptReport) {
        // No report has come, so the stage was still running a moment ago.
        const Ns running_at = now - model.report_lag();
        valid_until = std::min(valid_until, end);
        if (const Ns delay = further_delay(running_at - end, work); delay > 0) {
          end += delay;
          best_case_saving = end - running_at;
        }
      }
    }
    free[stage] = end - model.shared_time(work);
    upstream = {end, work};
    ready = std::max(ready, end);
  }
  return {ready, ready - best_case_saving};
}

void Pipeline::project_next_frame(const FrameLog& log, const FreeTimes& free, Outlook& outlook) {
  Upstream upstream;  // Its times count from the frame's start.
  Ns error = 0;
  outlook.unqueued_start = kUnknown;
  outlook.slowest_work = 0;
  outlook.slowest_stage = 0;
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    if (!log.arriving(stage)) continue;
    StageModel& model = stages_[stage];
    WorkForecast& forecast = model.forecast;
    const Ns work = forecast.predict(log.newest() + 1, 0) + log.next_announced_work()[stage];
    const Ns begin = std::max(upstream.end + model.handoff(upstream.work), upstream.end - work);
    if (stage != 0) outlook.unqueued_start = std::max(outlook.unqueued_start, free[stage] - begin);
    upstream = {begin + work, work};
    error += forecast.typical_error();

    const double busy = model.busy_time(forecast.level() + forecast.pattern().mean_extra_work());
    if (busy > outlook.slowest_work) {
      outlook.slowest_work = busy;
      outlook.slowest_stage = stage;
    }
  }
  outlook.uncertainty_factor = uncertainty_after(stages_[TACTUS_STAGE_GAME].forecast);
  outlook.work = {upstream.end, upstream.end - tuning::stages::kBestCaseErrors * error};
  outlook.slowest_work_error = stages_[outlook.slowest_stage].forecast.typical_error();
}

Ns Pipeline::lead_for_heavy_frames(const FrameLog& log, std::size_t end_stage,
                                   double frame_time) const {
  double lead = 0;
  double light_frame_time = 0;  // The quickest that light frames can follow each other so far.
  for (std::size_t stage = 0; stage < end_stage; ++stage) {
    if (!log.arriving(stage)) continue;
    const StageModel& model = stages_[stage];
    const HeavyFramePattern& pattern = model.forecast.pattern();
    light_frame_time = std::max(light_frame_time, model.busy_time(model.forecast.level()));
    // Each frame up to a heavy one can win back only its own spare time.
    double shortfall = 0;
    for (FrameId ahead = 1; ahead < pattern.cycle(); ++ahead) {
      shortfall += light_frame_time + pattern.extra_work(log.newest() + 1 + ahead) - frame_time;
      lead = std::max(lead, shortfall);
    }
  }
  return to_ns(lead);
}

}  // namespace tactus::core
