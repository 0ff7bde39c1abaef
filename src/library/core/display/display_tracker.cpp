#include "library/core/display/display_tracker.hpp"

#include <algorithm>
#include <utility>

namespace tactus::core {
namespace {

/// When the last stage that the engine itself reported ended, or our hold on the present did.
Ns reported_ready(const LoggedFrame& frame) {
  Ns latest = frame.start;
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    if (stage != kGpu || !frame.inferred(stage)) latest = std::max(latest, frame.stages[stage].end);
  }
  const ImagePlan& images = frame.images;
  const bool kept_to_hold = images.first_was_held && images.first_release <= frame.first_flip();
  return kept_to_hold ? std::max(latest, images.first_release) : latest;
}

bool was_held_for_a_rate(const LoggedFrame& frame) {
  return frame.held_by_us > 0 && frame.reason != TACTUS_REASON_BUSY_STAGE &&
         frame.reason != TACTUS_REASON_MAILBOX;
}

}  // namespace

void DisplayTracker::configure(const tactus_display_config& config) {
  facts_.configure(config);
  update_display();
}

void DisplayTracker::state_refresh(tactus_refresh_kind kind, Ns period) {
  facts_.state_refresh(kind, period);
  update_display();
}

void DisplayTracker::observe_vblank(Ns time) {
  feed_clock(time);
  update_display();
}

void DisplayTracker::observe_generated(Ns flip) {
  saw_generated_flip_ = true;
  observe_vblank(flip);
}

void DisplayTracker::observe_present(LoggedFrame& frame) {
  using namespace tuning::limit;
  Present& present = frame.present;
  // A compositor that cuts in or leaves may change the latch by whole refreshes.
  if (facts_.route() == TACTUS_ROUTE_COPIED && present.route == TACTUS_ROUTE_DIRECT) {
    latch_.test_now();
  }
  facts_.observe(present);
  // A frame that the engine gave up before presenting it says nothing of the swap chain.
  if (frame.discarded() && (frame.has(kPresentCall) || frame.has(kGpu))) mailbox_.discarded();

  if (known(present.displayed) && present.sync != TACTUS_SYNC_TORN) {
    present.on_grid = feed_clock(present.displayed);
    if (clock_.phase_jump() > tuning::flips::kSameTime) learn_from_moved_vblank();
    const Ns early = frame.predicted_display - present.displayed;
    if (frame.probes_refresh && !present.on_grid &&
        early > to_ns(kProbeEarlyPeriods * display_.period)) {
      clock_.unlock();
      limit_.forget();
    }
  }
  update_display();
}

bool DisplayTracker::feed_clock(Ns time) {
  const tactus_display_kind kind = facts_.kind();
  if (kind != TACTUS_DISPLAY_VARIABLE && kind != TACTUS_DISPLAY_IMMEDIATE) {
    return clock_.observe(time);
  }
  clock_.unlock();
  return false;
}

void DisplayTracker::learn(const LoggedFrame& frame, const Pacing& pacing) {
  if (!frame.has(kPresentation)) return;
  if (std::exchange(previous_id_, frame.id) + 1 != frame.id) previous_flip_ = kUnknown;
  if (pacing.gpu_is_reported && !frame.has(kGpu)) {  // We cannot tell when this one was ready.
    if (frame.discarded()) return;
    previous_flip_ = frame.present.displayed;
    first_ready_ = kUnknown;
    return;
  }
  const Ns ready = reported_ready(frame);
  if (!known(first_ready_)) first_ready_ = ready;
  if (frame.discarded()) return;
  mailbox_.displayed(was_held_for_a_rate(frame));
  // Only a frame's first image depends on when the frame was ready, so the learners see that one.
  const Ns first_flip = frame.first_flip();
  if (shortest_wait_ == kNever) {
    // The first frame is sure to find the display idle, which few later ones may.
    previous_flip_ = first_flip;
    kind_.observe(flip_of(frame, ready), {});
  }
  shortest_wait_ = std::min(shortest_wait_, std::max<Ns>(0, first_flip - ready));
  if (known(previous_flip_) && first_flip > previous_flip_) {
    learn_from_flip(frame, flip_of(frame, ready), pacing);
  }
  previous_flip_ = frame.present.displayed;
  first_ready_ = kUnknown;
  update_display();
}

