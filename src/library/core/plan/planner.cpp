#include "library/core/plan/planner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "library/core/plan/present_times.hpp"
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
  return std::max(plan.rate.interval,
                  situation.display.period * situation.spacing.refreshes_per_frame());
}

/// The shortest time that a variable display allows for a frame's images; 0 on the others.
double ceiling_of_frame(const Situation& situation) {
  return static_cast<double>(situation.display.ceiling() * situation.spacing.images);
}

/// Where there is no vblank to wait for, a cap is only as even as the work, unless presents are
/// held.
bool should_aim_at_turn(const Situation& situation, const Plan& plan) {
  const Display& display = situation.display;
  // A player who turned vsync off wants each frame at once.
  const bool wants_no_wait = display.kind == TACTUS_DISPLAY_IMMEDIATE && display.kind_is_stated;
  const double least_interval =
      std::max(situation.outlook.slowest_work, display.refresh_limit * situation.spacing.images);
  return situation.holds_presents && situation.display_reporting && display.flips_when_ready() &&
         !wants_no_wait && situation.config.mode != TACTUS_MODE_FIXED_LEAD &&
         situation.outlook.slowest_work > 0 && plan.rate.interval > least_interval &&
         !same_mode(plan.rate.interval, display.refresh_limit);
}

/// How long before its flip a present must have been made, in case its thread begins the next
/// frame.
Ns lead_for_next_frame(const Situation& situation, const Plan& plan, Ns slack) {
  const double next_work = static_cast<double>(situation.outlook.work.likely) +
                           tuning::present::kNextSlackShare * static_cast<double>(slack);
  return situation.display.latch + to_ns(next_work - plan.rate.interval);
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
  const bool wants_every_refresh = plan.rate.interval == 0 && situation.spacing.images == 1;
  plan.probes_refresh = wants_every_refresh && situation.probe_lead > 0;
  if (plan.probes_refresh)
    plan.start.bring_forward(situation.probe_lead, TACTUS_REASON_REFRESH_PROBE);
}

/// A frame's images share its time evenly.
Ns image_interval(const Situation& situation, const Plan& plan) {
  if (situation.spacing.images == 1) return 0;
  const Display& display = situation.display;
  const double even =
      std::max(plan.rate.interval, situation.outlook.slowest_work) / situation.spacing.images;
  const double shortest = display.on_grid ? display.period : static_cast<double>(display.ceiling());
  return to_ns(std::min(std::max(even, shortest), double{tuning::start::kLongestWait}));
}

/// Keeps the promises about how long a wait can be, whatever was reported or learned.
void bound_the_wait(const Situation& situation, Plan& plan) {
  using namespace tuning::start;
  const FrameLog& log = situation.log;
  const double period = std::min(situation.display.period, double{kLongestRefresh});
  const double frame_time =
      std::max(plan.rate.interval, period * situation.spacing.refreshes_per_frame());
  if (frame_time > 0 && log.newest() > 0) {
    const Ns after_gap = log[log.newest()].start + to_ns(kLongestGapFrames * frame_time);
    const Ns unqueued = situation.outlook.unqueued_start;
    plan.start.not_after(std::max(after_gap, known(unqueued) ? unqueued - plan.slack : kUnknown),
                         TACTUS_REASON_DRAINING_QUEUE);
  }
  const bool settings_slow_it =
      plan.rate.interval > 0 || situation.spacing.refreshes_per_frame() > 1;
  const Ns asked_for = settings_slow_it ? to_ns(frame_time) : 0;
  plan.start.not_after(situation.asked_at + asked_for + kLongestWait, TACTUS_REASON_LONGEST_WAIT);
}

}  // namespace

