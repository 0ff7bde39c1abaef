#pragma once

#include <functional>
#include <optional>

#include "tools/analysis/series.hpp"

namespace tactus::analysis {

/// Of absolute values, in milliseconds. Percentiles are by nearest rank.
struct Summary {
  std::size_t count = 0;
  double mean = 0;
  double deviation = 0;
  double min = 0;
  double p50 = 0;
  double p90 = 0;
  double p95 = 0;
  double p99 = 0;
  double p999 = 0;
  double max = 0;
};

/// The three things that tools call a "1% low", in frames a second.
struct Lows {
  double percentile = 0;     ///< The rate of the frame that just misses the slowest share.
  double worst_mean = 0;     ///< The rate over that frame and all slower ones.
  double time_weighted = 0;  ///< The rate that the slowest share of the time is spent under.
};

/// The known values of a column, ordered only as far as a summary needs.
class Distribution {
 public:
  explicit Distribution(const Column& column);

  [[nodiscard]] const std::optional<Summary>& summary() const { return summary_; }

  /// For frame times; `one_in` is 100 or more.
  [[nodiscard]] std::optional<Lows> lows(std::size_t one_in) const;

 private:
  std::optional<Summary> summary_;
  std::vector<float> largest_;  ///< The top 1% and one more, largest first.
};

/// Nearest-rank quantile of the known values, from an even sample where there are very many.
std::optional<double> typical(const Column& column, double quantile = 0.5);
std::optional<double> typical(std::size_t count, const std::function<float(std::size_t)>& value_at,
                              double quantile = 0.5);

/// The median, if the quartiles lie within `spread` of each other, as a share of it.
std::optional<double> steady(const Column& column, double spread);

/// The mean absolute value of what is known, for when a whole Summary would cost too much.
std::optional<double> mean_size(const Column& column);

}  // namespace tactus::analysis
