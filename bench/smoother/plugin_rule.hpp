#pragma once

#include <algorithm>
#include <deque>
#include <numeric>
#include <vector>

#include "library/base/time.hpp"

namespace tactus::bench {

/// A model of the rule of Unreal's DeltaTimeSmoother plugin, from its published description. Deltas
/// wait in a queue of ten. A long one under 70 ms is paid for by later short ones, one up to 100 ms
/// has the queue averaged, and a longer one is left as it is but for the short ones that follow.
class PluginRule {
 public:
  /// The description does not say what "long" and "short" are measured against, so both readings
  /// are modelled.
  enum class Usual { kRefreshPeriod, kQueueMedian };

  PluginRule(Usual usual, Ns true_period) : usual_(usual), period_(true_period) {}

  Ns smooth(Ns raw) {
    const Ns usual = usual_delta();
    const bool mitigate = raw >= 70 * kMillisecond && raw < 100 * kMillisecond;
    for (Ns& earlier : queue_) {
      const Ns paid = std::max<Ns>(std::min(usual - raw, earlier - usual), 0);
      earlier -= paid;
      raw += paid;
    }
    queue_.push_back(raw);
    if (mitigate) {
      std::ranges::fill(queue_,
                        std::accumulate(queue_.begin(), queue_.end(), Ns{0}) / std::ssize(queue_));
    }
    const Ns oldest = queue_.front();
    queue_.pop_front();
    return oldest;
  }

 private:
  static constexpr std::size_t kQueueLength = 10;

  [[nodiscard]] Ns usual_delta() const {
    if (usual_ == Usual::kRefreshPeriod) return period_;
    std::vector<Ns> sorted(queue_.begin(), queue_.end());
    std::ranges::sort(sorted);
    return std::midpoint(sorted[kQueueLength / 2 - 1], sorted[kQueueLength / 2]);
  }

  Usual usual_;
  Ns period_;
  std::deque<Ns> queue_ = std::deque<Ns>(kQueueLength, period_);
};

}  // namespace tactus::bench
