#include "tools/analysis/grid.hpp"

#include <algorithm>
#include <numbers>
#include <span>

#include "tools/analysis/statistics.hpp"

namespace tactus::analysis {
namespace {

constexpr double kShortestPeriodMs = 1.6;  // 625 Hz
constexpr double kLongestPeriodMs = 21.3;  // 47 Hz
constexpr std::size_t kFewestIntervals = 8;

/// The period that best divides the intervals that lie near multiples of `guess`.
double refine_period(std::span<const float> intervals, double guess) {
  constexpr double kMostVblanks = 12;  // Beyond this an error in the guess could miscount.
  double time = 0;
  double vblanks = 0;
  for (const float interval : intervals) {
    const double ratio = interval / guess;
    if (!(ratio < kMostVblanks)) continue;
    const double whole = std::rint(ratio);
    if (std::abs(ratio - whole) > 0.3) continue;
    time += interval;
    vblanks += whole;
  }
  return vblanks > 0 ? time / vblanks : guess;
}

/// 1 if every sum of `span` consecutive intervals is a multiple of the period, about 0 by chance.
double grid_fit(std::span<const float> intervals, double period, std::size_t span) {
  double sum = 0;
  double fit = 0;
  for (std::size_t index = 0; index < intervals.size(); ++index) {
    sum += intervals[index];
    if (index >= span) sum -= intervals[index - span];
    if (index + 1 >= span) fit += std::cos(2 * std::numbers::pi * sum / period);
  }
  return fit / static_cast<double>(intervals.size() + 1 - span);
}

/// A few long stretches from across the run.
Column sample_intervals(const Column& intervals) {
  constexpr std::size_t kStretch = 512;
  constexpr std::size_t kStretches = 8;
  constexpr float kPauseMs = 250;
  const std::size_t stride = intervals.size() / kStretches + 1;
  Column sample;
  for (std::size_t begin = 0; begin < intervals.size(); begin += stride) {
    const std::size_t end = std::min(begin + stride, intervals.size());
    const std::size_t full = sample.size() + kStretch;
    for (std::size_t index = begin; index < end && sample.size() < full; ++index) {
      if (intervals[index] > 0 && intervals[index] < kPauseMs) sample.push_back(intervals[index]);
    }
  }
  return sample;
}

}  // namespace

std::optional<double> find_grid(const Column& intervals) {
  constexpr int kMostVblanksAFrame = 10;
  constexpr double kGoodFit = 0.75;
  const Column sample = sample_intervals(intervals);
  if (sample.size() < kFewestIntervals) return std::nullopt;

  // A finer grid must explain at least three more intervals, and one in 500.
  const double gain = std::max(5 / static_cast<double>(sample.size()), 0.004);
  const double middle = *typical(sample);
  double best = 0;
  double best_fit = -2;
  for (int vblanks = 1; vblanks <= kMostVblanksAFrame; ++vblanks) {
    if (middle / vblanks < kShortestPeriodMs) break;
    const double period = refine_period(sample, refine_period(sample, middle / vblanks));
    if (const double fit = grid_fit(sample, period, 1); fit > best_fit + gain) {
      best = period;
      best_fit = fit;
    }
  }
  // Merely steady frames drift off any grid over a longer span; vblanks do not.
  const std::size_t span = std::min<std::size_t>(32, sample.size() / 4);
  if (best_fit < kGoodFit || grid_fit(sample, best, span) < kGoodFit) return std::nullopt;
  return refine_period(intervals, best);
}

double display_period_behind(double grid_ms) {
  return grid_ms / std::ceil(grid_ms / kLongestPeriodMs);
}

GridTest test_grid(const Column& intervals, double period_ms) {
  constexpr double kChance = 0.001;  // Of passing by luck, for each period that was tried.
  constexpr double kFewestMisses = 3;
  const Column sample = sample_intervals(intervals);
  const auto error = [&](double interval) { return std::abs(std::remainder(interval, period_ms)); };
  const double usual = *typical(sample);
  const double noise = *typical(
      sample.size(), [&](std::size_t at) { return static_cast<float>(error(sample[at])); });
  const double tolerance = std::clamp(5 * noise, 0.02 * period_ms, 0.25 * period_ms);
  double hits = 0;
  double misses = 0;
  for (std::size_t at = 1; at + 1 < sample.size(); ++at) {
    if (std::abs(sample[at] - usual) <= period_ms / 4) continue;
    if (error(sample[at]) <= tolerance) {
      ++hits;
    } else if (std::min(error(sample[at - 1] + sample[at]), error(sample[at] + sample[at + 1])) >
               tolerance) {  // Otherwise it is one late timestamp, which proves nothing.
      ++misses;
    }
  }
  if (misses >= kFewestMisses && misses > hits) return GridTest::kFailed;
  const bool beyond_luck = std::pow(2 * tolerance / period_ms, hits - 2 * misses) < kChance;
  return beyond_luck ? GridTest::kPassed : GridTest::kUntested;
}

}  // namespace tactus::analysis
