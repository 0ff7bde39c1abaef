#include "library/core/display/grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace tactus::core {
namespace {

/// How many timestamps to try, and how widely they may scatter, in periods.
/// The fewer they are, the more easily they fit by chance.
struct Trial {
  std::size_t count;
  double scatter;
};
constexpr std::array kTrials{Trial{6, 0.05}, Trial{12, 0.22}, Trial{32, 0.44}};
constexpr std::size_t kLongestTrial = kTrials.back().count;

constexpr double kUnhintedScatter = 0.7;
constexpr int kMostVblanksPerFrame = 3;

double slope(const Vblank& from, const Vblank& to) {
  return static_cast<double>(to.time - from.time) / static_cast<double>(to.number - from.number);
}

/// The mean interval between timestamps that look one step apart.
double shortest_step(std::span<const Ns> times) {
  std::array<Ns, kLongestTrial> gaps;
  std::size_t count = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    const Ns gap = times[i] - times[i - 1];
    if (gap > kShortestRefresh / 2) gaps[count++] = gap;
  }
  if (count == 0) return 0;
  const std::span used(gaps.data(), count);
  std::ranges::nth_element(used, used.begin() + static_cast<std::ptrdiff_t>(count / 4));
  const auto short_gap = static_cast<double>(used[count / 4]);
  double sum = 0;
  int near = 0;
  for (const Ns gap : used) {
    const double ratio = static_cast<double>(gap) / short_gap;
    if (ratio < 0.6 || ratio > 1.45) continue;
    sum += static_cast<double>(gap);
    ++near;
  }
  return sum / near;
}

/// Numbers each timestamp against the least late one before it, and keeps the first of a batch.
/// Returns how many it kept, or 0 if they come faster than the period.
std::size_t number(std::span<const Ns> times, double period, std::span<Vblank> numbered) {
  std::size_t count = 0;
  numbered[count++] = {0, times.front()};
  double lateness = 0;
  for (const Ns time : times.subspan(1)) {
    const Vblank& previous = numbered[count - 1];
    const double periods = static_cast<double>(time - previous.time) / period + lateness;
    const std::int64_t step = to_ns(periods);
    if (time - previous.time < to_ns(period / 4)) continue;
    if (step < 1) return 0;
    lateness = 0.5 * std::max(0.0, periods - static_cast<double>(step));
    numbered[count++] = {previous.number + step, time};
  }
  return count;
}

std::optional<FoundGrid> try_period(std::span<const Ns> times, double period, double scatter,
                                    std::span<Vblank> numbered) {
  constexpr double kShortest = 0.9 * kShortestRefresh;
  if (period < kShortest || period > 1.1 * kLongestRefresh) return {};
  const std::size_t count = number(times, period, numbered);
  if (count < kTrials.front().count || 2 * count < times.size()) return {};
  const Grid grid = lower_envelope(numbered.first(count));
  if (grid.period < kShortest) return {};

  double lateness = 0;
  std::size_t strays = 0;
  for (const Vblank& vblank : numbered.first(count)) {
    const auto late = static_cast<double>(vblank.time - grid.time_of(vblank.number));
    if (late > scatter * grid.period) {
      ++strays;
    } else {
      lateness += late;
    }
  }
  if (strays > count / 10) return {};
  return FoundGrid{grid, lateness / static_cast<double>(count - strays), count};
}

}  // namespace

Grid lower_envelope(std::span<const Vblank> vblanks) {
  const auto below = [](const Vblank& a, const Vblank& b, const Vblank& c) {
    return static_cast<double>(b.time - a.time) * static_cast<double>(c.number - a.number) <
           static_cast<double>(c.time - a.time) * static_cast<double>(b.number - a.number);
  };
  std::array<Vblank, kMostFittedVblanks> hull;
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
  for (const Trial& trial : std::views::reverse(kTrials)) {
    if (times.size() < trial.count) continue;
    const auto found = try_period(times.last(trial.count), period, trial.scatter, numbered);
    if (found && std::abs(found->grid.period / period - 1) < kHintTolerance) return found;
  }
  return {};
}

std::optional<FoundGrid> find_grid(std::span<const Ns> times, std::span<Vblank> numbered) {
  for (const Trial& trial : kTrials) {
    if (times.size() < trial.count) break;
    const std::span<const Ns> latest = times.last(trial.count);
    const double step = shortest_step(latest);
    for (int vblanks = 1; vblanks <= kMostVblanksPerFrame; ++vblanks) {
      // A period that was picked to fit, and more so a finer one, must fit more closely.
      const double scatter = kUnhintedScatter * trial.scatter / vblanks;
      if (const auto found = try_period(latest, step / vblanks, scatter, numbered)) return found;
    }
  }
  return {};
}

}  // namespace tactus::core
