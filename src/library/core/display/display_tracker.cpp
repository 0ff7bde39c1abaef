#include "library/core/display/display_tracker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tactus::core {
namespace {

constexpr double kLatchCaution = 250 * kMicrosecond;
constexpr double kWorkCaution = 0.055;  // Of the latch.
constexpr Ns kGridPrecision = 20 * kMicrosecond;
constexpr double kNewMode = 0.06;  // A change of period, as a fraction.
constexpr Ns kLeastSlip = 300 * kMicrosecond;
constexpr Ns kWaitForgetting = 2 * kMicrosecond;  // A frame.
constexpr int kQueuedFramesToCoarsen = 8;
constexpr FrameId kFirstProbeInterval = 8;
constexpr FrameId kLongestProbeInterval = 240;
constexpr FrameId kLongestProbe = 4;

/// How many frames in a row must start early to gain half a period on the slowest stage.
FrameId probe_length(double period, double slowest_work) {
  const double spare = period - slowest_work;
  return spare * 2 * kLongestProbe <= period ? 0 : static_cast<FrameId>(period / 2 / spare) + 1;
}

}  // namespace

void DisplayTracker::set_kind(tactus_display_kind kind) {
  if (kind == told_) return;
  told_ = kind;
  flips_ = {};
  if (kind == TACTUS_DISPLAY_VARIABLE) flips_.assume_ceiling(clock_.hint());
  if (kind == TACTUS_DISPLAY_VARIABLE || kind == TACTUS_DISPLAY_IMMEDIATE) clock_.unlock();
  summarise();
}

void DisplayTracker::set_hint(Ns period, bool kept_current) {
  clock_.set_hint(static_cast<double>(period), kept_current);
  if (kind() == TACTUS_DISPLAY_VARIABLE && period != 0) flips_.assume_ceiling(clock_.hint());
  summarise();
}

bool DisplayTracker::observe_vblank(Ns time) {
  if (told_ == TACTUS_DISPLAY_VARIABLE || told_ == TACTUS_DISPLAY_IMMEDIATE) return false;
  const bool fits = clock_.observe(time);
  notice_new_period();
  summarise();
  return fits;
}

bool DisplayTracker::observe_flip(const LoggedFrame& frame) {
  const bool fits = observe_vblank(frame.displayed);
  quickest_wait_ =
      std::min(quickest_wait_ + kWaitForgetting, std::max<Ns>(0, frame.displayed - frame.ready()));
  // Some compositors show a late frame as soon as they can, and their clock goes on from there.
  // The quickest that they have been is then the latch.
  if (clock_.slip() > kLeastSlip && display_.on_grid &&
      quickest_wait_ < to_ns(display_.period / 2)) {
    display_.waits_for_late_frames = true;
    latch_.slipped(static_cast<double>(quickest_wait_));
    summarise();
  }
  const bool probed = frame.id <= last_probe_ && last_probe_ - frame.id < kLongestProbe;
  const bool early = frame.displayed < frame.predicted_display - to_ns(0.15 * clock_.grid().period);
  if (probed && early && !fits) {
    clock_.unlock();
    flips_.forget_ceiling();
    summarise();
  }
  return fits;
}

void DisplayTracker::notice_new_period() {
  if (!clock_.locked() ||
      std::abs(clock_.grid().period - latch_period_) < kNewMode * latch_period_) {
    return;
  }
  latch_period_ = clock_.grid().period;
  latch_ = {};
  display_.waits_for_late_frames = false;
  previous_flip_ = kUnknown;
  next_probe_ = 0;
}

void DisplayTracker::learn(const LoggedFrame& frame, std::int64_t swap_interval,
                           std::int64_t wanted_step) {
  // If a vblank goes by empty, it is the first frame since the last flip that was too late for it.
  if (previous_id_ + 1 != frame.id || !known(first_ready_)) first_ready_ = frame.ready();
  if (frame.discarded() && previous_id_ + 1 == frame.id) previous_id_ = frame.id;
  if (!known(frame.displayed)) return;
  const bool follows =
      known(previous_flip_) && previous_id_ + 1 == frame.id && frame.displayed > previous_flip_;
  Flip flip{
      .wait = frame.has(kGpu) && !frame.guessed(kGpu) ? frame.displayed - frame.ready() : kUnknown,
      .interval = follows ? frame.displayed - previous_flip_ : kUnknown};

  if (follows && frame.on_grid && clock_.locked()) {
    const Grid& grid = clock_.grid();
    const std::int64_t number = grid.stamped(frame.displayed);
    const std::int64_t step = number - grid.stamped(previous_flip_);
    const Ns vblank = grid.time_of(number);
    flip.on_grid =
        std::abs(frame.displayed - vblank) < to_ns(4 * clock_.lateness()) + kGridPrecision;
    flip.skipped = step > 1;
    if (display_.on_grid) {
      // A cap leaves vblanks free on purpose, so then only the one that was aimed at can be missed.
      const bool missed_aim = number > grid.nearest(frame.predicted_display);
      learn_latch(frame, vblank,
                  step > swap_interval && (wanted_step <= swap_interval || missed_aim));
      look_for_absent_vblanks(frame, step, wanted_step);
    }
  }
  if (follows && display_.kind == TACTUS_DISPLAY_FIXED) learn_from_restarts(frame, flip.interval);
  if (told_ != TACTUS_DISPLAY_FIXED && (follows || previous_id_ == 0)) {
    flips_.observe(flip, clock_.hint_trusted());
  }
  previous_id_ = frame.id;
  previous_flip_ = frame.displayed;
  first_ready_ = kUnknown;
  summarise();
}

