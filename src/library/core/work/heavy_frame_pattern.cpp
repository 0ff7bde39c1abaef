#include "library/core/work/heavy_frame_pattern.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "library/core/work/median.hpp"

namespace tactus::core {

void HeavyFramePattern::observe(FrameId id, double excess, double deviation) {
  using namespace tuning::pattern;
  const auto latest = static_cast<float>(excess);
  const auto gain = static_cast<float>(kDifferenceGain);
  std::array<float, kLags> earlier;  // A copy lets the compiler use vector instructions.
  std::copy_n(excess_.begin() + newest_, kLags, earlier.begin());
  for (std::size_t lag = 0; lag < kLags; ++lag) {
    // The added nanosecond keeps work that never varies from decaying into slow denormal numbers.
    difference_[lag] += gain * (std::abs(latest - earlier[lag]) + 1 - difference_[lag]);
  }
  if (++observed_ % kSearchIntervalFrames == 0) choose_cycle();
  if (cycle_ > 0) learn_place_in_cycle(place_of(id), excess, deviation);
  newest_ = (newest_ + kHistory - 1) % kHistory;
  excess_[newest_] = excess_[newest_ + kHistory] = latest;
}

void HeavyFramePattern::learn_place_in_cycle(std::size_t place, double excess, double deviation) {
  using namespace tuning::pattern;
  const double spike = tuning::forecast::kSpikeDeviations * deviation;
  const double unexplained = std::clamp(excess - extra_work_[place], -spike, spike);
  usual_excess_[place] += kExcessGain * (unexplained - usual_excess_[place]);

  // A place is heavy once it has been so three cycles running, and stays so through one light
  // frame.
  const double last = excess_before(cycle_);
  const double before_last = excess_before(2 * cycle_);
  const double noise = std::min<double>(deviation, difference_[cycle_ - 1]);
  const bool was_heavy = extra_work_[place] > 0;
  if (!was_heavy && std::min({excess, last, before_last}) < kHeavyDeviations * noise) return;
  const double extra = median(excess, last, before_last);
  extra_work_[place] = extra > noise ? extra : 0;
  mean_extra_work_ =
      std::reduce(extra_work_.begin(), extra_work_.begin() + cycle_) / static_cast<double>(cycle_);
}

/// Frames that are a whole cycle apart are more alike than those one frame nearer or further.
void HeavyFramePattern::choose_cycle() {
  using namespace tuning::pattern;
  const auto difference_share = [this](std::size_t cycle) {
    return difference_[cycle - 1] / std::min(difference_[cycle - 2], difference_[cycle]);
  };
  std::size_t best = 0;
  double share_to_beat = kCycleDifferenceShare;
  const auto consider = [&](std::size_t cycle) {
    if (difference_share(cycle) >= share_to_beat) return;
    best = cycle;
    share_to_beat = difference_share(cycle) - kBetterCycleShare;
  };
  if (cycle_ > 0) consider(cycle_);
  const std::size_t longest = std::min(kLongestCycleFrames, observed_ / kLeastSeenCycles);
  for (std::size_t cycle = 2; cycle <= longest; ++cycle) consider(cycle);
  if (best == cycle_) return;
  cycle_ = best;
  extra_work_ = usual_excess_ = {};
  mean_extra_work_ = 0;
}

}  // namespace tactus::core
