#include "library/core/pacer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "library/base/invariant.hpp"
#include "library/core/plan/present_times.hpp"

namespace tactus::core {

void Pacer::configure(const tactus_pacer_config& config) {
  config_ = config;
  tracker_.configure(config.display);
  delta_.configure(config);
  plan_is_current_ = false;
}

void Pacer::reset() {
  pipeline_ = {};
  planner_ = {};
  even_rate_ = {};
  safety_net_ = {};
  accounted_until_ = kUnknown;
  delta_.reset();
  log_.abandon_in_flight();
  last_reset_ = log_.newest();
  plan_is_current_ = false;
}

Ns Pacer::next_start(Ns now) {
  update_plan(now);
  if (plan_.start.time() <= now_) return now_;
  plan_slept_on_ = plan_;
  return plan_.start.time();
}

tactus_frame Pacer::begin_frame(Ns now) {
  update_plan(now);
  const ImagePlan images = planner_.commit(situation(), plan_, overslept());
  const Ns display = images.predicted_first + images.first_to_last();
  const Ns delta = delta_.next(delta_inputs(display));

  LoggedFrame& frame = log_.begin(now_);
  frame.held = std::max<Ns>(0, now_ - asked_at_);
  frame.reason = reason_for_this_start();
  frame.probes_refresh = plan_.probes_refresh;
  frame.images = images;
  frame.delta = delta;
  frame.predicted_display = display;
  assert_invariant(frame.reason != TACTUS_REASON_UNKNOWN && display >= now_);

  if (const Ns told = plan_slept_on_.start.time(); known(told)) {
    frame.held_by_us = std::min(frame.held, told - asked_at_ + tuning::reports::kLongestOversleep);
    last_hold_ = frame.id;
  }
  asked_at_ = kUnknown;
  plan_slept_on_.start = Start();
  plan_is_current_ = false;
  choose_even_rate();
  return {frame.id, now_, display, delta, plan_.rate.speed_ratio};
}

Ns Pacer::next_present(FrameId id, std::uint32_t image, Ns now) {
  LoggedFrame* frame = log_.find(id);
  if (frame == nullptr || image > frame->images.generated || id <= last_reset_ ||
      now != bounded(now))
    return now;
  last_present_question_ = log_.newest();
  const Ns previous = known(log_.displayed_before(id)) || !log_.holds(id - 1)
                          ? log_.displayed_before(id)
                          : log_[id - 1].images.last_flip;
  const Ns time = time_to_present(*frame, image, display(), previous, now);
  // However wrong the reports were, the wait ends.
  const Ns latest = std::max(frame->start, frame->images.first_release) +
                    to_ns(plan_.rate.interval) + frame->images.first_to_last() +
                    tuning::start::kLongestWait;
  return time > latest ? now : std::max(time, now);
}

void Pacer::choose_even_rate() {
  if (config_.even_rate == 0 || display().flips_when_ready()) {
    even_rate_ = {};
  } else if (display().on_grid) {
    // Just after a step in the work its error is large, but says nothing of whether the work fits.
    const double margin = std::min(
        tuning::start::kNearBudgetErrors * static_cast<double>(outlook_.slowest_work_error),
        tuning::even_rate::kLargestMarginShare * outlook_.slowest_work);
    even_rate_.observe(outlook_.slowest_work + margin,
                       display().period * config_.swap_interval * (config_.generated_frames + 1));
  }
}

void Pacer::update_plan(Ns now) {
  now = bounded(now);
  if (plan_is_current_ && now >= now_ && (now == now_ || now <= outlook_.valid_until)) {
    now_ = now;
    return;
  }
  if (known(now_) && now < now_ - tuning::reports::kClockReset) {
    // One of the two times was nonsense, and so is whatever was planned from it.
    reset();
    asked_at_ = kUnknown;
    plan_slept_on_.start = Start();
  }
  now_ = now;
  if (!known(asked_at_)) asked_at_ = now;

  apply_deferred_reports(now + tuning::reports::kFurthestAhead);
  while (LoggedFrame* finished = log_.take_finished()) {
    learn(*finished);
    publish(*finished, stats_, sink_, sink_user_);
  }
  pipeline_.project(log_, now, outlook_);
  plan_ = planner_.plan(situation());
  plan_is_current_ = true;
}

Situation Pacer::situation() const {
  return {.config = config_,
          .log = log_,
          .pipeline = pipeline_,
          .outlook = outlook_,
          .display = display(),
          .spacing = spacing(),
          .holds_presents = log_.recent(last_present_question_),
          .display_reporting = display_reporting(),
          .probe_lead = tracker_.probe_lead(log_.newest() + 1, outlook_.slowest_work),
          .reason_to_stand_aside = reason_to_stand_aside(),
          .given_back = safety_net_.given_back(),
          .asked_at = asked_at_,
          .now = now_};
}

tactus_reason Pacer::reason_to_stand_aside() const {
  if (config_.mode == TACTUS_MODE_OFF) return TACTUS_REASON_PACING_OFF;
  if (id_check_.ids_behind()) return TACTUS_REASON_IDS_BEHIND;
  return safety_net_.reason_to_stand_aside();
}

/// The plan's reason, unless the plan did not decide this start.
tactus_reason Pacer::reason_for_this_start() const {
  const Start& start = plan_.start;
  if (start.time() > now_) return TACTUS_REASON_BEGUN_EARLY;
  if (start.reason() == TACTUS_REASON_SPARING_FRAME_RATE || !known(start.time())) {
    return start.reason();
  }
  if (known(plan_slept_on_.start.time()) || start.time() >= asked_at_) return start.reason();
  return plan_.feeds_mailbox_freely ? TACTUS_REASON_MAILBOX : TACTUS_REASON_NO_QUEUE;
}

/// How late the engine is, for a coarse timer or for a forecast that rose while it slept.
Ns Pacer::overslept() const {
  const Plan& told = plan_slept_on_;
  if (!known(told.start.time())) return 0;
  Ns due = plan_.start.time();
  if (now_ >= told.start.time() && known(due)) {
    // It slept as long as we said. If we have since chosen an earlier vblank or more slack, that is
    // not its error: counting it would raise the slack, which would raise the error again.
    const bool earlier_vblank =
        known(plan_.vblank) && plan_.vblank + to_ns(display().period / 2) < told.vblank;
    due = earlier_vblank ? told.start.time() : due + std::max<Ns>(0, plan_.slack - told.slack);
  }
  return std::max<Ns>(0, now_ - std::max(due, asked_at_));
}

PacedDelta::Frame Pacer::delta_inputs(Ns predicted_display) const {
  const bool fixed = display().kind == TACTUS_DISPLAY_FIXED;
  // Frames that replace each other in a mailbox share a vblank, so they have no interval on screen.
  const bool share_vblanks = display().is_mailbox && !known(plan_.vblank) &&
                             outlook_.slowest_work < display().period && plan_.rate.interval == 0;
  const bool predictable = display_reporting() && (!fixed || (display().on_grid && !share_vblanks));
  const FrameId previous = log_.newest();
  return {.display = predicted_display,
          .previous_display = predictable ? plan_.previous_display : kUnknown,
          .on_grid = display().on_grid,
          .since_previous_start = previous != last_reset_ ? now_ - log_[previous].start : kUnknown,
          .usual_interval = to_ns(
              std::max(plan_.rate.interval, display().period * spacing().refreshes_per_frame())),
          .queue_interval =
              fixed && !display().is_mailbox ? to_ns(display().period * spacing().images) : 0};
}

void Pacer::learn(const LoggedFrame& frame) {
  const double old_limit = display().refresh_limit;
  tracker_.learn(frame, {spacing().refreshes_per_image, vblanks_for(1), log_.arriving(kGpu)});
  if (display().refresh_limit > old_limit && !same_mode(display().refresh_limit, old_limit)) {
    safety_net_.forgive();
  }
  if (frame.id <= last_reset_) return;
  id_check_.observe(log_, frame);
  if (id_check_.ids_behind()) ++ignored_reports_;
  const Hindsight hindsight = pipeline_.learn(log_, frame);
  planner_.learn(log_, frame, hindsight, display());
  account_for(frame, hindsight);
}

void Pacer::account_for(const LoggedFrame& frame, const Hindsight& hindsight) {
  // In the other modes the user has chosen the margin, and what it costs.
  if (config_.mode != TACTUS_MODE_ADAPTIVE) {
    safety_net_ = {};
    accounted_until_ = kUnknown;
    return;
  }
  SafetyNet::Frame entry{
      .held = frame.held_by_us,
      .busy_time = hindsight.busy_time,
      .certain_busy_time = hindsight.certain_busy_time,
      .latency_in_doubt = display().is_mailbox && !log_.recent(last_gpu_report_)};
  if (display().kind == TACTUS_DISPLAY_FIXED) entry.vblank_period = to_ns(display().period);
  if (!frame.discarded()) {
    const bool flipped = known(frame.present.displayed);
    const Ns end = flipped ? frame.present.displayed : frame.ready();
    const Ns begin = std::exchange(accounted_until_, end);
    if (std::exchange(accounted_by_flips_, flipped) != flipped || !known(begin)) return;
    entry.interval = end - begin;
    entry.latency = end - frame.start;
    entry.shortest_interval = to_ns(
        std::max(plan_.rate.interval, display().refresh_limit * spacing().refreshes_per_frame()));
  }
  safety_net_.observe(entry);
}

Spacing Pacer::spacing() const {
  Spacing spacing{.images = config_.generated_frames + 1,
                  .for_even_rate = even_rate_.divisor() > 1};
  std::uint32_t refreshes = config_.swap_interval * even_rate_.divisor();
  if (refreshes == 1) return spacing;

  // Flips that skip refreshes can pass for a slower display, which must not slow them again.
  const Display& seen = display();
  double period = seen.stated_period;
  if (seen.on_grid && (period == 0 || seen.period < period || same_mode(seen.period, period))) {
    period = seen.period;
  }
  if (seen.stated_period == 0 && period > tuning::present::kSlowestDisplayNs) {
    refreshes = even_rate_.divisor();
  }
  spacing.image_time = refreshes * period;
  if (spacing.image_time > 0 && seen.period > 0) {
    spacing.refreshes_per_image = static_cast<std::uint32_t>(
        std::max<std::int64_t>(1, nearest_integer(spacing.image_time / seen.period)));
  }
  return spacing;
}

/// The most vblanks that the settings give to so many images.
std::int64_t Pacer::vblanks_for(std::uint32_t images) const {
  const Spacing laid = spacing();
  if (plan_.rate.interval == 0 || !display().on_grid)
    return std::int64_t{images} * laid.refreshes_per_image;
  const double vblanks = plan_.rate.interval / display().period * images / laid.images;
  return std::max<std::int64_t>(1,
                                nearest_integer(std::ceil(vblanks - tuning::grid::kSameModeShare)));
}

}  // namespace tactus::core
