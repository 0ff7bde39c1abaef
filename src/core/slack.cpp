#include "core/slack.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::core {
namespace {

constexpr double kRecentGain = 0.15;
constexpr double kUsualGain = 0.02;
constexpr double kClip = 5;  // In volatilities.
constexpr double kLeastVolatility = 10 * kMicrosecond;
constexpr double kMostVolatility = 0.4;  // Of a frame's work.
constexpr double kFirstVolatility = 500 * kMicrosecond;
constexpr double kPriorFrames = 100;
constexpr double kMemoryFrames = 2000;

/// In volatilities: even steps around zero, then ever wider ones for the spikes.
constexpr auto kEdges = [] {
  std::array<float, 48> edges{-2.0F};
  for (std::size_t i = 1; i < edges.size(); ++i) {
    edges[i] = edges[i - 1] + std::max(0.25F, 0.1F * edges[i - 1]);
  }
  return edges;
}();

}  // namespace

SlackChooser::SlackChooser() : recent_(kFirstVolatility), usual_(kFirstVolatility) {
  // Until there is a history, expect the heavy tail that games have.
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    const float edge = kEdges[bin];
    const float tail = 0.5F / std::pow(1 + std::abs(edge) / 3, 4.0F);
    exceeding_[bin] = edge < 0 ? 1 - tail : tail;
  }
}

void SlackChooser::observe(double error, double work) {
  const double scale = volatility();
  const auto scaled = static_cast<float>(error / scale);
  const auto gain = static_cast<float>(1 / std::min(kPriorFrames + ++observed_, kMemoryFrames));
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    // The floor keeps a long-empty bin from decaying into slow denormal numbers.
    exceeding_[bin] += gain * ((scaled > kEdges[bin] ? 1.0F : 1e-9F) - exceeding_[bin]);
  }
  const double size = std::min(std::abs(error), kClip * scale);
  recent_ += kRecentGain * (size + 1 - recent_);
  usual_ += kUsualGain * (size + 1 - usual_);
  // The errors of a loading screen say nothing about the light frames after it.
  recent_ = std::min(recent_, kMostVolatility * work);
  usual_ = std::min(usual_, 4 * recent_);
}

double SlackChooser::against_misses(double miss_cost) const {
  const auto price = static_cast<float>(miss_cost / volatility());
  std::size_t best = 0;
  float least = kEdges[0] + price * exceeding_[0];
  for (std::size_t bin = 1; bin < kBins && kEdges[bin] < least; ++bin) {
    const float cost = kEdges[bin] + price * exceeding_[bin];
    if (cost < least) {
      least = cost;
      best = bin;
    }
  }
  return kEdges[best] * volatility();
}

double SlackChooser::exceeded_with(double probability) const {
  std::size_t bin = 1;
  while (bin + 1 < kBins && exceeding_[bin] > probability) ++bin;
  const double drop = std::max(1e-6F, exceeding_[bin - 1] - exceeding_[bin]);
  const double along = std::clamp((exceeding_[bin - 1] - probability) / drop, 0.0, 1.0);
  return (kEdges[bin - 1] + along * (kEdges[bin] - kEdges[bin - 1])) * volatility();
}

double SlackChooser::volatility() const {
  return 0.5 * (recent_ + usual_) + kLeastVolatility;
}

}  // namespace tactus::core
