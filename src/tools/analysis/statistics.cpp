#include "tools/analysis/statistics.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

namespace tactus::analysis {
namespace {

/// The index, in ascending order, of the nearest-rank quantile.
std::size_t rank_of(double quantile, std::size_t count) {
  const double rank = std::ceil(quantile * static_cast<double>(count) - 1e-9);
  return std::clamp<std::size_t>(static_cast<std::size_t>(rank), 1, count) - 1;
}

/// The leading bits of a float's size, which order as the sizes do.
constexpr std::size_t kBuckets = 1 << 15;
std::size_t bucket_of(float value) {
  return std::bit_cast<std::uint32_t>(value) >> 16 & (kBuckets - 1);
}

}  // namespace

Distribution::Distribution(const Column& column) {
  std::vector<std::uint32_t> in_bucket(kBuckets);
  std::size_t count = 0;
  double sum = 0;
  double squares = 0;
  float least = std::numeric_limits<float>::infinity();
  for (const float value : column) {
    if (!present(value)) continue;
    const float size = std::abs(value);
    ++in_bucket[bucket_of(size)];
    ++count;
    sum += size;
    squares += static_cast<double>(size) * size;
    least = std::min(least, size);
  }
  if (count == 0) return;

  Summary& summary = summary_.emplace();
  summary.count = count;
  summary.mean = sum / static_cast<double>(count);
  summary.deviation =
      std::sqrt(std::max(0.0, squares / static_cast<double>(count) - summary.mean * summary.mean));
  summary.min = least;

  // Only the buckets that hold a percentile, and those above the 99th, need ordering.
  const std::array ranks = {rank_of(0.5, count), rank_of(0.9, count), rank_of(0.95, count),
                            rank_of(0.99, count)};
  std::array<std::size_t, ranks.size()> places{};  // Of those ranks, among the values kept.
  std::vector<std::uint8_t> wanted(kBuckets);
  for (std::size_t bucket = 0, below = 0, skipped = 0, next = 0; below < count; ++bucket) {
    below += in_bucket[bucket];
    wanted[bucket] = next == ranks.size() || ranks[next] < below ? 1 : 0;
    for (; next < ranks.size() && ranks[next] < below; ++next) places[next] = ranks[next] - skipped;
    if (wanted[bucket] == 0) skipped += in_bucket[bucket];
  }
  std::vector<float> kept;
  for (const float value : column) {
    if (wanted[bucket_of(value)] != 0 && present(value)) kept.push_back(std::abs(value));
  }

  auto rest = kept.begin();
  for (std::size_t index = 0;
       double* percentile : {&summary.p50, &summary.p90, &summary.p95, &summary.p99}) {
    const auto nth = kept.begin() + static_cast<std::ptrdiff_t>(places[index++]);
    std::nth_element(rest, nth, kept.end());
    *percentile = *nth;
    rest = nth;
  }
  largest_.assign(rest, kept.end());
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

std::optional<double> steady(const Column& column, double spread) {
  const std::optional<double> median = typical(column);
  if (!median || *median <= 0) return std::nullopt;
  return *typical(column, 0.75) - *typical(column, 0.25) <= spread * *median ? median
                                                                             : std::nullopt;
}

std::optional<double> mean_size(const Column& column) {
  double sum = 0;
  double count = 0;
  for (const float value : column) {
    if (!present(value)) continue;
    sum += std::abs(value);
    ++count;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace tactus::analysis
