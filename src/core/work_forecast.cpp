#include "core/work_forecast.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::core {
namespace {

constexpr double kLevelGain = 0.12;
constexpr double kSlowLevelGain = 0.03;
constexpr double kSpreadGain = 0.1;
constexpr double kForgetting = 0.002;
constexpr double kRidge = 10;
// In swings.
constexpr double kClip = 3;
constexpr double kWideClip = 8;
constexpr double kOutlier = 0.7;
constexpr double kStep = 8;

constexpr double kCollapse = 0.4;  // Of the level.
constexpr double kLeastSwing = 5 * kMicrosecond;

double median(const std::array<double, 3>& v) {
  return std::max(std::min(v[0], v[1]), std::min(std::max(v[0], v[1]), v[2]));
}

float clipped(double value, double limit) {
  return static_cast<float>(std::clamp(value, -limit, limit));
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

  const Model::Inputs seen = inputs(id, upstream_surprise);
  const double deviation = (work - level_) / swing_;
  const double error = deviation - model_.predict(seen);
  // Weighting a sample down by its error fits the median, which spikes leave alone.
  const double weight = kOutlier / std::max(kOutlier, std::abs(error));
  model_.observe(seen, static_cast<float>(deviation), static_cast<float>(weight),
                 static_cast<float>(1 - kForgetting), kRidge);

  const double tamed = swing_ * clipped(deviation, kClip);
  history_[id % kHistory] = {id, level_ + tamed, swing_ * error};
  level_ += kLevelGain * tamed;
  slow_level_ += kSlowLevelGain * (level_ - slow_level_);
  spread_ += kSpreadGain * (swing_ * std::min(std::abs(error), kClip) - spread_);
  swing_ += kSpreadGain * (std::abs(tamed) - swing_);
  follow_step(id, work);
  swing_ = std::max(std::min(swing_, level_ / 2), kLeastSwing);
  spread_ = std::min(spread_, level_ / 2);
}

double WorkForecast::predict(FrameId id, double upstream_surprise) {
  const double work =
      std::max(0.0, level_ + swing_ * model_.predict(inputs(id, upstream_surprise)));
  if (id >= newest_) history_[id % kHistory].work = std::min(work, level_ + kClip * swing_);
  return work;
}

WorkForecast::Model::Inputs WorkForecast::inputs(FrameId id, double upstream_surprise) const {
  const double per_swing = 1 / swing_;
  Model::Inputs inputs;
  for (std::size_t lag = 0; lag < kLags; ++lag) {
    inputs[lag] =
        static_cast<float>((history_[(id - 1 - lag) % kHistory].work - level_) * per_swing);
  }
  inputs[kLags] = clipped(upstream_surprise * per_swing, kWideClip);
  inputs[kLags + 1] = clipped(upstream_surprise * per_swing, kClip / 2);
  inputs[kLags + 2] = clipped(surprise(id - 1) * per_swing, kWideClip);
  inputs[kLags + 3] = clipped((slow_level_ - level_) * per_swing, kClip);
  return inputs;
}

void WorkForecast::follow_step(FrameId id, double work) {
  latest_ = {latest_[1], latest_[2], work};
  const double middle = median(latest_);
  // After a loading screen the swing is as stale as the level.
  const bool collapsed = std::ranges::max(latest_) < kCollapse * level_;
  if (collapsed) {
    swing_ *= middle / level_;
    spread_ *= middle / level_;
  }
  if (collapsed || std::abs(middle - level_) > kStep * swing_) restart(id, middle);
}

/// What came before a step says nothing about what follows it.
void WorkForecast::restart(FrameId id, double work) {
  newest_ = id;
  level_ = slow_level_ = work;
  for (std::size_t lag = 0; lag <= kLags; ++lag) history_[(id - lag) % kHistory] = {.work = work};
}

}  // namespace tactus::core
