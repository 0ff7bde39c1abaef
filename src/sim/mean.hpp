#pragma once

#include <cmath>
#include <optional>

#include "analysis/series.hpp"

namespace tactus::sim {

/// The mean absolute value of what is known, for when a whole Summary would cost too much.
inline std::optional<double> mean_size(const analysis::Column& column) {
  double sum = 0;
  double count = 0;
  for (const float value : column) {
    if (!analysis::present(value)) continue;
    sum += std::abs(value);
    ++count;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace tactus::sim
