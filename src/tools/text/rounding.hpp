#pragma once

#include <cmath>

namespace tactus {

/// Rounds a figure for display: first to the five decimals that the JSON holds, then halves away
/// from zero. The report's script does the same, so a tie such as 96.45 reads the same everywhere.
inline double rounded(double value, int decimals) {
  const double steps = std::round(std::round(value * 1e5) / std::pow(10, 5 - decimals));
  return steps == 0 ? 0 : steps / std::pow(10, decimals);  // Never "-0.0".
}

}  // namespace tactus
