#include "library/core/live_stats.hpp"

#include <algorithm>
#include <cstdlib>

namespace tactus::core {
namespace {

constexpr tactus_stat kNoStat{kUnknown, kUnknown};

void update(tactus_stat& stat, Ns value) {
  if (!known(value)) return;
  stat.raw_ns = value = bounded(value);
  stat.average_ns =
      known(stat.average_ns)
          ? stat.average_ns + (value - stat.average_ns) / tuning::reports::kLiveAverageFrames
          : value;
}

}  // namespace

tactus_stats LiveStats::nothing() {
  tactus_stats stats{};
  stats.frame = stats.latency = stats.animation_error = kNoStat;
  std::ranges::fill(stats.stages, kNoStat);
  stats.latest = LoggedFrame{}.times();
  return stats;
}

void LiveStats::add(LoggedFrame& frame, double grid_period, std::int64_t vblanks_per_frame) {
  latest_ = frame.id;
  if (known(previous_start_)) update(stats_.frame, frame.start - previous_start_);
  previous_start_ = frame.start;
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    if (!frame.inferred(stage)) update(stats_.stages[stage], frame.stages[stage].work);
  }

  if (known(previous_display_)) simulated_since_display_ += frame.delta;
  if (frame.discarded()) {
    ++stats_.discarded_frames;
  } else if (known(frame.present.displayed)) {
    add_display(frame, grid_period, vblanks_per_frame);
  } else {
    previous_display_ = second_began_ = kUnknown;
  }
}

void LiveStats::add_display(LoggedFrame& frame, double grid_period,
                            std::int64_t vblanks_per_frame) {
  update(stats_.latency, frame.present.displayed - std::max(frame.start, frame.input));
  if (known(previous_display_)) {
    const Ns interval = frame.present.displayed - previous_display_;
    frame.animation_error = simulated_since_display_ - interval;
    update(stats_.animation_error, std::abs(frame.animation_error));
    if (grid_period > 0) {
      const std::int64_t missed =
          nearest_integer(static_cast<double>(interval) / grid_period) - vblanks_per_frame;
      frame.missed_vblanks =
          static_cast<std::uint32_t>(std::clamp<std::int64_t>(missed, 0, INT32_MAX));
      stats_.missed_vblanks += frame.missed_vblanks;
    }
  }
  previous_display_ = frame.present.displayed;
  simulated_since_display_ = 0;

  if (!known(second_began_) || frame.present.displayed < second_began_ - kSecond) {
    second_began_ = frame.present.displayed;
    displayed_this_second_ = generated_this_second_ = 0;
    return;
  }
  const Ns elapsed = frame.present.displayed - second_began_;
  ++displayed_this_second_;
  generated_this_second_ += static_cast<int>(std::ranges::count_if(frame.generated_flips, known));
  if (elapsed > 0 && (elapsed >= kSecond || !counted_a_second_)) {
    const double per_second = 1e9 / static_cast<double>(elapsed);
    stats_.rendered_fps = displayed_this_second_ * per_second;
    stats_.displayed_fps = (displayed_this_second_ + generated_this_second_) * per_second;
  }
  if (elapsed >= kSecond) {
    counted_a_second_ = true;
    second_began_ = frame.present.displayed;
    displayed_this_second_ = generated_this_second_ = 0;
  }
}

tactus_stats LiveStats::read(const FrameLog& log) const {
  tactus_stats stats = stats_;
  if (log.holds(latest_)) stats.latest = log[latest_].times();
  if (!log.arriving(kPresentation)) stats.displayed_fps = stats.rendered_fps = 0;
  return stats;
}

}  // namespace tactus::core
