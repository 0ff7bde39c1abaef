#include "analysis/statistics.hpp"

#include <algorithm>
#include <functional>

namespace tactus::analysis {
namespace {

/// The index, in ascending order, of the nearest-rank quantile.
std::size_t rank_of(double quantile, std::size_t count) {
  const double rank = std::ceil(quantile * static_cast<double>(count) - 1e-9);
  return std::clamp<std::size_t>(static_cast<std::size_t>(rank), 1, count) - 1;
}

}  // namespace

Distribution::Distribution(const Column& column) {
  std::vector<float> values;
  values.reserve(column.size());
  double sum = 0;
  double squares = 0;
  float least = std::numeric_limits<float>::infinity();
  for (const float value : column) {
    if (!present(value)) continue;
    const float size = std::abs(value);
    values.push_back(size);
    sum += size;
    squares += static_cast<double>(size) * size;
    least = std::min(least, size);
  }
  if (values.empty()) return;

  const std::size_t count = values.size();
  Summary& summary = summary_.emplace();
  summary.count = count;
  summary.mean = sum / static_cast<double>(count);
  summary.deviation =
      std::sqrt(std::max(0.0, squares / static_cast<double>(count) - summary.mean * summary.mean));
  summary.min = least;

  // Each selection works on what the one before left above it.
  auto rest = values.begin();
  const auto select = [&](std::size_t rank) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(rest, nth, values.end());
    rest = nth;
    return *nth;
  };
  summary.p50 = select(rank_of(0.5, count));
  summary.p90 = select(rank_of(0.9, count));
  summary.p95 = select(rank_of(0.95, count));
  summary.p99 = select(rank_of(0.99, count));
  largest_.assign(rest, values.end());
  std::sort(largest_.begin(), largest_.end(), std::greater());
  summary.p999 = largest_[count - 1 - rank_of(0.999, count)];
  summary.max = largest_.front();
}

std::optional<Lows> Distribution::lows(std::size_t one_in) const {
  if (!summary_ || largest_.back() <= 0) return std::nullopt;
  const std::size_t edge = summary_->count / one_in;
  const double time_share =
      summary_->mean * static_cast<double>(summary_->count) / static_cast<double>(one_in);
  double sum = 0;
  double at_time_share = 0;
  for (std::size_t index = 0; index <= edge; ++index) {
    if (sum < time_share) at_time_share = largest_[index];
    sum += largest_[index];
  }
  return Lows{.percentile = 1e3 / largest_[edge],
              .worst_mean = 1e3 * static_cast<double>(edge + 1) / sum,
              .time_weighted = 1e3 / at_time_share};
}

std::optional<double> typical(const Column& column, double quantile) {
  return typical(column.size(), [&](std::size_t index) { return column[index]; }, quantile);
}

std::optional<double> typical(std::size_t count, const std::function<float(std::size_t)>& value_at,
                              double quantile) {
  // Stretches of consecutive frames, since a stride could fall in step with a pattern.
  constexpr std::size_t kStretch = 60;
  constexpr std::size_t kStretches = 256;
  const std::size_t stride = std::max(kStretch, count / kStretches);
  std::vector<float> sample;
  for (std::size_t begin = 0; begin < count; begin += stride) {
    for (std::size_t index = begin; index < std::min(begin + kStretch, count); ++index) {
      if (const float value = value_at(index); present(value)) sample.push_back(value);
    }
  }
  if (sample.empty()) return std::nullopt;
  const auto nth = sample.begin() + static_cast<std::ptrdiff_t>(rank_of(quantile, sample.size()));
  std::nth_element(sample.begin(), nth, sample.end());
  return *nth;
}

}  // namespace tactus::analysis