Flip DisplayTracker::flip_of(const LoggedFrame& frame, Ns ready) const {
  using namespace tuning::flips;
  const Present& present = frame.present;
  const Ns displayed = frame.first_flip();
  Flip flip{.interval = displayed - previous_flip_,
            .wait = displayed - ready,
            .gpu_reported = frame.has(kGpu) && !frame.inferred(kGpu),
            .noise = kSameHardwareTime,
            .first_frame_wait = displayed - first_ready_,
            .held = frame.held_by_us,
            .held_for_a_rate = was_held_for_a_rate(frame)};
  if (present.time_quality != TACTUS_TIME_HARDWARE) {
    flip.noise = kSameTime + to_ns(kNoiseLatenesses * clock_.lateness());
  }
  for (const StageLog& stage : frame.stages) flip.work += std::max<Ns>(0, stage.work);
  if (present.on_grid && clock_.locked()) {
    const Grid& grid = clock_.grid();
    const std::int64_t vblank = grid.number_of_timestamp(displayed);
    flip.vblanks = vblank - grid.number_of_timestamp(previous_flip_);
    flip.exactly_on_grid = std::abs(displayed - grid.time_of(vblank)) <
                           to_ns(kNoiseLatenesses * clock_.lateness()) + kGridPrecision;
  }
  return flip;
}

void DisplayTracker::learn_from_flip(const LoggedFrame& frame, Flip flip, const Pacing& pacing) {
  learn_waits(flip);
  if (was_shown_after_missing_its_vblank(frame, flip)) learn_from_moved_vblank();
  const bool vblank_moved = notice_moved_vblank(flip) || notice_growing_period();
  kind_.observe(flip, {.shortest_wait = shortest_wait_,
                       .grid_is_expected = clock_.matches_hint(),
                       .rate_is_advertised = facts_.period_is_advertised(),
                       .vblank_moved = vblank_moved});
  if (display_.on_grid && flip.vblanks > 0) {
    learn_latch(frame, flip, pacing);
    // The grid knows the interval better than two timestamps do.
    flip.interval = to_ns(static_cast<double>(flip.vblanks) * clock_.grid().period);
  }
  // A swap chain that waits several vblanks for each frame says nothing of the display's own limit.
  flip.held_for_a_rate =
      flip.held_for_a_rate || pacing.swap_interval > 1 || frame.images.first_was_held;
  if (frame.images.first_was_held) flip.held = flip.interval;
  const bool measured = limit_.observe(flip, shortest_wait_, display_.kind == TACTUS_DISPLAY_FIXED);
  // A full queue takes every vblank, so a finer grid has vblanks that do not exist.
  if (measured && !same_mode(clock_.grid().period, limit_.period())) clock_.unlock();
}

void DisplayTracker::learn_waits(const Flip& flip) {
  using namespace tuning::flips;
  const Ns wait = std::max<Ns>(0, flip.wait);
  saw_a_frame_wait_ = saw_a_frame_wait_ || wait > shortest_wait_ + flip.noise;
  if (flip.gpu_reported) usual_wait_ += kWaitGain * (static_cast<double>(wait) - usual_wait_);
  // At a variable display's ceiling the wait includes our own slack, so it must not raise this.
  const bool past_ceiling = flip.interval > to_ns((1 + kPastCeilingShare) * display_.refresh_limit);
  flips_past_ceiling_ = past_ceiling ? std::min(flips_past_ceiling_ + 1, kPastCeilingFlips) : 0;
  if (display_.ceiling() == 0) {
    shortest_wait_ += kShortestWaitGrowth;
  } else if (flips_past_ceiling_ == kPastCeilingFlips) {
    shortest_wait_ = std::min(wait, shortest_wait_ + kPastCeilingWaitGrowth);
  }
}

