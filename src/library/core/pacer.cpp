#include "library/core/pacer.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace tactus::core {
namespace {

/// Beyond what the settings ask for, no report can make a frame wait longer than this.
constexpr Ns kLongestWait = 250 * kMillisecond;
constexpr double kLongestGap = 2.5;  // Frames between two starts, unless a stage is busy.
constexpr FrameId kFramesToFill = 10;
constexpr Ns kFirstDelta = kSecond / 60;

}  // namespace

void Pacer::configure(const tactus_pacer_config& config) {
  const bool new_hint = config.display.refresh_period_ns != config_.display.refresh_period_ns;
  config_ = config;
  if (new_hint) tracker_.set_hint(config.display.refresh_period_ns, false);
  smoother_.configure({.hitches = config.hitches});
  tracker_.set_kind(config.display.kind);
  plan_is_current_ = false;
}

void Pacer::reset() {
  pipeline_ = {};
  planner_ = {};
  smoothed_frames_ = 0;
  delta_.reset();
  log_.abandon_in_flight();
  last_reset_ = log_.newest();
  plan_is_current_ = false;
}

void Pacer::set_sink(tactus_frame_sink sink, void* user) {
  if (sink_ != nullptr) {
    for (const Report& report : std::span(held_reports_).first(std::exchange(held_count_, 0)))
      apply(report);
    while (LoggedFrame* frame = log_.settle_now()) publish(*frame);
  }
  sink_ = sink;
  sink_user_ = user;
}

Ns Pacer::next_start(Ns now) {
  update_plan(now);
  if (plan_.start > now_) told_ = plan_;
  return std::max(plan_.start, now_);
}

tactus_frame Pacer::begin_frame(Ns now) {
  update_plan(now);
  const Ns shown = planner_.commit(situation(), plan_, overslept());
  const Ns delta = choose_delta(shown);

  LoggedFrame& frame = log_.begin(now_);
  frame.held = std::max<Ns>(0, now_ - waiting_since_);
  frame.delta = delta;
  frame.predicted_display = shown;
  tracker_.begun(frame.id, outlook_.slowest_work, plan_.probing);
  waiting_since_ = told_.start = kUnknown;
  plan_is_current_ = false;
  return {frame.id, now_, shown, delta, plan_.rate.speed_ratio};
}

/// How late the engine is, for a coarse timer or for a forecast that rose while it slept.
Ns Pacer::overslept() const {
  if (!known(told_.start)) return 0;
  Ns due = plan_.start;
  if (now_ >= told_.start) {
    // It kept to our answer, so our own changes of mind do not count: more slack would call for
    // more.
    const bool earlier_vblank =
        known(plan_.vblank) && plan_.vblank + to_ns(display().period / 2) < told_.vblank;
    due = earlier_vblank ? told_.start : due + std::max<Ns>(0, plan_.slack - told_.slack);
  }
  return std::max<Ns>(0, now_ - std::max(due, waiting_since_));
}

Situation Pacer::situation() const {
  const Ns probe_lead = tracker_.probe_lead(log_.newest() + 1, outlook_.slowest_work);
  return {config_,    log_,           outlook_, display(), display_reporting(),
          probe_lead, waiting_since_, now_};
}

void Pacer::update_plan(Ns now) {
  now = bounded(now);
  if (plan_is_current_ && now >= now_ && (now == now_ || now <= outlook_.holds_until)) {
    now_ = now;
    return;
  }
  if (known(now_) && now < now_ - kSecond) {
    // One of the two times was nonsense, and so is whatever was planned from it.
    reset();
    waiting_since_ = kUnknown;
  }
  now_ = now;
  if (!known(waiting_since_)) waiting_since_ = now;

  release_held_reports();
  while (LoggedFrame* finished = log_.settle()) {
    learn(*finished);
    publish(*finished);
  }
  pipeline_.project(log_, now, outlook_);
  plan_ = planner_.plan(situation());
  const double period = std::min(display().period, double{kLongestRefresh});
  const double asked_for = std::max(plan_.rate.interval, period * config_.swap_interval);
  plan_.start = std::min(plan_.start, waiting_since_ + to_ns(asked_for) + kLongestWait);
  if (asked_for > 0 && log_.newest() > 0) {
    // A full queue is drained a frame at a time, not in one long sleep.
    const Ns patience = log_[log_.newest()].start + to_ns(kLongestGap * asked_for);
    const Ns fed = known(outlook_.feed_start) ? outlook_.feed_start - plan_.slack : kUnknown;
    plan_.start = std::min(plan_.start, std::max(patience, fed));
  }
  plan_is_current_ = true;
}

