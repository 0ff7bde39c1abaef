#include "library/core/work/pipeline.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::core {
namespace {

/// A stage that begins this soon after something was freed is taken to have waited for it.
constexpr Ns kWakeTime = 250 * kMicrosecond;
constexpr Ns kFramesToLearnHandoff = 5;
constexpr Ns kLuck = 4;  // In spreads.
/// Silence means that a stage is still running only if its reports are known to come this soon.
constexpr Ns kPromptReport = kMillisecond;
constexpr Ns kFramesToForgetLag = 100;
/// A report this overdue is more likely lost than late.
constexpr Ns kLongestOverdue = 25 * kMillisecond;

bool just_after(Ns time, Ns event) {
  return known(event) && time >= event - kWakeTime && time <= event + kWakeTime;
}

/// Whether a stage may have been held up by an earlier frame. Counting such a wait as work would
/// make us start earlier, which makes the wait longer, until the queue is full.
bool may_have_waited(const FrameLog& log, const LoggedFrame& frame, std::size_t stage) {
  if (stage == 0 || !log.holds(frame.id - 1)) return false;
  const LoggedFrame& previous = log[frame.id - 1];
  const StageLog& own = frame.stages[stage];
  const Ns free = previous.stages[stage].end;
  if (known(free) && own.end - own.work <= free + kWakeTime) return true;
  if (frame.has(stage - 1) && own.resumed <= previous.ready() + kWakeTime) return true;
  for (FrameId back = 1; back <= 3 && log.holds(frame.id - back); ++back) {
    if (just_after(own.resumed, log[frame.id - back].displayed)) return true;
  }
  return false;
}

/// How much later than projected a stage will end, if it is still running this long after. It grows
/// in steps, so that a caller who asks again at each answer is not kept spinning.
Ns further_delay(Ns overdue, Ns work) {
  if (overdue <= 0 || overdue > kLongestOverdue) return 0;
  const Ns step = work / 8 + 50 * kMicrosecond;
  return (overdue / step + 1) * step;
}

}  // namespace

void Pipeline::observe(const LoggedFrame& frame, std::size_t stage, Ns last_asked) {
  const StageLog& log = frame.stages[stage];
  Stage& model = stages_[stage];
  const bool lost_one = model.work.newest() != 0 && frame.id != model.work.newest() + 1;
  const Ns lag = lost_one ? kLongestOverdue : std::min(last_asked - log.end, kLongestOverdue);
  model.report_lag = std::max(lag, model.report_lag - model.report_lag / kFramesToForgetLag);

  Ns surprise = 0;
  for (std::size_t before = 0; before < stage; ++before)
    surprise += stages_[before].work.surprise(frame.id);
  model.work.observe(frame.id, std::max<Ns>(0, log.work - frame.extra_work[stage]), surprise);
}

Hindsight Pipeline::learn(const FrameLog& log, const LoggedFrame& frame) {
  Hindsight hindsight;
  Ns upstream_end = frame.start;
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    if (!frame.has(stage)) {
      if (log.arriving(stage)) return {};
      continue;
    }
    Stage& model = stages_[stage];
    const StageLog& own = frame.stages[stage];
    Ns handoff = own.end - own.work - upstream_end;
    if (may_have_waited(log, frame, stage)) handoff = std::min(handoff, model.handoff);
    const Ns limit = std::abs(model.handoff) / 2 + 2 * kMillisecond;
    model.handoff += std::clamp(handoff - model.handoff, -limit, limit) / kFramesToLearnHandoff;
    // An overlap from heavier frames would otherwise stay, as it makes every frame seem to wait.
    model.handoff = std::max(model.handoff, -2 * std::max<Ns>(0, hindsight.work));

    hindsight.work += handoff;
    if (stage != 0 && log.holds(frame.id - 1) && log[frame.id - 1].has(stage)) {
      const Ns free = log[frame.id - 1].stages[stage].end;
      hindsight.feed_start = std::max(hindsight.feed_start, free - hindsight.work);
    }
    hindsight.work += own.work;
    upstream_end = own.end;
  }
  return hindsight;
}

void Pipeline::project(const FrameLog& log, Ns now, Outlook& outlook) {
  outlook.first = log.newest();
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    if (log.arriving(stage)) outlook.first = std::min(outlook.first, log.newest_with(stage));
  }
  outlook.first = std::max<FrameId>(outlook.first, 1);
  outlook.holds_until = kNever;

  StageEnds free{kUnknown, kUnknown, kUnknown, kUnknown};
  for (FrameId id = outlook.first; id <= log.newest(); ++id) {
    outlook.ready[id - outlook.first] = project_frame(log, log[id], now, free, outlook.holds_until);
  }
  project_next(log, free, outlook);
}

Ready Pipeline::project_frame(const FrameLog& log, const LoggedFrame& frame, Ns now,
                              StageEnds& free, Ns& holds_until) {
  Ns end = frame.start;
  Ns ready = end;
  Ns luck = 0;
  Ns surprise = 0;
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    if (!log.arriving(stage)) continue;
    Stage& model = stages_[stage];
    if (frame.has(stage)) {
      end = std::min(frame.stages[stage].end, now);
      surprise += model.work.surprise(frame.id);
      luck = 0;
    } else {
      const Ns work = model.work.predict(frame.id, surprise) + frame.extra_work[stage];
      end = std::max(end + model.handoff, free[stage]) + work;
      luck += kLuck * model.work.spread();
      if (frame.id < log.newest_with(stage) || frame.has(kFate)) {
        end = std::min(end, now);  // It is over; only its report is missing.
      } else if (model.report_lag <= kPromptReport) {
        const Ns silent_until = now - model.report_lag;
        holds_until = std::min(holds_until, end);
        if (const Ns delay = further_delay(silent_until - end, work); delay > 0) {
          end += delay;
          luck = end - silent_until;
        }
      }
    }
    free[stage] = end;
    ready = std::max(ready, end);
  }
  return {ready, ready - luck};
}

void Pipeline::project_next(const FrameLog& log, const StageEnds& free, Outlook& outlook) {
  Ns work = 0;
  Ns spread = 0;
  Ns feed_start = kUnknown;
  double slowest_work = 0;
  std::size_t slowest = 0;
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    if (!log.arriving(stage)) continue;
    Stage& model = stages_[stage];
    work = std::max<Ns>(0, work + model.handoff);
    if (stage != 0) feed_start = std::max(feed_start, free[stage] - work);
    work += model.work.predict(log.newest() + 1, 0) + log.next_extra_work()[stage];
    spread += model.work.spread();
    if (model.work.level() > slowest_work) {
      slowest_work = model.work.level();
      slowest = stage;
    }
  }
  outlook.work = work;
  outlook.luck = kLuck * spread;
  outlook.feed_start = feed_start;
  outlook.slowest_work = slowest_work;
  outlook.slowest_spread = stages_[slowest].work.spread();
  outlook.slowest_stage = slowest;
}

}  // namespace tactus::core
