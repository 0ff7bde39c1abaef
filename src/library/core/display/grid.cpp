#include "library/core/display/grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace tactus::core {
namespace {

double slope(const Vblank& from, const Vblank& to) {
  return static_cast<double>(to.time - from.time) / static_cast<double>(to.number - from.number);
}

/// The mean interval between timestamps that look one step apart.
double shortest_step(std::span<const Ns> times) {
  using namespace tuning::grid;
  std::array<Ns, kFitTests.back().timestamps> gaps;
  std::size_t count = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    const Ns gap = times[i] - times[i - 1];
    if (gap > kShortestRefresh / 2) gaps[count++] = gap;
  }
  if (count == 0) return 0;
  const std::span used(gaps.data(), count);
  // The gap a quarter of the way up is short, without being the one after a late timestamp.
  std::ranges::nth_element(used, used.begin() + static_cast<std::ptrdiff_t>(count / 4));
  const auto short_gap = static_cast<double>(used[count / 4]);
  double sum = 0;
  int near = 0;
  for (const Ns gap : used) {
    const double ratio = static_cast<double>(gap) / short_gap;
    if (ratio < kShortestAlikeGapShare || ratio > kLongestAlikeGapShare) continue;
    sum += static_cast<double>(gap);
    ++near;
  }
  return sum / near;
}

/// Numbers each timestamp against the least late one before it, and keeps the first of a batch.
/// Returns how many it kept, or 0 if they come faster than the period.
std::size_t number_vblanks(std::span<const Ns> times, double period, std::span<Vblank> numbered) {
  using namespace tuning::grid;
  std::size_t count = 0;
  numbered[count++] = {0, times.front()};
  double lateness = 0;
  for (const Ns time : times.subspan(1)) {
    const Vblank& previous = numbered[count - 1];
    const double periods = static_cast<double>(time - previous.time) / period + lateness;
    const std::int64_t step = nearest_integer(periods);
    if (time - previous.time < to_ns(kBatchPeriods * period)) continue;
    if (step < 1) return 0;
    lateness = kCarriedLatenessShare * std::max(0.0, periods - static_cast<double>(step));
    numbered[count++] = {previous.number + step, time};
  }
  return count;
}

std::optional<FoundGrid> try_period(std::span<const Ns> times, double period,
                                    double lateness_periods, std::span<Vblank> numbered) {
  using namespace tuning::grid;
  if (!possible_period(period)) return {};
  const std::size_t count = number_vblanks(times, period, numbered);
  // If most were dropped as batches, the period is too long for them.
  if (count < kFitTests.front().timestamps || 2 * count < times.size()) return {};
  const Grid grid = lower_envelope(numbered.first(count));
  if (!possible_period(grid.period)) return {};

  double lateness = 0;
  std::size_t outliers = 0;
  for (const Vblank& vblank : numbered.first(count)) {
    const auto late = static_cast<double>(vblank.time - grid.time_of(vblank.number));
    if (late > lateness_periods * grid.period) {
      ++outliers;
    } else {
      lateness += late;
    }
  }
  if (outliers > count / kTimestampsPerOutlier) return {};
  return FoundGrid{grid, lateness / static_cast<double>(count - outliers), count};
}

}  // namespace

Grid lower_envelope(std::span<const Vblank> vblanks) {
  const auto below = [](const Vblank& a, const Vblank& b, const Vblank& c) {
    return static_cast<double>(b.time - a.time) * static_cast<double>(c.number - a.number) <
           static_cast<double>(c.time - a.time) * static_cast<double>(b.number - a.number);
  };
  std::array<Vblank, tuning::clock::kFittedVblanks> hull;
  std::size_t size = 0;
  for (const Vblank& vblank : vblanks) {
    while (size >= 2 && !below(hull[size - 2], hull[size - 1], vblank)) --size;
    hull[size++] = vblank;
  }
  // Of the lines beneath every point, the hull's edge at the middle leaves the least lateness.
  const std::int64_t middle = vblanks[vblanks.size() / 2].number;
  std::size_t right = 1;
  while (hull[right].number < middle) ++right;
  const double period = slope(hull[right - 1], hull[right]);
  return {hull[right].time - to_ns(static_cast<double>(hull[right].number) * period), period};
}

std::optional<FoundGrid> find_grid_near(double period, std::span<const Ns> times,
                                        std::span<Vblank> numbered) {
  using namespace tuning::grid;
  for (const FitTest& test : std::views::reverse(kFitTests)) {
    if (times.size() < test.timestamps) continue;
    const auto found =
        try_period(times.last(test.timestamps), period, test.lateness_periods, numbered);
    if (found && same_mode(found->grid.period, period)) return found;
  }
  return {};
}

std::optional<FoundGrid> find_grid(std::span<const Ns> times, std::span<Vblank> numbered) {
  using namespace tuning::grid;
  for (const FitTest& test : kFitTests) {
    if (times.size() < test.timestamps) break;
    const std::span<const Ns> latest = times.last(test.timestamps);
    const double step = shortest_step(latest);
    for (int vblanks = 1; vblanks <= kMostVblanksPerGap; ++vblanks) {
      // A period that was picked to fit, and more so a finer one, must fit more closely.
      const double lateness_periods = kUnhintedLatenessShare * test.lateness_periods / vblanks;
      if (const auto found = try_period(latest, step / vblanks, lateness_periods, numbered))
        return found;
    }
  }
  return {};
}

}  // namespace tactus::core