void DisplayTracker::learn_latch(const LoggedFrame& frame, Ns vblank, bool passed_over) {
  // Where the latch hides unreported work, it varies as work does.
  const double caution = kLatchCaution + (frame.has(kGpu) ? 0 : kWorkCaution * latch_.latch());
  const Ns ready = passed_over ? first_ready_ : frame.ready();
  latch_.observe(static_cast<double>(vblank - ready), passed_over, clock_.grid().period, caution);
}

/// Other compositors start their cycle again for a frame that missed it, so that miss lies on no
/// grid. It differs from a late timestamp in that the next flip does not make up the time.
void DisplayTracker::learn_from_restarts(const LoggedFrame& frame, Ns interval) {
  const Ns period = to_ns(latch_period_);
  if (suspected_margin_ > 0 && interval > period - period / 8) {
    latch_.observe(static_cast<double>(suspected_margin_ + period), true, latch_period_,
                   kLatchCaution);
  }
  const bool late = period > 0 && !frame.on_grid && interval > period + period / 4;
  const Ns margin = frame.displayed - interval + period - frame.ready();
  suspected_margin_ = late && margin < quickest_wait_ ? margin : 0;
}

/// Frames that wait in the queue and still take every second vblank: the others do not exist.
void DisplayTracker::look_for_absent_vblanks(const LoggedFrame& frame, std::int64_t step,
                                             std::int64_t wanted_step) {
  // Unreported GPU work would look the same, so then the hint must agree.
  const double hinted_steps = clock_.hint() / clock_.grid().period;
  const bool as_hinted = std::abs(hinted_steps / static_cast<double>(step) - 1) < kHintTolerance;
  const bool queued = (frame.has(kGpu) || as_hinted) && frame.ready() < previous_flip_;
  queued_step_ = queued ? std::gcd(queued_step_, step) : 0;
  queued_frames_ = queued_step_ > wanted_step ? queued_frames_ + 1 : 0;
  if (queued_frames_ == 0) queued_step_ = 0;
  if (queued_frames_ == kQueuedFramesToCoarsen) {
    const std::int64_t factor = queued_step_ / wanted_step;
    if (factor > 1 && static_cast<double>(factor) * clock_.grid().period <= kLongestRefresh) {
      clock_.coarsen(factor);
      notice_new_period();
    }
    queued_frames_ = 0;
  }
}

Ns DisplayTracker::probe_lead(FrameId id, double slowest_work) const {
  if (clock_.hint_trusted() && clock_.as_advertised()) return 0;
  const bool due = next_probe_ != 0 && id >= next_probe_ &&
                   id < next_probe_ + probe_length(clock_.grid().period, slowest_work);
  return due ? to_ns(clock_.grid().period / 2) : 0;
}

void DisplayTracker::begun(FrameId id, double slowest_work, bool probing) {
  if (probing) last_probe_ = id;
  // A period that nobody advertised may only be the pace of heavy frames, so look again soon.
  const bool doubtful = !clock_.as_advertised();
  if (next_probe_ == 0 || (doubtful && slowest_work > 0.9 * clock_.grid().period)) {
    probe_interval_ = doubtful ? kFirstProbeInterval : kLongestProbeInterval;
    next_probe_ = id + probe_interval_;
  } else if (id >= next_probe_ + kLongestProbe) {
    probe_interval_ = std::min(4 * probe_interval_, kLongestProbeInterval);
    next_probe_ = id + probe_interval_;
  }
}

tactus_display_kind DisplayTracker::kind() const {
  if (told_ != TACTUS_DISPLAY_AUTO) return told_;
  const tactus_display_kind kind = flips_.kind();
  const bool only_vblanks = previous_id_ == 0 && clock_.locked();
  return kind == TACTUS_DISPLAY_AUTO && only_vblanks ? TACTUS_DISPLAY_FIXED : kind;
}

void DisplayTracker::summarise() {
  display_.kind = kind();
  display_.on_grid = clock_.locked() && display_.kind == TACTUS_DISPLAY_FIXED;
  display_.grid = clock_.grid();
  const double ceiling = display_.kind == TACTUS_DISPLAY_VARIABLE ? flips_.ceiling() : 0;
  display_.ceiling = to_ns(ceiling);
  display_.period =
      display_.on_grid ? clock_.grid().period : (ceiling > 0 ? ceiling : clock_.hint());
  display_.latch = to_ns(display_.on_grid ? latch_.latch() : flips_.delay());
}

}  // namespace tactus::core
