#include "library/core/plan/slack.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::core {
namespace {

constexpr double kRecentGain = 0.15;
constexpr double kUsualGain = 0.012;
constexpr double kWorkGain = 0.3;
constexpr double kRecentShare = 0.35;
/// Spikes come in calm scenes too, so part of the scale follows the size of a frame.
constexpr double kWorkShare = 0.012;
constexpr double kErrorClip = 5;  // In scales.
constexpr double kLeastScale = 10 * kMicrosecond;
constexpr double kFirstError = 0.03;  // Of a frame's work, as is the next.
constexpr double kLargestError = 0.4;

/// An error stands for others within this fraction of it: spikes are too few to take literally.
constexpr double kBlur = 0.3;
constexpr double kPriorFrames = 60;
constexpr double kPriorWidth = 1.5;
constexpr double kMemoryFrames = 2000;

/// In scales: even steps around zero, then ever wider ones for the spikes.
constexpr auto kEdges = [] {
  std::array<float, 48> edges{-2.0F};
  for (std::size_t i = 1; i < edges.size(); ++i) {
    edges[i] = edges[i - 1] + std::max(0.25F, 0.1F * edges[i - 1]);
  }
  return edges;
}();

}  // namespace

SlackChooser::SlackChooser() {
  // Until there is a history, expect the heavy tail that games have.
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    const double tail = 0.5 / std::pow(1 + std::abs(kEdges[bin]) / kPriorWidth, 4);
    exceeding_[bin] = static_cast<float>(kEdges[bin] < 0 ? 1 - tail : tail);
  }
}

void SlackChooser::observe(double error, double work) {
  const auto scaled = static_cast<float>(error / scale_);
  const auto gain = static_cast<float>(1 / std::min(kPriorFrames + observed_, kMemoryFrames));
  const auto sharpness = static_cast<float>(1 / (2 * kBlur * std::abs(scaled) + 0.01));
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    // The floor keeps a long-empty bin from decaying into slow denormal numbers.
    const float along = 0.5F + (scaled - kEdges[bin]) * sharpness;
    const float above = std::min(1.0F, std::max(1e-9F, along));
    exceeding_[bin] += gain * (above - exceeding_[bin]);
  }
  update_scale(error, work);
  ++observed_;
}

void SlackChooser::update_scale(double error, double work) {
  if (observed_ == 0) {
    work_ = work;
    recent_ = usual_ = kFirstError * work;
  }
  const double size = 1 + std::min(std::abs(error), kErrorClip * scale_);
  work_ += kWorkGain * (std::min(work, 1.5 * work_ + kLeastScale) - work_);
  // The two limits forget a loading screen as soon as light frames follow it.
  recent_ = std::min(recent_ + kRecentGain * (size - recent_), kLargestError * work);
  usual_ = std::min(usual_ + kUsualGain * (size - usual_), 4 * recent_);
  scale_ = std::lerp(usual_, recent_, kRecentShare) + kWorkShare * work_ + kLeastScale;
}

double SlackChooser::against_misses(double miss_cost) {
  if (cheapest_at_ == observed_) return kEdges[cheapest_bin_] * scale_;
  cheapest_at_ = observed_;
  const auto price = static_cast<float>(miss_cost / scale_);
  cheapest_bin_ = 0;
  float least = kEdges[0] + price * exceeding_[0];
  for (std::size_t bin = 1; bin < kBins && kEdges[bin] < least; ++bin) {
    const float cost = kEdges[bin] + price * exceeding_[bin];
    if (cost < least) {
      least = cost;
      cheapest_bin_ = bin;
    }
  }
  return kEdges[cheapest_bin_] * scale_;
}

double SlackChooser::exceeded_with(double probability) const {
  std::size_t bin = 1;
  while (bin + 1 < kBins && exceeding_[bin] > probability) ++bin;
  const double drop = std::max(1e-6F, exceeding_[bin - 1] - exceeding_[bin]);
  const double along = std::clamp((exceeding_[bin - 1] - probability) / drop, 0.0, 1.0);
  return (kEdges[bin - 1] + along * (kEdges[bin] - kEdges[bin - 1])) * scale_;
}

}  // namespace tactus::core
