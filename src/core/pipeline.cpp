#include "core/pipeline.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::core {
namespace {

/// A stage that begins this soon after something was freed is taken to have waited for it.
constexpr Ns kWakeTime = 250 * kMicrosecond;
constexpr double kHandoffGain = 0.2;
constexpr double kLuck = 4;  // In spreads.
/// Silence means that a stage is still running only if its reports are known to come this soon.
constexpr double kPromptReport = kMillisecond;
constexpr double kLagDecay = 0.99;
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

}  // namespace

void Pipeline::observe(const LoggedFrame& frame, std::size_t stage, Ns last_asked) {
  const StageLog& log = frame.stages[stage];
  Stage& model = stages_[stage];
  const Ns usual_work = std::max<Ns>(0, log.work - frame.extra_work[stage]);
  const bool lost_one = model.work.newest() != 0 && frame.id != model.work.newest() + 1;
  model.work.observe(frame.id, static_cast<double>(usual_work), upstream_surprise(frame.id, stage));
  const Ns lag = lost_one ? kLongestOverdue : std::min(last_asked - log.end, kLongestOverdue);
  model.report_lag = std::max(static_cast<double>(lag), model.report_lag * kLagDecay + 1);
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
    auto handoff = static_cast<double>(own.end - own.work - upstream_end);
    if (may_have_waited(log, frame, stage)) handoff = std::min(handoff, model.handoff);
    const double limit = 0.5 * std::abs(model.handoff) + 2 * kMillisecond;
    model.handoff += kHandoffGain * std::clamp(handoff - model.handoff, -limit, limit);

    hindsight.work += to_ns(handoff);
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
  std::array<std::size_t, kStages> active_stages{};
  std::size_t active_count = 0;
  outlook.first = log.arriving(kFate) ? log.newest_with(kFate) : log.newest();
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    if (!log.arriving(stage)) continue;
    active_stages[active_count++] = stage;
    outlook.first = std::min(outlook.first, log.newest_with(stage));
  }
  outlook.first = std::max<FrameId>(outlook.first, 1);

  std::array<Ns, kStages> free;
  free.fill(kUnknown);
  for (FrameId id = outlook.first; id <= log.newest(); ++id) {
    const LoggedFrame& frame = log[id];
    Ns end = frame.start;
    Ns ready = end;
    Ns luck = 0;
    for (std::size_t i = 0; i < active_count; ++i) {
      const std::size_t stage = active_stages[i];
      if (frame.has(stage)) {
        end = std::min(frame.stages[stage].end, now);
        luck = 0;
      } else {
        const Projected projected = project_stage(frame, stage, end, free[stage]);
        end = projected.end;
        luck += to_ns(kLuck * stages_[stage].work.spread());
        if (id < log.newest_with(stage) || frame.has(kFate)) {
          end = std::min(end, now);
        } else if (const Ns overdue = overdue_by(stage, projected, now); overdue > 0) {
          end += overdue;
          luck = end - now + to_ns(stages_[stage].report_lag);
        }
      }
      free[stage] = end;
      ready = std::max(ready, end);
    }
    outlook.ready[id - outlook.first] = {ready, ready - luck};
  }

  outlook.work = outlook.luck = 0;
  outlook.feed_start = kUnknown;
  outlook.slowest_work = outlook.slowest_spread = 0;
  for (std::size_t i = 0; i < active_count; ++i) {
    const std::size_t stage = active_stages[i];
    Stage& model = stages_[stage];
    outlook.work = std::max<Ns>(0, outlook.work + to_ns(model.handoff));
    if (stage != 0) outlook.feed_start = std::max(outlook.feed_start, free[stage] - outlook.work);
    outlook.work += to_ns(model.work.predict(log.newest() + 1, 0)) + log.next_extra_work()[stage];
    outlook.luck += to_ns(kLuck * model.work.spread());
    if (model.work.level() > outlook.slowest_work) {
      outlook.slowest_work = model.work.level();
      outlook.slowest_spread = model.work.spread();
      outlook.slowest_stage = stage;
    }
  }
}

double Pipeline::upstream_surprise(FrameId id, std::size_t stage) const {
  double sum = 0;
  for (std::size_t before = 0; before < stage; ++before) sum += stages_[before].work.surprise(id);
  return sum;
}

Pipeline::Projected Pipeline::project_stage(const LoggedFrame& frame, std::size_t stage,
                                            Ns upstream_end, Ns free) {
  Stage& model = stages_[stage];
  const Ns work = to_ns(model.work.predict(frame.id, upstream_surprise(frame.id, stage))) +
                  frame.extra_work[stage];
  return {std::max(upstream_end + to_ns(model.handoff), free) + work, work};
}

/// How much later than projected a stage will end, given that it has not been reported yet. It
/// grows in steps, so that a caller who asks again at each answer is not kept spinning.
Ns Pipeline::overdue_by(std::size_t stage, const Projected& projected, Ns now) const {
  const double lag = stages_[stage].report_lag;
  const Ns overdue = now - to_ns(lag) - projected.end;
  if (overdue <= 0 || lag > kPromptReport || overdue > kLongestOverdue) return 0;
  const Ns step = projected.work / 8 + 50 * kMicrosecond;
  return (overdue / step + 1) * step;
}

}  // namespace tactus::core