Ns Pacer::choose_delta(Ns shown) {
  const FrameId previous = log_.newest();
  if (config_.content_fps > 0) {
    content_fraction_ += period_of(config_.content_fps);
    const Ns delta = to_ns(content_fraction_);
    content_fraction_ -= static_cast<double>(delta);
    delta_.reset();
    return delta;
  }
  if (previous == last_reset_) {
    const double usual = std::max(plan_.rate.interval, display().period * config_.swap_interval);
    return delta_.advance(shown, usual > 0 ? to_ns(usual) : kFirstDelta, true, config_.hitches);
  }
  const bool display_known = display_reporting() && known(plan_.previous_display);
  if (display_known && (display().on_grid || display().kind != TACTUS_DISPLAY_FIXED)) {
    smoothed_frames_ = 0;
    const Ns interval = shown - plan_.previous_display;
    return delta_.advance(shown, interval, display().on_grid, config_.hitches);
  }
  // With nothing known of the display, the engine's own pace is the best guess at it.
  if (smoothed_frames_++ == 0) smoother_.reset();
  Ns delta = smoother_.smooth(now_ - log_[previous].start);
  // The first unaimed frames hurry to fill the queue, but vsync will show them a period apart.
  const bool filling = smoothed_frames_ < kFramesToFill && display().kind == TACTUS_DISPLAY_FIXED &&
                       !log_.discards();
  if (filling) delta = std::max(delta, to_ns(display().period));
  delta_.record(shown, delta);
  return delta;
}

void Pacer::learn(LoggedFrame& frame) {
  tracker_.learn(frame, config_.swap_interval, wanted_step());
  if (frame.id > last_reset_) planner_.learn(log_, frame, pipeline_.learn(log_, frame), display());
}

void Pacer::publish(LoggedFrame& frame) {
  stats_.add(frame, display().on_grid ? display().period : 0, wanted_step());
  if (sink_ == nullptr) return;
  const tactus_frame_times times = frame.times();
  sink_(sink_user_, &times);
}

/// The most vblanks that the settings put between two frames.
std::int64_t Pacer::wanted_step() const {
  if (plan_.rate.interval == 0 || !display().on_grid) return config_.swap_interval;
  return std::max<std::int64_t>(1, to_ns(plan_.rate.interval / display().period + 0.49));
}

tactus_limit Pacer::limit() const {
  const double display_interval = display().on_grid ? display().period * config_.swap_interval
                                                    : static_cast<double>(display().ceiling);
  if (outlook_.slowest_work > std::max(plan_.rate.interval, display_interval)) {
    const bool sure = display_reporting() && display().kind != TACTUS_DISPLAY_AUTO;
    const bool busy = outlook_.slowest_work > 0.9 * static_cast<double>(stats().frame.average_ns);
    if (!sure && !busy) return TACTUS_LIMIT_UNKNOWN;
    return static_cast<tactus_limit>(TACTUS_LIMIT_GAME + outlook_.slowest_stage);
  }
  if (plan_.rate.interval >= display_interval || display().on_grid) return plan_.rate.limit;
  return TACTUS_LIMIT_DISPLAY;
}

tactus_status Pacer::status() const {
  return {.state = config_.mode == TACTUS_MODE_OFF ? TACTUS_STATE_OFF : plan_.state,
          .limit = limit(),
          .display_kind = display().kind,
          .locked = display().on_grid ? 1U : 0U,
          .refresh_period_ns = display().period,
          .latch_ns = display().latch,
          .slack_ns = plan_.slack,
          .work_ns = outlook_.work,
          .ignored_reports = ignored_reports_};
}

}  // namespace tactus::core
