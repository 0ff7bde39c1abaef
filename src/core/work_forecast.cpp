#include "core/work_forecast.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tactus::core {
namespace {

constexpr double kLevelGain = 0.15;
constexpr double kSpreadGain = 0.05;
constexpr double kLearningRate = 0.02;
constexpr double kClip = 3;  // In swings.
constexpr double kStep = 4;
constexpr double kCollapse = 0.4;
constexpr double kLeastSwing = 5 * kMicrosecond;

double median(const std::array<double, 3>& v) {
  return std::max(std::min(v[0], v[1]), std::min(std::max(v[0], v[1]), v[2]));
}

}  // namespace

void WorkForecast::observe(FrameId id, double work, double upstream_surprise) {
  if (id <= newest_) return;
  if (newest_ == 0 || id - newest_ > FrameLog::kPatience) {
    latest_.fill(work);
    spread_ = swing_ = 0.05 * work + kLeastSwing;
    restart(id, work);
    return;
  }
  while (++newest_ < id) predict(newest_, 0);  // Fills in for lost reports.

  const Features inputs = features(id, upstream_surprise);
  const double expected = evaluate(inputs);
  const double limit = kClip * swing_ + kLeastSwing;
  const double error = std::clamp(work - expected, -limit, limit);
  const double power = std::inner_product(inputs.begin(), inputs.end(), inputs.begin(), 0.0);
  const double gain = kLearningRate * error / (power + limit * limit);
  for (std::size_t i = 0; i < inputs.size(); ++i) weights_[i] += gain * inputs[i];

  const double deviation = std::clamp(work - level_, -limit, limit);
  history_[id % kHistory] = {id, level_ + deviation, work - expected};
  spread_ += kSpreadGain * (std::abs(error) - spread_);
  swing_ += kSpreadGain * (std::abs(deviation) - swing_);
  level_ += kLevelGain * deviation;

  latest_ = {latest_[1], latest_[2], work};
  const double middle = median(latest_);
  const bool collapsed = std::ranges::max(latest_) < kCollapse * level_;
  if (collapsed) {
    swing_ *= middle / level_;
    spread_ *= middle / level_;
  }
  if (collapsed || std::abs(middle - level_) > kStep * swing_ + kLeastSwing) restart(id, middle);
  swing_ = std::min(swing_, level_ / 2);
  spread_ = std::min(spread_, level_ / 2);
}

double WorkForecast::predict(FrameId id, double upstream_surprise) {
  const double work = std::max(0.0, evaluate(features(id, upstream_surprise)));
  const double limit = kClip * swing_;
  if (id >= newest_) history_[id % kHistory].work = std::min(work, level_ + limit);
  return work;
}

double WorkForecast::surprise(FrameId id) const {
  const Past& past = history_[id % kHistory];
  return past.observed == id ? past.surprise : 0;
}

WorkForecast::Features WorkForecast::features(FrameId id, double upstream_surprise) const {
  Features inputs;
  for (std::size_t lag = 0; lag < kLags; ++lag) {
    inputs[lag] = history_[(id - 1 - lag) % kHistory].work - level_;
  }
  inputs[kLags] = std::clamp(upstream_surprise, -level_, level_);
  return inputs;
}

double WorkForecast::evaluate(const Features& features) const {
  return std::inner_product(features.begin(), features.end(), weights_.begin(), level_);
}

/// What came before a step says nothing about what follows it.
void WorkForecast::restart(FrameId id, double work) {
  newest_ = id;
  level_ = work;
  for (std::size_t lag = 0; lag <= kLags; ++lag) history_[(id - lag) % kHistory].work = work;
}

}  // namespace tactus::core
