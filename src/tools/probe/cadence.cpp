#include "tools/probe/cadence.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tactus::probe {
namespace {

constexpr std::size_t kFewestIntervals = 8;
constexpr double kWidest =
    0.35;  ///< How far from a refresh a regular interval may be, as a fraction.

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

/// Fits the intervals that are within `tolerance` of `usual`.
std::optional<Cadence> fit_cadence(std::span<const Ns> times, double usual, double tolerance) {
  CommonSlope slope;
  std::vector<double> regular;
  std::size_t first = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    const auto interval = static_cast<double>(times[i] - times[i - 1]);
    if (std::abs(interval - usual) < tolerance) {
      regular.push_back(interval);
    } else {
      slope.add(times.subspan(first, i - first));
      first = i;
    }
  }
  slope.add(times.subspan(first));
  if (regular.size() < kFewestIntervals) return std::nullopt;

  Cadence cadence{.period_ns = slope.covariance / slope.variance,
                  .regular = regular.size(),
                  .irregular = times.size() - 1 - regular.size()};
  double squares = 0;
  for (const double interval : regular) squares += std::pow(interval - cadence.period_ns, 2);
  cadence.jitter_ns = std::sqrt(squares / static_cast<double>(regular.size() - 1));
  // An interval has the errors of two timestamps.
  cadence.error_ns = cadence.jitter_ns / std::sqrt(2 * slope.variance);
  return cadence;
}

}  // namespace

std::optional<Cadence> measure_cadence(std::span<const Ns> times) {
  if (times.size() <= kFewestIntervals) return std::nullopt;
  std::vector<Ns> intervals;
  for (std::size_t i = 1; i < times.size(); ++i) intervals.push_back(times[i] - times[i - 1]);
  // The lower quartile is one refresh even on a machine so busy that most frames miss a vblank.
  std::ranges::sort(intervals);
  const auto quartile = static_cast<double>(intervals[intervals.size() / 4]);
  const std::optional<Cadence> rough = fit_cadence(times, quartile, kWidest * quartile);
  if (!rough) return std::nullopt;
  // Again, centred and narrower, so that a small shift of phase ends a stretch too.
  return fit_cadence(
      times, rough->period_ns,
      std::min(kWidest * rough->period_ns, 3 * rough->jitter_ns + 100 * kMicrosecond));
}

}  // namespace tactus::probe
