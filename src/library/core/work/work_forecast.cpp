#include "library/core/work/work_forecast.hpp"

#include <algorithm>
#include <cmath>

#include "library/base/invariant.hpp"
#include "library/core/tuning.hpp"
#include "library/core/work/median.hpp"

namespace tactus::core {
namespace {

double clipped(double value, double limit) {
  return std::min(limit, std::max(-limit, value));
}

/// Of the eleven inputs and their weights. It is written out, so that the values stay in registers.
inline double dot(const std::array<double, 11>& a, const std::array<double, 11>& b) {
  const auto pair = [&](std::size_t i) { return a[i] * b[i] + a[i + 1] * b[i + 1]; };
  return (pair(0) + pair(2)) + (pair(4) + pair(6)) + (pair(8) + a[10] * b[10]);
}

}  // namespace

inline WorkForecast::Inputs WorkForecast::inputs(FrameId id, Ns upstream_overrun) const {
  using namespace tuning::forecast;
  const auto before = [&](FrameId frames) {
    return history_[(id - frames) % kHistoryFrames].work - level_;
  };
  const auto without_spike = [&](Ns overrun) {
    return clipped(static_cast<double>(overrun), kLargestOverrunDeviations * deviation_);
  };
  return {before(1),
          before(2),
          before(3),
          before(4),
          before(5),
          before(6),
          before(7),
          before(8),
          kUpstreamInputFactor * without_spike(upstream_overrun),
          without_spike(overrun(id - 1)),
          kCycleInputFactor * pattern_.usual_excess(id)};
}

void WorkForecast::forecast(FrameId id, Ns upstream_overrun) {
  const double work = std::clamp(level_ + dot(inputs(id, upstream_overrun), weights_), 0.0,
                                 double{tuning::reports::kLongestFrame});
  history_[id % kHistoryFrames] = {
      .work = std::min(work, level_ + tuning::forecast::kSpikeDeviations * deviation_),
      .forecast = to_ns(work + pattern_.extra_work(id)),
      .assumed_upstream_overrun = upstream_overrun};
  forecast_until_ = id;
}

void WorkForecast::observe(FrameId id, Ns measured, Ns upstream_overrun) {
  using namespace tuning::forecast;
  if (id <= newest_) return;
  const auto whole_work = static_cast<double>(measured);
  if (newest_ == 0 || id - newest_ > tuning::reports::kAwaitedFrames) {
    latest_work_.fill(whole_work);
    typical_error_ = deviation_ = kFirstDeviationShare * whole_work + kLeastDeviationNs;
    extra_weight_gain_ = kFirstExtraWeightGain;
    pattern_ = {};
    restart_at(id, whole_work);
    return;
  }
  for (FrameId lost = newest_ + 1; lost < id; ++lost) {
    forecast(lost, 0);
    pattern_.observe(lost, pattern_.extra_work(lost), deviation_);
  }
  forecast_until_ = newest_ = id;

  const double extra_work = pattern_.extra_work(id);
  const double error = train_weights(inputs(id, upstream_overrun), whole_work - extra_work);
  // A heavy frame says little of the others, so its place is taken by an ordinary one.
  const double work = extra_work > 0 ? std::min(level_, whole_work) : whole_work;
  const double spike = kSpikeDeviations * deviation_;
  const double distance = clipped(work - level_, spike);
  history_[id % kHistoryFrames] = {level_ + distance, to_ns(error)};
  level_ += kLevelGain * distance;
  typical_error_ += kDeviationGain * (std::min(std::abs(error), spike) - typical_error_);
  if (extra_work == 0) deviation_ += kDeviationGain * (std::abs(distance) - deviation_);
  follow_step(id, work);

  const double size = std::max(level_, std::ranges::max(latest_work_));
  deviation_ = std::max(kLeastDeviationNs, std::min(deviation_, kLargestDeviationShare * size));
  typical_error_ = std::min(typical_error_, kLargestErrorDeviations * deviation_);
  pattern_.observe(id, whole_work - level_, deviation_);
  assert_invariant(level_ >= 0 && std::isfinite(level_ + weights_[0]));
}

/// This is normalised least mean squares, with the error clipped.
double WorkForecast::train_weights(const Inputs& inputs, double work) {
  using namespace tuning::forecast;
  const double error = work - level_ - dot(inputs, weights_);
  const double input_size = dot(inputs, inputs) + kInputSizeFloorFactor * deviation_ * deviation_;
  const double step = (kWeightGain + extra_weight_gain_) *
                      clipped(error, kLargestLearnedErrorDeviations * deviation_) / input_size;
  for (std::size_t i = 0; i < inputs.size(); ++i) weights_[i] += step * inputs[i];
  // It stops once it no longer matters, before it becomes a slow denormal number.
  if (extra_weight_gain_ > kWeightGain / 100) extra_weight_gain_ *= kExtraWeightGainDecay;
  return error;
}

void WorkForecast::follow_step(FrameId id, double work) {
  using namespace tuning::forecast;
  latest_work_ = {latest_work_[1], latest_work_[2], work};
  const double middle = median(latest_work_[0], latest_work_[1], work);
  // After a loading screen the deviation and the pattern are as stale as the level.
  const bool collapsed = std::ranges::max(latest_work_) < kCollapseShare * level_;
  if (collapsed) {
    deviation_ *= middle / level_;
    pattern_ = {};
  }
  if (collapsed || std::abs(middle - level_) > kStepDeviations * deviation_) restart_at(id, middle);
}

/// What came before a step says nothing about what follows it.
void WorkForecast::restart_at(FrameId id, double level) {
  forecast_until_ = newest_ = id;
  level_ = level;
  for (std::size_t back = 0; back <= kInputFrames; ++back) {
    history_[(id - back) % kHistoryFrames] = {level};
  }
}

}  // namespace tactus::core