void DisplayTracker::learn_latch(const LoggedFrame& frame, const Flip& flip, const Pacing& pacing) {
  const Grid& grid = clock_.grid();
  const std::int64_t vblank = grid.number_of_timestamp(frame.first_flip());
  const auto margin = [&](std::int64_t to_vblank, Ns wait) {
    return static_cast<double>(grid.time_of(to_vblank) - (frame.first_flip() - wait));
  };
  // A cap leaves vblanks free on purpose, so then only the one that was aimed at can be missed.
  const bool capped = pacing.vblanks_per_image > pacing.swap_interval;
  const bool left_one_free = flip.vblanks > pacing.swap_interval &&
                             (!capped || vblank > grid.nearest(frame.images.predicted_first));

  // A frame that was left waiting for the grid shows that the vblanks no longer move for one.
  if (left_one_free && flip.exactly_on_grid && flip.wait > to_ns(grid.period / 2)) {
    display_.waits_for_late_frames = false;
  }
  latch_.set_includes_work(!flip.gpu_reported);
  // In a mailbox the vblank before is never taken: a frame that was in time would have had it.
  if (left_one_free || display_.is_mailbox) latch_.miss(margin(vblank - 1, flip.first_frame_wait));
  latch_.hit(margin(vblank, flip.wait));
}

/// Some displays put off a vblank for a late frame, and go on from there. That differs from a late
/// timestamp in that the next flip does not make up the time.
bool DisplayTracker::notice_moved_vblank(const Flip& flip) {
  const Ns period = to_ns(latch_.period());
  const LateFlip previous = std::exchange(late_flip_, {});
  if (display_.kind != TACTUS_DISPLAY_FIXED || period == 0) return false;

  const Ns delay = flip.interval - period;
  if (delay > flip.noise && delay < period - flip.noise) late_flip_ = {delay, flip.wait - delay};
  if (previous.delay == 0 || delay < -previous.delay / 2) return false;
  if (previous.margin < shortest_wait_) latch_.miss(static_cast<double>(previous.margin));
  learn_from_moved_vblank();
  return true;
}

/// A late timestamp cannot explain this, since the frame was not ready at that vblank.
bool DisplayTracker::was_shown_after_missing_its_vblank(const LoggedFrame& frame,
                                                        const Flip& flip) const {
  if (!display_.on_grid || !flip.gpu_reported || flip.wait < 0) return false;
  const Grid& grid = clock_.grid();
  const Ns displayed = frame.first_flip();
  const Ns vblank = grid.time_of(grid.number_of_timestamp(displayed));
  return displayed - flip.wait > vblank + tuning::flips::kSameTime;
}

/// Vblanks that each move too little to notice still add up, and lengthen the fitted period.
bool DisplayTracker::notice_growing_period() {
  using namespace tuning::flips;
  const double longest = (1 + kPeriodGrowthShare) * period_before_growth_ +
                         kPeriodGrowthLatenesses * clock_.lateness();
  if (!display_.on_grid || display_.period <= longest) return false;
  period_before_growth_ = display_.period;
  return true;
}

/// If a late frame was shown as soon as could be, the shortest wait is the latch.
void DisplayTracker::learn_from_moved_vblank() {
  if (!display_.on_grid || shortest_wait_ >= to_ns(display_.period / 2)) return;
  display_.waits_for_late_frames = true;
  late_frame_wait_ = shortest_wait_;
  latch_.raise_to(static_cast<double>(shortest_wait_));
}

