#include "core/display_tracker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tactus::core {
namespace {

constexpr double kLatchCaution = 250 * kMicrosecond;
constexpr double kGridPrecision = 20 * kMicrosecond;
constexpr int kQueuedFramesToCoarsen = 8;
constexpr FrameId kFirstProbeInterval = 8;
constexpr FrameId kLongestProbeInterval = 240;
constexpr FrameId kLongestProbe = 4;

/// How many frames in a row must start early to gain half a period on the slowest stage.
FrameId probe_length(double period, double slowest_work) {
  const double spare = period - slowest_work;
  return spare * 2 * kLongestProbe < period ? 0 : static_cast<FrameId>(period / 2 / spare) + 1;
}

}  // namespace

void DisplayTracker::set_kind(tactus_display_kind kind) {
  if (kind == told_) return;
  told_ = kind;
  flips_ = {};
  if (kind == TACTUS_DISPLAY_VARIABLE) flips_.assume_ceiling(clock_.hint());
  if (kind == TACTUS_DISPLAY_VARIABLE || kind == TACTUS_DISPLAY_IMMEDIATE) clock_.unlock();
}

void DisplayTracker::set_hint(Ns period) {
  clock_.set_hint(static_cast<double>(period));
  if (kind() == TACTUS_DISPLAY_VARIABLE && period != 0) flips_.assume_ceiling(clock_.hint());
}

bool DisplayTracker::observe_vblank(Ns time) {
  if (told_ == TACTUS_DISPLAY_VARIABLE || told_ == TACTUS_DISPLAY_IMMEDIATE) return false;
  const bool fits = clock_.observe(time);
  notice_new_period();
  return fits;
}

bool DisplayTracker::observe_flip(const LoggedFrame& frame) {
  const bool fits = observe_vblank(frame.displayed);
  const bool probed = frame.id <= last_probe_ && last_probe_ - frame.id < kLongestProbe;
  const bool early = frame.displayed < frame.predicted_display - to_ns(0.15 * grid().period);
  if (probed && early && !fits) {
    clock_.unlock();
    flips_.assume_ceiling(0);
  }
  return fits;
}

void DisplayTracker::notice_new_period() {
  if (!clock_.locked() ||
      std::abs(grid().period - latch_period_) < kHintTolerance * latch_period_) {
    return;
  }
  latch_period_ = grid().period;
  latch_ = {};
  previous_flip_ = kUnknown;
  next_probe_ = 0;
}

void DisplayTracker::learn(const LoggedFrame& frame, std::int64_t swap_interval,
                           std::int64_t wanted_step) {
  if (frame.discarded() && previous_id_ + 1 == frame.id) previous_id_ = frame.id;
  if (!known(frame.displayed)) return;
  const bool follows =
      known(previous_flip_) && previous_id_ + 1 == frame.id && frame.displayed > previous_flip_;
  const bool both_on_grid = follows && frame.on_grid && clock_.locked();
  const std::int64_t step =
      both_on_grid ? vblank_of(frame.displayed) - vblank_of(previous_flip_) : 0;
  if (told_ != TACTUS_DISPLAY_FIXED && (follows || previous_id_ == 0)) {
    const bool ready_known = frame.has(kGpu) && !frame.guessed(kGpu);
    const auto off_grid = static_cast<double>(
        frame.displayed - grid().time_of(both_on_grid ? vblank_of(frame.displayed) : 0));
    flips_.observe(
        {.wait = ready_known ? frame.displayed - frame.ready() : kUnknown,
         .interval = follows ? frame.displayed - previous_flip_ : kUnknown,
         .on_grid = both_on_grid && std::abs(off_grid) < 4 * clock_.lateness() + kGridPrecision,
         .skipped = step > 1});
  }
  if (both_on_grid && on_grid()) learn_grid(frame, step, swap_interval, wanted_step);
  previous_id_ = frame.id;
  previous_flip_ = frame.displayed;
}

void DisplayTracker::learn_grid(const LoggedFrame& frame, std::int64_t step,
                                std::int64_t swap_interval, std::int64_t wanted_step) {
  const std::int64_t vblank = vblank_of(frame.displayed);
  const auto margin = static_cast<double>(grid().time_of(vblank) - frame.ready());
  // Where the latch hides unreported work, it varies as work does.
  const double caution = kLatchCaution + (frame.has(kGpu) ? 0 : 0.15 * latch_.latch());
  latch_.observe(margin, step > swap_interval, grid().period, caution);

  // Frames that wait in the queue and still take every second vblank: the others do not exist.
  const bool queued = frame.has(kGpu) && frame.ready() < previous_flip_;
  queued_step_ = queued ? std::gcd(queued_step_, step) : 0;
  queued_frames_ = queued_step_ > wanted_step ? queued_frames_ + 1 : 0;
  if (queued_frames_ == 0) queued_step_ = 0;
  if (queued_frames_ == kQueuedFramesToCoarsen) {
    const std::int64_t factor = queued_step_ / wanted_step;
    if (factor > 1 && static_cast<double>(factor) * grid().period <= kLongestRefresh) {
      clock_.coarsen(factor);
      notice_new_period();
    }
    queued_frames_ = 0;
  }
}

Ns DisplayTracker::probe_lead(FrameId id, double slowest_work) const {
  const bool due = next_probe_ != 0 && id >= next_probe_ &&
                   id < next_probe_ + probe_length(grid().period, slowest_work);
  return due ? to_ns(grid().period / 2) : 0;
}

void DisplayTracker::begun(FrameId id, double slowest_work, bool probing) {
  if (probing) last_probe_ = id;
  // A period that nobody advertised may only be the pace of heavy frames, so look again soon.
  const bool doubtful = !clock_.as_advertised();
  if (next_probe_ == 0 || (doubtful && slowest_work > 0.9 * grid().period)) {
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

double DisplayTracker::period() const {
  if (ceiling() > 0) return ceiling();
  return on_grid() ? grid().period : clock_.hint();
}

double DisplayTracker::ceiling() const {
  return kind() == TACTUS_DISPLAY_VARIABLE ? flips_.ceiling() : 0;
}

std::int64_t DisplayTracker::vblank_of(Ns timestamp) const {
  return grid().nearest(timestamp - to_ns(0.2 * grid().period));
}

}  // namespace tactus::core
