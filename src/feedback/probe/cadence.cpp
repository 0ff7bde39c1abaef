#include "feedback/probe/cadence.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tactus::feedback {
namespace {

constexpr std::size_t kFewestIntervals = 8;

/// One slope through every stretch, each with its own phase: a missed frame can shift the phase.
struct CommonSlope {
  void add(std::span<const Ns> stretch) {
    const double middle = static_cast<double>(stretch.size() - 1) / 2;
    for (std::size_t i = 0; i < stretch.size(); ++i) {
      const double from_middle = static_cast<double>(i) - middle;
      covariance += from_middle * static_cast<double>(stretch[i] - stretch.front());
      variance += from_middle * from_middle;
    }
  }

  double covariance = 0;
  double variance = 0;
};

}  // namespace

std::optional<Cadence> measure_cadence(std::span<const Ns> times) {
  if (times.size() <= kFewestIntervals) return std::nullopt;
  std::vector<double> intervals;
  for (std::size_t i = 1; i < times.size(); ++i) {
    intervals.push_back(static_cast<double>(times[i] - times[i - 1]));
  }
  // The lower quartile is one refresh even on a machine so busy that most frames miss a vblank.
  std::vector<double> sorted = intervals;
  std::ranges::sort(sorted);
  const double usual = sorted[sorted.size() / 4];

  CommonSlope slope;
  std::vector<double> regular;
  std::size_t first = 0;
  for (std::size_t i = 0; i <= intervals.size(); ++i) {
    if (i < intervals.size() && std::abs(intervals[i] - usual) < usual / 4) {
      regular.push_back(intervals[i]);
    } else {
      slope.add(times.subspan(first, i + 1 - first));
      first = i + 1;
    }
  }
  if (regular.size() < kFewestIntervals) return std::nullopt;

  Cadence cadence{.period_ns = slope.covariance / slope.variance,
                  .regular = regular.size(),
                  .irregular = intervals.size() - regular.size()};
  double squares = 0;
  for (const double interval : regular) squares += std::pow(interval - cadence.period_ns, 2);
  cadence.jitter_ns = std::sqrt(squares / static_cast<double>(regular.size() - 1));
  // An interval has the errors of two timestamps.
  cadence.error_ns = cadence.jitter_ns / std::sqrt(2 * slope.variance);
  return cadence;
}

}  // namespace tactus::feedback
