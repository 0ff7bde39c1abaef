#include "library/core/work/work_forecast.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::core {
namespace {

constexpr double kLevelGain = 0.12;
constexpr double kSwingGain = 0.1;
constexpr double kLearningRate = 0.08;
constexpr double kFirstHaste = 0.3;
constexpr double kHasteDecay = 0.997;
constexpr double kDamping = 5;
/// The upstream surprise is the best clue, so its weight is made to learn faster.
constexpr double kUpstreamEmphasis = 3;
constexpr double kCollapse = 0.4;  // Of the level.
constexpr double kLeastSwing = 5 * kMicrosecond;

// In swings.
constexpr double kLargestLesson = 0.7;
constexpr double kSpike = 3;
constexpr double kLargestSurprise = 8;
constexpr double kStep = 8;

double median(const std::array<double, 3>& v) {
  return std::max(std::min(v[0], v[1]), std::min(std::max(v[0], v[1]), v[2]));
}

double clipped(double value, double limit) {
  return std::min(limit, std::max(-limit, value));
}

/// Written out, so that the values stay in registers.
inline double dot(const std::array<double, 10>& a, const std::array<double, 10>& b) {
  const auto pair = [&](std::size_t i) { return a[i] * b[i] + a[i + 1] * b[i + 1]; };
  return (pair(0) + pair(2)) + (pair(4) + pair(6)) + pair(8);
}

}  // namespace

inline WorkForecast::Inputs WorkForecast::inputs(FrameId id, Ns upstream_surprise) const {
  const auto lag = [&](FrameId frames) { return history_[(id - frames) % kHistory].work - level_; };
  const auto tamed = [&](Ns error) {
    return clipped(static_cast<double>(error), kLargestSurprise * swing_);
  };
  return {lag(1),
          lag(2),
          lag(3),
          lag(4),
          lag(5),
          lag(6),
          lag(7),
          lag(8),
          kUpstreamEmphasis * tamed(upstream_surprise),
          tamed(surprise(id - 1))};
}

void WorkForecast::observe(FrameId id, Ns measured, Ns upstream_surprise) {
  if (id <= newest_) return;
  const auto work = static_cast<double>(measured);
  if (newest_ == 0 || id - newest_ > FrameLog::kPatience) {
    latest_.fill(work);
    swing_ = 0.05 * work + kLeastSwing;
    spread_ = to_ns(swing_);
    haste_ = kFirstHaste;
    restart(id, work);
    return;
  }
  for (FrameId lost = newest_ + 1; lost < id; ++lost) forecast(lost, 0);
  forecast_until_ = newest_ = id;

  // Normalised least mean squares. Clipping the error fits the median, which spikes leave alone.
  const Inputs seen = inputs(id, upstream_surprise);
  const double error = work - level_ - dot(seen, weights_);
  const double power = dot(seen, seen) + kDamping * swing_ * swing_;
  const double gain = (kLearningRate + haste_) * clipped(error, kLargestLesson * swing_) / power;
  for (std::size_t i = 0; i < seen.size(); ++i) weights_[i] += gain * seen[i];
  if (haste_ > 1e-3) haste_ *= kHasteDecay;

  const double deviation = clipped(work - level_, kSpike * swing_);
  history_[id % kHistory] = {level_ + deviation, to_ns(error)};
  level_ += kLevelGain * deviation;
  spread_ += (to_ns(std::min(std::abs(error), kSpike * swing_)) - spread_) / 10;
  swing_ += kSwingGain * (std::abs(deviation) - swing_);
  follow_step(id, work);
  swing_ = std::max(kLeastSwing, std::min(swing_, std::max(level_, std::ranges::max(latest_)) / 2));
  spread_ = std::min(spread_, to_ns(2 * swing_));
}

void WorkForecast::forecast(FrameId id, Ns upstream_surprise) {
  const double work =
      std::clamp(level_ + dot(inputs(id, upstream_surprise), weights_), 0.0, double{kLongestFrame});
  history_[id % kHistory] = {std::min(work, level_ + kSpike * swing_), 0, to_ns(work),
                             upstream_surprise};
  forecast_until_ = id;
}

void WorkForecast::follow_step(FrameId id, double work) {
  latest_ = {latest_[1], latest_[2], work};
  const double middle = median(latest_);
  // After a loading screen the swing is as stale as the level.
  const bool collapsed = std::ranges::max(latest_) < kCollapse * level_;
  if (collapsed) swing_ *= middle / level_;
  if (collapsed || std::abs(middle - level_) > kStep * swing_) restart(id, middle);
}

/// What came before a step says nothing about what follows it.
void WorkForecast::restart(FrameId id, double work) {
  forecast_until_ = newest_ = id;
  level_ = work;
  for (std::size_t lag = 0; lag <= kLags; ++lag) history_[(id - lag) % kHistory] = {work};
}

}  // namespace tactus::core
