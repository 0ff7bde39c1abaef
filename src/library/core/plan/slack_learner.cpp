#include "library/core/plan/slack_learner.hpp"

#include <algorithm>
#include <cmath>

#include "library/base/invariant.hpp"

namespace tactus::core {
namespace {

/// In scales: even steps around zero, then ever wider ones for the spikes.
constexpr auto kEdges = [] {
  using namespace tuning::slack;
  std::array<float, kBins> edges{kFirstEdgeScales};
  for (std::size_t i = 1; i < edges.size(); ++i) {
    edges[i] = edges[i - 1] + std::max(kLeastBinScales, kBinWidthShare * edges[i - 1]);
  }
  return edges;
}();

/// Keeps a divisor from 0, and a long-empty bin from decaying into slow denormal numbers.
constexpr float kTiny = 1e-9F;

}  // namespace

SlackLearner::SlackLearner() {
  using namespace tuning::slack;
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    const double tail = 0.5 / std::pow(1 + std::abs(kEdges[bin]) / kPriorWidthScales, kPriorPower);
    share_above_[bin] = static_cast<float>(kEdges[bin] < 0 ? 1 - tail : tail);
  }
}

void SlackLearner::observe(double error, double work) {
  using namespace tuning::slack;
  const auto scaled = static_cast<float>(error / scale_);
  const auto gain = static_cast<float>(1 / std::min(kPriorFrames + observed_, kMemoryFrames));
  // The error is spread evenly over a range around it, and each bin gets the part above its edge.
  const auto per_width = static_cast<float>(1 / (2 * kBlurShare * std::abs(scaled) + kTiny));
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    const float above = std::min(1.0F, std::max(kTiny, 0.5F + (scaled - kEdges[bin]) * per_width));
    share_above_[bin] += gain * (above - share_above_[bin]);
  }
  update_scale(error, work);
  ++observed_;
  cached_miss_cost_ = 0;
}

void SlackLearner::update_scale(double error, double work) {
  using namespace tuning::slack;
  if (observed_ == 0) {
    mean_work_ = work;
    quick_mean_error_ = slow_mean_error_ = kFirstErrorShare * work;
  }
  const double size = 1 + std::min(std::abs(error), kLargestErrorScales * scale_);
  const double clipped_work = std::min(work, kLargestWorkRiseFactor * mean_work_ + kLeastScaleNs);
  mean_work_ += kWorkGain * (clipped_work - mean_work_);
  quick_mean_error_ += kQuickErrorGain * (size - quick_mean_error_);
  quick_mean_error_ = std::min(quick_mean_error_, kLargestErrorShare * work);
  slow_mean_error_ += kSlowErrorGain * (size - slow_mean_error_);
  slow_mean_error_ = std::min(slow_mean_error_, kLargestSlowErrorFactor * quick_mean_error_);
  scale_ = std::lerp(slow_mean_error_, quick_mean_error_, kQuickErrorShare) +
           kWorkShare * mean_work_ + kLeastScaleNs;
  assert_invariant(scale_ >= kLeastScaleNs);
}

double SlackLearner::cheapest_slack(double miss_cost) {
  if (miss_cost == cached_miss_cost_) return cached_slack_;
  const auto price = static_cast<float>(miss_cost / scale_);
  std::size_t cheapest = 0;
  float least_cost = kEdges[0] + price * share_above_[0];
  for (std::size_t bin = 1; bin < kEdges.size() && kEdges[bin] < least_cost; ++bin) {
    const float cost = kEdges[bin] + price * share_above_[bin];
    if (cost < least_cost) {
      least_cost = cost;
      cheapest = bin;
    }
  }
  cached_miss_cost_ = miss_cost;
  return cached_slack_ = kEdges[cheapest] * scale_;
}

double SlackLearner::slack_exceeded_with(double probability) const {
  std::size_t bin = 1;
  while (bin + 1 < kEdges.size() && share_above_[bin] > probability) ++bin;
  const double drop = std::max(kTiny, share_above_[bin - 1] - share_above_[bin]);
  const double along = std::clamp((share_above_[bin - 1] - probability) / drop, 0.0, 1.0);
  return (kEdges[bin - 1] + along * (kEdges[bin] - kEdges[bin - 1])) * scale_;
}

}  // namespace tactus::core
