#include "library/core/plan/planner.hpp"

#include <algorithm>
#include <cmath>

#include "library/core/plan/prices.hpp"

namespace tactus::core {
namespace {

constexpr double kMissCost = 100 * kMsPerPercentOfVblanks * kMillisecond;
constexpr double kRateCost = 100 * kMsPerPercentOfFrameRate * kMillisecond;

// Work near or over the budget eats into the slack frame after frame; we look this far ahead.
constexpr double kFramesAtRisk = 12;
constexpr double kFramesOverBudget = 64;
constexpr Ns kBudgetMargin = 2;  // In spreads.
constexpr double kNoisePremium = 2;
constexpr Ns kDefaultLeadSlack = 10 * kMillisecond;
constexpr double kLeastSlack = 100 * kMicrosecond;
constexpr double kLeastFeedSlack = 60 * kMicrosecond;

double price_factor(const tactus_pacer_config& config) {
  return config.resilience == 0.5 ? 1 : std::pow(256, config.resilience - 0.5);
}

/// A hitch that has not happened yet is in no history, so high resilience buys slack outright.
double with_resilience(double slack, const tactus_pacer_config& config, double frame_time) {
  const double wanted = 2 * config.resilience - 1;
  return wanted > 0 ? std::max(slack, 2 * wanted * wanted * frame_time) : slack;
}

double budget(const Situation& situation, const Plan& plan) {
  return std::max(plan.rate.interval, situation.display.period * situation.config.swap_interval);
}

Ns fixed_lead(const Situation& situation) {
  const Ns lead = situation.config.lead_ns;
  return lead != 0 ? lead : to_ns(2 * situation.display.period) + kDefaultLeadSlack;
}

/// When a frame is displayed, given when it is ready and when its predecessor is displayed,
/// which on a grid must be at a vblank.
Ns flip_after(const Situation& situation, Ns previous, Ns ready) {
  const Display& display = situation.display;
  const Ns latched = ready + display.latch;
  if (!display.on_grid || !situation.display_reporting) {
    return known(previous) ? std::max(latched, previous + display.ceiling) : latched;
  }
  const Grid& grid = display.grid;
  if (!known(previous)) return grid.time_of(grid.at_or_after(latched));
  const Ns next = previous + to_ns(situation.config.swap_interval * grid.period);
  if (latched <= next) return next;
  // To skip a start for a miss that the display forgives would lose the time for good.
  return display.waits_for_late_frames ? latched : grid.time_of(grid.at_or_after(latched));
}

Ready exactly(const Display& display, Ns timestamp) {
  const Ns time =
      display.on_grid ? display.grid.time_of(display.grid.stamped(timestamp)) : timestamp;
  return {time, time};
}

/// The latest start that neither leaves a stage idle nor lets the ceiling go by.
Ns latest_useful_start(Ns feed_start, Ns work, Ns previous_display, const Display& display) {
  if (display.ceiling == 0 || !known(previous_display)) return feed_start;
  return std::max(feed_start, previous_display + display.ceiling - display.latch - work);
}

tactus_state state_of(const Situation& situation) {
  if (situation.config.mode == TACTUS_MODE_OFF) return TACTUS_STATE_OFF;
  const tactus_display_kind kind = situation.display.kind;
  const bool understood = situation.display.on_grid || kind == TACTUS_DISPLAY_VARIABLE ||
                          kind == TACTUS_DISPLAY_IMMEDIATE;
  if (situation.display_reporting && understood) return TACTUS_STATE_DISPLAY;
  return situation.outlook.slowest_work > 0 ? TACTUS_STATE_STAGES : TACTUS_STATE_NO_REPORTS;
}

}  // namespace

Plan Planner::plan(const Situation& situation) {
  const bool on_grid = situation.display.on_grid && situation.display_reporting;
  const Ready previous = project_displays(situation);
  Plan plan{.start = kUnknown,
            .state = state_of(situation),
            .rate = rate_for(situation.config, on_grid ? situation.display.period : 0),
            .previous_display = previous.likely};

  if (plan.state != TACTUS_STATE_OFF && !plan.rate.outruns_display) {
    if (on_grid) {
      aim_at_vblank(situation, previous.hopeful, plan);
      return plan;
    }
    keep_fed(situation, plan);
  }
  plan.start = std::max(plan.start, start_cadence_.due(plan.rate));
  return plan;
}

/// Carries the frames in flight on to the display, and returns when the newest is shown.
Ready Planner::project_displays(const Situation& situation) {
  const Outlook& outlook = situation.outlook;
  const Display& display = situation.display;
  Ready shown{kUnknown, kUnknown};
  FrameId first = outlook.first;
  if (situation.log.arriving(kFate)) first = std::min(first, situation.log.newest_with(kFate));
  const Expected& before = expected(first - 1);
  if (display.on_grid && !had_grid_) {
    // Frames that were projected without the grid may be waiting in a queue that we have not seen.
    while (situation.log.recent(first - 1)) --first;
  } else if (before.id == first - 1 && situation.display_reporting && known(before.display) &&
             !known(situation.log[first].displayed)) {
    shown = exactly(display, before.display);
  }
  had_grid_ = display.on_grid;
  for (FrameId id = first; id <= situation.log.newest(); ++id) {
    const LoggedFrame& frame = situation.log[id];
    if (known(frame.displayed) && frame.displayed <= situation.now + to_ns(display.period)) {
      shown = exactly(display, frame.displayed);
    } else if (!frame.discarded()) {
      const Ready ready = id < outlook.first ? Ready{frame.ready(), frame.ready()}
                                             : outlook.ready[id - outlook.first];
      const bool sure = shown.hopeful == shown.likely && ready.hopeful == ready.likely;
      shown.likely = flip_after(situation, shown.likely, ready.likely);
      shown.hopeful = sure || !display.on_grid
                          ? shown.likely
                          : flip_after(situation, shown.hopeful, ready.hopeful);
    }
    expected(id).display = shown.likely;
  }
  return shown;
}

void Planner::aim_at_vblank(const Situation& situation, Ns previous_display, Plan& plan) {
  const auto& [config, log, outlook, display, reporting, probe_lead, waiting_since, now] =
      situation;
  const Grid& grid = display.grid;

  // A vblank is given up only when it is hopeless, as trying costs far less than a sure miss.
  // Nor does our own late wake-up give it up, or a coarse sleep would give up every one.
  plan.vblank =
      flip_after(situation, previous_display, outlook.ready_from(waiting_since) - outlook.luck);
  if (const Ns due = vblank_cadence_.due(plan.rate); known(due)) {
    plan.vblank = std::max(plan.vblank, grid.time_of(grid.nearest(due)));
  }
  const Ns just_in_time = plan.vblank - display.latch - outlook.work;
  if (config.mode == TACTUS_MODE_FIXED_LEAD) {
    // Work that the lead cannot hold lands whole refreshes late, at an unchanged rate.
    const auto excess = static_cast<double>(outlook.work + display.latch - fixed_lead(situation));
    const double late = std::max(0.0, std::ceil(excess / grid.period)) * grid.period;
    plan.start = plan.vblank - fixed_lead(situation) - to_ns(late);
    plan.slack = just_in_time - plan.start;
    return;
  }

  const double frame_time = budget(situation, plan);
  auto slack = static_cast<double>(config.target_slack_ns);
  if (config.mode == TACTUS_MODE_ADAPTIVE) {
    slack = std::max(kLeastSlack, vblank_slack_.against_misses(kMissCost * price_factor(config)));
    slack = with_resilience(slack, config, frame_time);
    // A frame that is ready a whole period early would be shown out of cadence under a cap, and
    // would replace the one before it in a mailbox.
    if (plan.rate.interval > 0 || log.discards()) slack = std::min(slack, 0.8 * grid.period);
  }
  plan.slack = to_ns(slack);

  const double overrun = outlook.slowest_work - frame_time;
  const double risk = overrun + static_cast<double>(kBudgetMargin * outlook.slowest_spread);
  const double head_start = std::max({0.0, kFramesAtRisk * risk, kFramesOverBudget * overrun});
  plan.start = just_in_time - plan.slack - to_ns(head_start);
  if (plan.rate.interval < 0.9 * grid.period && config.swap_interval == 1) {
    plan.probing = probe_lead > 0;
    plan.start -= probe_lead;
  }
  // Starting any earlier than this would only lengthen a queue.
  if (known(outlook.feed_start)) plan.start = std::max(plan.start, outlook.feed_start - plan.slack);
}

void Planner::keep_fed(const Situation& situation, Plan& plan) {
  const auto& [config, log, outlook, display, reporting, probe_lead, waiting_since, now] =
      situation;
  plan.ideal_start = latest_useful_start(
      outlook.feed_start, outlook.work,
      reporting && log.arriving(kGpu) ? plan.previous_display : kUnknown, display);
  if (!known(plan.ideal_start)) return;

  if (config.mode == TACTUS_MODE_FIXED_LEAD) {
    plan.slack = fixed_lead(situation) - outlook.work - display.latch;
    plan.slack = std::max<Ns>(plan.slack, 0);  // With no vblank to miss, less only idles the GPU.
  } else if (config.mode == TACTUS_MODE_TARGET_SLACK) {
    plan.slack = config.target_slack_ns;
  } else {
    // At this quantile, waiting in the queue and leaving the stage idle cost the same.
    const double frame_time = std::max(outlook.slowest_work, static_cast<double>(display.ceiling));
    // A large loss of frame rate is worse than many small ones, so noise raises its price.
    const double premium = 1 + kNoisePremium * feed_slack_.scale() / (frame_time + 1);
    const double late = frame_time / (frame_time + kRateCost * premium * price_factor(config));
    double slack = std::max(kLeastFeedSlack, feed_slack_.exceeded_with(late));
    slack = with_resilience(slack, config, frame_time);
    // GPU time that was only inferred may hide a delay that does not occupy the GPU.
    if (log[log.newest_with(kGpu)].guessed(kGpu)) slack += 0.25 * frame_time;
    plan.slack = to_ns(slack);
  }
  plan.start = plan.ideal_start - plan.slack;
}

Ns Planner::commit(const Situation& situation, const Plan& plan, Ns overslept) {
  const Ns ready = situation.outlook.ready_from(situation.now);
  const Ns display = flip_after(situation, plan.previous_display, ready);
  const FrameId id = situation.log.newest() + 1;
  // Far over budget the slack decides nothing, and such frames' errors would mislead it later.
  const bool aimed =
      known(plan.vblank) && situation.outlook.slowest_work < 1.5 * budget(situation, plan);
  // Oversleeping counts as an error of the forecast, so that the slack comes to cover it.
  expected(id) = {id, aimed ? ready - overslept : kUnknown,
                  known(plan.ideal_start) ? plan.ideal_start + overslept : kUnknown, display};

  start_cadence_.advance(plan.rate, situation.now);
  if (known(plan.vblank) && !plan.rate.whole_vblanks) {
    vblank_cadence_.advance(plan.rate, plan.vblank);
  } else {
    vblank_cadence_.restart_at(plan.vblank);
  }
  return display;
}

void Planner::learn(const FrameLog& log, const LoggedFrame& frame, const Hindsight& hindsight,
                    const Display& display) {
  const Expected& plan = expected(frame.id);
  if (plan.id != frame.id || hindsight.work <= 0) return;
  const auto work = static_cast<double>(hindsight.work);
  if (known(plan.ready))
    vblank_slack_.observe(static_cast<double>(frame.ready() - plan.ready), work);
  if (!known(plan.ideal_start)) return;
  const Ns previous_display = log.holds(frame.id - 1) ? log[frame.id - 1].displayed : kUnknown;
  const Ns ideal =
      latest_useful_start(hindsight.feed_start, hindsight.work, previous_display, display);
  if (known(ideal)) feed_slack_.observe(static_cast<double>(plan.ideal_start - ideal), work);
}

}  // namespace tactus::core