Plan Planner::plan(const Situation& situation) {
  const ExpectedTime previous_display = flips_.project(situation);
  Plan plan{.start = Start(situation.reason_to_stand_aside),
            .rate = rate_for(situation.config, situation.spacing,
                             situation.on_grid() ? situation.display.period : 0),
            .previous_display = previous_display.likely};

  if (plan.rate.outruns_display) {
    plan.start = Start(TACTUS_REASON_CONTENT);
  } else if (situation.reason_to_stand_aside == TACTUS_REASON_UNKNOWN) {
    if (should_aim_at_turn(situation, plan)) {
      feeding_mailbox_freely_ = false;
      aim_at_turn(situation, previous_display.soonest, plan);
    } else if (should_aim_at_vblank(situation, plan)) {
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
  const bool one_a_vblank = plan.rate.interval == 0 && situation.spacing.images == 1;
  if (!display.is_mailbox || !one_a_vblank || situation.config.mode != TACTUS_MODE_ADAPTIVE) {
    return true;
  }
  // Fed freely, a mailbox shows a frame that has waited half a frame on average.
  const double aimed_wait = learned_vblank_slack(situation, plan) +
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
  // A frame that takes every vblank is kept from being early by the one before it.
  const bool leaves_vblanks_free =
      plan.rate.interval > (situation.spacing.images + 0.5) * grid.period;
  plan.holds_present = situation.holds_presents && leaves_vblanks_free;
  start_in_time_for_flip(situation, plan);
}

void Planner::aim_at_turn(const Situation& situation, Ns previous_display, Plan& plan) {
  const Outlook& outlook = situation.outlook;
  const Ns due = vblank_cadence_.due(plan.rate);
  const Ns ready = outlook.ready_if_started(situation.asked_at);
  const Ns best_case_saving = outlook.work.likely - outlook.work.soonest;
  plan.holds_present = true;
  plan.vblank = due;
  if (due < ready - best_case_saving + situation.display.latch) {
    // It has missed its turn, or has none yet, so the cadence begins again with time in hand.
    plan.vblank = ready + situation.display.latch + vblank_slack(situation, plan);
  }
  if (known(previous_display)) {
    plan.vblank =
        std::max(plan.vblank, previous_display + to_ns(std::max(situation.display.refresh_limit,
                                                                situation.spacing.image_time)));
  }
  start_in_time_for_flip(situation, plan);
  if (plan.start.reason() == TACTUS_REASON_VBLANK) {
    plan.start = Start(TACTUS_REASON_EVEN_CADENCE, plan.start.time());
  }
}

void Planner::start_in_time_for_flip(const Situation& situation, Plan& plan) {
  const Outlook& outlook = situation.outlook;
  const Grid& grid = situation.display.grid;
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
  const double ceiling = ceiling_of_frame(situation);
  const std::size_t end_stage = ceiling > outlook.slowest_work ? kStages : outlook.slowest_stage;
  plan.start.bring_forward(situation.pipeline.lead_for_heavy_frames(
                               log, end_stage, std::max(ceiling, outlook.slowest_work)),
                           TACTUS_REASON_HEAVY_WORK_AHEAD);
}

double Planner::learned_vblank_slack(const Situation& situation, const Plan& plan) {
  const double miss_cost = kMissCostNs * price_factor(situation.config);
  // Where the vblank waits, a frame loses only the part of a refresh by which it is late. More
  // slack then pays for itself only while more than this share of frames is late.
  const double late_share = situation.display.period / miss_cost;
  double slack = ready_errors_.cheapest_slack(miss_cost);
  if (plan.holds_present && situation.display.flips_when_ready()) {
    using namespace tuning::present;
    slack = std::min({slack, ready_errors_.slack_exceeded_with(kLateForTurnShare),
                      kLongestTurnSlackShare * plan.rate.interval});
  } else if (situation.display.waits_for_late_frames) {
    slack = ready_errors_.slack_exceeded_with(late_share);
  }
  return std::max(tuning::start::kLeastVblankSlackNs, situation.outlook.uncertainty_factor * slack);
}

Ns Planner::vblank_slack(const Situation& situation, const Plan& plan) {
  const tactus_pacer_config& config = situation.config;
  if (config.mode == TACTUS_MODE_TARGET_SLACK) return config.target_slack_ns;
  const double slack =
      with_resilience(learned_vblank_slack(situation, plan), config, budget(situation, plan));
  const bool hold_covers_it =
      plan.holds_present &&
      (situation.display.flips_when_ready() ||
       lead_for_next_frame(situation, plan, to_ns(slack)) <= release_lead(situation.display));
  const bool early_is_harmful =
      !hold_covers_it && (plan.rate.interval > 0 || situation.display.is_mailbox);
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
  const double frame_time = std::max(outlook.slowest_work, ceiling_of_frame(situation));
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

ImagePlan Planner::commit(const Situation& situation, const Plan& plan, Ns overslept) {
  const FrameId id = situation.log.newest() + 1;
  const Ns ready = situation.outlook.ready_if_started(situation.now);
  const Ns previous = feeding_mailbox_freely_ ? kUnknown : plan.previous_display;
  const Outlook& outlook = situation.outlook;
  ImagePlan images{.generated = situation.spacing.images - 1,
                   .interval = image_interval(situation, plan),
                   .soonest_ready = ready - (outlook.work.likely - outlook.work.soonest)};
  if (plan.holds_present) {
    images.target = plan.vblank;
    images.latest_release = plan.vblank - lead_for_next_frame(situation, plan, plan.slack);
  }
  images.predicted_first = std::max(next_flip(situation, previous, ready), images.target);
  flips_.expect(id, images.predicted_first + images.first_to_last());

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
  return images;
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
