#include "library/core/plan/planner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "library/core/plan/prices.hpp"

namespace tactus::core {
namespace {

/// What one missed vblank is worth in latency on one frame, and the same for losing a whole frame's
/// time on a display that has no vblanks to miss.
constexpr double kMissCostNs = 100 * kMsPerPercentOfVblanks * kMillisecond;
constexpr double kLostFrameCostNs = 100 * kMsPerPercentOfFrameRate * kMillisecond;

double price_factor(const tactus_pacer_config& config) {
  const double above_default = config.resilience - 0.5;
  return above_default == 0 ? 1 : std::pow(tuning::start::kResiliencePriceFactor, above_default);
}

/// Above 0.5, resilience also sets a least slack, against hitches that no history shows yet.
double with_resilience(double slack, const tactus_pacer_config& config, double frame_time) {
  const double wanted = 2 * config.resilience - 1;
  const double bought = tuning::start::kFullResilienceSlackFrames * wanted * wanted * frame_time;
  return wanted > 0 ? std::max(slack, bought) : slack;
}

/// The time that each frame has on a fixed display.
double budget(const Situation& situation, const Plan& plan) {
  return std::max(plan.rate.interval, situation.display.period * situation.config.swap_interval);
}

Ns fixed_lead(const Situation& situation) {
  using namespace tuning::start;
  const Ns lead = situation.config.lead_ns;
  return lead != 0 ? lead
                   : to_ns(kDefaultLeadPeriods * situation.display.period) + kDefaultLeadSlack;
}

/// A frame that starts just in time leaves the next no more than the budget. This is how much
/// earlier it must start for later frames that need more.
Ns lead_for_later_frames(const Situation& situation, double budget) {
  using namespace tuning::start;
  const Outlook& outlook = situation.outlook;
  const double at_risk = outlook.slowest_work - budget +
                         kNearBudgetErrors * static_cast<double>(outlook.slowest_work_error);
  return to_ns(std::max(0.0, kNearBudgetFrames * at_risk)) +
         situation.pipeline.lead_for_heavy_frames(situation.log, kStages, budget);
}

/// The start at which a frame is ready just as a variable display can refresh again.
Ns start_for_ceiling(const Display& display, Ns previous_display, Ns work) {
  if (display.ceiling() == 0 || !known(previous_display)) return kUnknown;
  return previous_display + display.ceiling() - display.latch - work;
}

void probe_if_due(const Situation& situation, Plan& plan) {
  const bool wants_every_refresh = plan.rate.interval == 0 && situation.config.swap_interval == 1;
  plan.probes_refresh = wants_every_refresh && situation.probe_lead > 0;
  if (plan.probes_refresh)
    plan.start.bring_forward(situation.probe_lead, TACTUS_REASON_REFRESH_PROBE);
}

/// Keeps the promises about how long a wait can be, whatever was reported or learned.
void bound_the_wait(const Situation& situation, Plan& plan) {
  using namespace tuning::start;
  const tactus_pacer_config& config = situation.config;
  const FrameLog& log = situation.log;
  const double period = std::min(situation.display.period, double{kLongestRefresh});
  const double frame_time = std::max(plan.rate.interval, period * config.swap_interval);
  if (frame_time > 0 && log.newest() > 0) {
    const Ns after_gap = log[log.newest()].start + to_ns(kLongestGapFrames * frame_time);
    const Ns unqueued = situation.outlook.unqueued_start;
    plan.start.not_after(std::max(after_gap, known(unqueued) ? unqueued - plan.slack : kUnknown),
                         TACTUS_REASON_DRAINING_QUEUE);
  }
  const bool settings_slow_it = plan.rate.interval > 0 || config.swap_interval > 1;
  const Ns asked_for = settings_slow_it ? to_ns(frame_time) : 0;
  plan.start.not_after(situation.asked_at + asked_for + kLongestWait, TACTUS_REASON_LONGEST_WAIT);
}

}  // namespace

Plan Planner::plan(const Situation& situation) {
  const ExpectedTime previous_display = flips_.project(situation);
  Plan plan{.start = Start(situation.reason_to_stand_aside),
            .rate = rate_for(situation.config, situation.on_grid() ? situation.display.period : 0),
            .previous_display = previous_display.likely};

  if (plan.rate.outruns_display) {
    plan.start = Start(TACTUS_REASON_CONTENT);
  } else if (situation.reason_to_stand_aside == TACTUS_REASON_UNKNOWN) {
    if (should_aim_at_vblank(situation, plan)) {
      aim_at_vblank(situation, previous_display.soonest, plan);
    } else {
      keep_stages_fed(situation, plan);
      plan.feeds_mailbox_freely = feeding_mailbox_freely_;
    }
    plan.start.bring_forward(situation.given_back, TACTUS_REASON_SPARING_FRAME_RATE);
  }
  // A plan that aims at a vblank has kept the cap already, by its choice of vblank.
  if (!known(plan.vblank)) {
    const bool for_content = plan.rate.limit == TACTUS_LIMIT_CONTENT;
    plan.start.not_before(start_cadence_.due(plan.rate),
                          for_content ? TACTUS_REASON_CONTENT : TACTUS_REASON_MAX_FPS);
  }
  bound_the_wait(situation, plan);
  return plan;
}

bool Planner::should_aim_at_vblank(const Situation& situation, const Plan& plan) {
  const Display& display = situation.display;
  const bool was_feeding_freely = std::exchange(feeding_mailbox_freely_, false);
  // A slow grid may be no more than the pace of heavy frames, so it must be proven first.
  const double proven = std::max(display.refresh_limit, plan.rate.interval);
  if (!situation.on_grid() || (display.period > proven && !same_mode(display.period, proven))) {
    return false;
  }
  if (situation.config.mode == TACTUS_MODE_FIXED_LEAD) return true;
  // Over budget, vblanks are missed anyway, and any idle time only misses more.
  if (situation.outlook.slowest_work > budget(situation, plan)) return false;
  const bool one_a_vblank = plan.rate.interval == 0 && situation.config.swap_interval == 1;
  if (!display.is_mailbox || !one_a_vblank || situation.config.mode != TACTUS_MODE_ADAPTIVE) {
    return true;
  }
  // Fed freely, a mailbox shows a frame that has waited half a frame on average.
  const double aimed_wait = learned_vblank_slack(situation) +
                            static_cast<double>(lead_for_later_frames(situation, display.period));
  const double free_wait = situation.outlook.slowest_work / 2;
  feeding_mailbox_freely_ =
      aimed_wait > free_wait + (was_feeding_freely ? 0 : tuning::start::kMailboxPreferenceNs);
  return !feeding_mailbox_freely_;
}

void Planner::aim_at_vblank(const Situation& situation, Ns previous_display, Plan& plan) {
  const Outlook& outlook = situation.outlook;
  const Grid& grid = situation.display.grid;

  // Take the first vblank that quick work could make: trying costs far less than a sure miss.
  // Count from when the engine asked, or a coarse sleep would give up every vblank.
  const Ns best_case_saving = outlook.work.likely - outlook.work.soonest;
  const Ns soonest_ready = outlook.ready_if_started(situation.asked_at) - best_case_saving;
  plan.vblank = next_flip(situation, previous_display, soonest_ready);
  if (const Ns due = vblank_cadence_.due(plan.rate); known(due)) {
    plan.vblank = std::max(plan.vblank, grid.time_of(grid.nearest(due)));
  }
  const Ns just_in_time = plan.vblank - situation.display.latch - outlook.work.likely;

  if (situation.config.mode == TACTUS_MODE_FIXED_LEAD) {
    // If the work exceeds the lead, start whole periods earlier, which keeps the phase and the
    // rate.
    const Ns by_lead = plan.vblank - fixed_lead(situation);
    const double extra_periods =
        std::ceil(static_cast<double>(by_lead - just_in_time) / grid.period);
    plan.start = Start(TACTUS_REASON_FIXED_LEAD,
                       by_lead - to_ns(std::max(0.0, extra_periods) * grid.period));
    plan.slack = just_in_time - plan.start.time();
    return;
  }

  plan.slack = vblank_slack(situation, plan);
  plan.start = Start(TACTUS_REASON_VBLANK, just_in_time - plan.slack);
  const double frame_time = budget(situation, plan);
  plan.start.bring_forward(lead_for_later_frames(situation, frame_time),
                           TACTUS_REASON_HEAVY_WORK_AHEAD);
  probe_if_due(situation, plan);
  // Starting any earlier than this would only lengthen a queue.
  if (known(outlook.unqueued_start)) {
    const Ns lead =
        situation.pipeline.lead_for_heavy_frames(situation.log, outlook.slowest_stage, frame_time);
    plan.start.not_before(outlook.unqueued_start - plan.slack - lead, TACTUS_REASON_BUSY_STAGE);
  }
}

void Planner::keep_stages_fed(const Situation& situation, Plan& plan) {
  const Outlook& outlook = situation.outlook;
  const FrameLog& log = situation.log;
  plan.start = Start(outlook.slowest_work > 0 ? TACTUS_REASON_NO_QUEUE : TACTUS_REASON_NO_REPORTS);
  plan.start.not_before(outlook.unqueued_start, TACTUS_REASON_BUSY_STAGE);
  if (situation.display_reporting && log.arriving(kGpu)) {
    plan.start.not_before(
        start_for_ceiling(situation.display, plan.previous_display, outlook.work.likely),
        TACTUS_REASON_REFRESH_CEILING);
  }
  plan.ideal_start = plan.start.time();
  if (!known(plan.ideal_start)) return;

  plan.slack = stage_slack(situation);
  plan.start.bring_forward(plan.slack, plan.start.reason());
  if (plan.start.reason() == TACTUS_REASON_REFRESH_CEILING) probe_if_due(situation, plan);
  const auto ceiling = static_cast<double>(situation.display.ceiling());
  const std::size_t end_stage = ceiling > outlook.slowest_work ? kStages : outlook.slowest_stage;
  plan.start.bring_forward(situation.pipeline.lead_for_heavy_frames(
                               log, end_stage, std::max(ceiling, outlook.slowest_work)),
                           TACTUS_REASON_HEAVY_WORK_AHEAD);
}

double Planner::learned_vblank_slack(const Situation& situation) {
  const double miss_cost = kMissCostNs * price_factor(situation.config);
  // Where the vblank waits, a frame loses only the part of a refresh by which it is late. More
  // slack then pays for itself only while more than this share of frames is late.
  const double late_share = situation.display.period / miss_cost;
  const double slack = situation.display.waits_for_late_frames
                           ? ready_errors_.slack_exceeded_with(late_share)
                           : ready_errors_.cheapest_slack(miss_cost);
  return std::max(tuning::start::kLeastVblankSlackNs, situation.outlook.uncertainty_factor * slack);
}

Ns Planner::vblank_slack(const Situation& situation, const Plan& plan) {
  const tactus_pacer_config& config = situation.config;
  if (config.mode == TACTUS_MODE_TARGET_SLACK) return config.target_slack_ns;
  const double slack =
      with_resilience(learned_vblank_slack(situation), config, budget(situation, plan));
  const bool early_is_harmful = plan.rate.interval > 0 || situation.display.is_mailbox;
  const double longest = tuning::start::kLongestEarlySlackPeriods * situation.display.period;
  return to_ns(early_is_harmful ? std::min(slack, longest) : slack);
}

Ns Planner::stage_slack(const Situation& situation) const {
  using namespace tuning::start;
  const tactus_pacer_config& config = situation.config;
  const Outlook& outlook = situation.outlook;
  if (config.mode == TACTUS_MODE_TARGET_SLACK) return config.target_slack_ns;
  if (config.mode == TACTUS_MODE_FIXED_LEAD) {
    // With no vblank to miss, a negative slack would only idle the GPU.
    return std::max<Ns>(0, fixed_lead(situation) - outlook.work.likely - situation.display.latch);
  }
  // Arriving early costs latency, and arriving late costs frame rate. They cost the same when this
  // share of frames is late.
  const double frame_time =
      std::max(outlook.slowest_work, static_cast<double>(situation.display.ceiling()));
  const double period = situation.display.period;
  const double lost_frame_cost = situation.on_grid() && frame_time > period
                                     ? kMissCostNs * period / frame_time
                                     : kLostFrameCostNs;
  const double late_share = frame_time / (frame_time + lost_frame_cost * price_factor(config));
  double slack = std::max(kLeastStageSlackNs, ideal_start_errors_.slack_exceeded_with(late_share));
  slack = with_resilience(slack, config, frame_time);
  const FrameLog& log = situation.log;
  if (log[log.newest_with(kGpu)].inferred(kGpu)) slack += kInferredGpuSlackShare * frame_time;
  return to_ns(slack);
}

Ns Planner::commit(const Situation& situation, const Plan& plan, Ns overslept) {
  const FrameId id = situation.log.newest() + 1;
  const Ns ready = situation.outlook.ready_if_started(situation.now);
  const Ns previous = feeding_mailbox_freely_ ? kUnknown : plan.previous_display;
  const Ns display = next_flip(situation, previous, ready);
  flips_.expect(id, display);

  // Oversleeping counts as an error of the forecast, so that the slack comes to cover it.
  Forecast& forecast = forecasts_[id % forecasts_.size()] = {
      .id = id, .uncertainty_factor = situation.outlook.uncertainty_factor};
  if (known(plan.vblank) || plan.feeds_mailbox_freely) forecast.ready = ready - overslept;
  if (known(plan.ideal_start)) forecast.ideal_start = plan.ideal_start + overslept;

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
  const Forecast& forecast = forecasts_[frame.id % forecasts_.size()];
  if (forecast.id != frame.id || hindsight.work <= 0) return;
  const auto work = static_cast<double>(hindsight.work);
  if (known(forecast.ready)) {
    const auto error = static_cast<double>(frame.ready() - forecast.ready);
    ready_errors_.observe(error / forecast.uncertainty_factor, work);
  }
  const Ns ideal_start =
      std::max(hindsight.unqueued_start,
               start_for_ceiling(display, log.displayed_before(frame.id), hindsight.work));
  if (known(forecast.ideal_start) && known(ideal_start)) {
    ideal_start_errors_.observe(static_cast<double>(forecast.ideal_start - ideal_start), work);
  }
}

}  // namespace tactus::core