Ns DisplayTracker::probe_lead(FrameId id, double slowest_stage_work) const {
  using namespace tuning::limit;
  if (id < kProbeIntervalFrames || id % kProbeIntervalFrames >= kLongestProbeFrames) return 0;
  // Steady work can happen to fit the advertised rate on a display that never makes a frame wait.
  const bool keeps_advertised_rate = facts_.period_is_advertised() && saw_a_frame_wait_ &&
                                     same_mode(facts_.period(), display_.period);
  const bool would_be_told = facts_.counts_empty_vblanks() || keeps_advertised_rate;
  // A variable display that became faster shows each frame sooner by its slack, so a ceiling
  // that we were told and have also measured needs no probe.
  const bool doubtful = display_.on_grid || limit_.state() != RefreshLimit::State::kConfirmed;
  if (would_be_told || !doubtful) return 0;
  // Each early frame gains only the slowest stage's spare time.
  const double lead = display_.period / 2;
  const double spare_time = display_.period - slowest_stage_work;
  const auto frames_into_probe = static_cast<double>(id % kProbeIntervalFrames);
  const bool feasible = spare_time * kLongestProbeFrames > lead;
  return feasible && frames_into_probe * spare_time <= lead ? to_ns(lead) : 0;
}

tactus_display_kind DisplayTracker::kind() const {
  if (const tactus_display_kind stated = facts_.kind(); stated != TACTUS_DISPLAY_AUTO)
    return stated;
  switch (kind_.state()) {
    case KindLearner::State::kFollowsGrid:
      return TACTUS_DISPLAY_FIXED;
    case KindLearner::State::kFollowsFrames: {
      const bool met_a_ceiling = limit_.state() == RefreshLimit::State::kConfirmed ||
                                 limit_.state() == RefreshLimit::State::kMeasured;
      return met_a_ceiling || facts_.never_tears() ? TACTUS_DISPLAY_VARIABLE
                                                   : TACTUS_DISPLAY_IMMEDIATE;
    }
    case KindLearner::State::kUnknown:
      break;
  }
  const bool only_vblanks_reported = previous_id_ == 0 && clock_.locked() && !saw_generated_flip_;
  return only_vblanks_reported ? TACTUS_DISPLAY_FIXED : TACTUS_DISPLAY_AUTO;
}

void DisplayTracker::update_display() {
  limit_.set_stated(facts_.period());
  const bool measured = limit_.state() == RefreshLimit::State::kMeasured;
  clock_.set_hint(measured ? limit_.measured_period() : facts_.period(),
                  facts_.period_is_advertised() && !measured);

  display_.kind = kind();
  display_.kind_is_stated = facts_.kind() != TACTUS_DISPLAY_AUTO;
  display_.stated_period = facts_.period();
  display_.on_grid = clock_.locked() && display_.kind == TACTUS_DISPLAY_FIXED;
  display_.grid = clock_.grid();
  if (display_.on_grid && clock_.matches_hint()) limit_.restore_stated();
  if (display_.on_grid && !same_mode(latch_.period(), clock_.grid().period)) {
    latch_ = LatchLearner(clock_.grid().period);
    display_.waits_for_late_frames = false;
    period_before_growth_ = clock_.grid().period;
  }

  display_.refresh_limit = display_.kind == TACTUS_DISPLAY_IMMEDIATE ? 0 : limit_.period();
  if (display_.on_grid) {
    display_.period = clock_.grid().period;
    display_.latch = display_.waits_for_late_frames ? late_frame_wait_ : to_ns(latch_.latch());
  } else if (display_.ceiling() > 0) {
    display_.period = display_.refresh_limit;
    display_.latch = shortest_wait_ != kNever ? shortest_wait_ : 0;
  } else {
    display_.period = facts_.period();
    display_.latch = display_.kind == TACTUS_DISPLAY_FIXED ? 0 : to_ns(usual_wait_);
  }

  const tactus_present_mode mode = facts_.mode();
  const bool queues = mode == TACTUS_PRESENT_MODE_FIFO || mode == TACTUS_PRESENT_MODE_FIFO_RELAXED;
  display_.is_mailbox = display_.kind != TACTUS_DISPLAY_IMMEDIATE &&
                        (mode == TACTUS_PRESENT_MODE_UNKNOWN ? mailbox_.is_mailbox() : !queues);
}

}  // namespace tactus::core
