#pragma once

#include <algorithm>

namespace tactus::core {

inline double median(double a, double b, double c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

}  // namespace tactus::core
