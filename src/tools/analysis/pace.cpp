#include "tools/analysis/pace.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "tools/analysis/grid.hpp"
#include "tools/analysis/statistics.hpp"

namespace tactus::analysis {
namespace {

/// Enough for a timer to make up for its errors, and to even out a pattern of 2, 3, 4 or 6 frames.
constexpr std::size_t kGroupFrames = 12;
constexpr std::size_t kMostGroupsABlock = 3;
constexpr std::size_t kFewestBlocks = 6;

// Each of these is a share of the frame time. A spread runs from one quartile to the other.
constexpr double kLeastTolerance = 0.0015;  // How far a timer's blocks lie from its period...
constexpr double kMostTolerance = 0.004;    // ...which is more where they are short.
constexpr double kExactSpread = 0.01;       // Only the work of a still scene is as even as this...
constexpr double kPerfectSpread = 0.003;    // ...and none as this.
constexpr double kWanderingSpread = 0.02;   // Of blocks, as scenes change.
constexpr double kLeastWorkStep = 0.01;     // From one frame to the next.
constexpr double kNoisySpread = 0.04;       // Of frames...
constexpr double kTimerNoiseMs = 0.4;       // ...and a sleep can err by this much.

/// The spread of blocks over what independent frames would give, for scenes that really differ.
constexpr double kBeyondChance = 1.6;

/// The spread of groups over what independent frames would give. A timer gives 0.3.
constexpr double kMakesUpBelow = 0.55;

constexpr std::array kCommonRates = {20.,  24.,  25.,  30.,  40.,  45.,  48.,  50.,  60.,
                                     72.,  75.,  80.,  90.,  100., 120., 144., 160., 165.,
                                     170., 175., 180., 200., 240., 300., 360., 480.};
constexpr double kRateTolerance = 0.0015;  // Covers 59.94 for 60.
constexpr double kWholeRateFps = 0.02;     // Off a whole number.

bool is_common_rate(double period_ms, double tolerance) {
  return std::ranges::any_of(
      kCommonRates, [&](double rate) { return std::abs(rate * period_ms / 1e3 - 1) < tolerance; });
}

/// The mean of each `size` known values in turn.
Column means_of(const Column& values, std::size_t size) {
  Column means;
  double sum = 0;
  std::size_t count = 0;
  for (const float value : values) {
    if (!present(value)) continue;
    sum += value;
    if (++count < size) continue;
    means.push_back(static_cast<float>(sum / static_cast<double>(size)));
    sum = 0;
    count = 0;
  }
  return means;
}

/// Twice the median distance from the median: the spread, even where two fifths are far off.
double robust_spread(const Column& values) {
  const auto middle = static_cast<float>(*typical(values));
  return 2 * *typical(values.size(), [&](std::size_t at) { return std::abs(values[at] - middle); });
}

/// The median change from each value to the next. A change of scene hardly moves it.
double typical_step(const Column& values) {
  const auto step = [&](std::size_t at) { return std::abs(values[at + 1] - values[at]); };
  return typical(values.size() - 1, step).value_or(0);
}

/// The value at the middle of the run's time, where the median is that at the middle of its frames.
double median_by_time(Column blocks) {
  std::ranges::sort(blocks);
  double left = std::accumulate(blocks.begin(), blocks.end(), 0.0) / 2;
  return *std::ranges::find_if(blocks, [&](float block) { return (left -= block) <= 0; });
}

/// A limiter that only sleeps is late but never early, so its frame times reach much less far below
/// their median than above it.
bool is_lopsided(const Column& frame_times) {
  constexpr double kLeastReachBelow = 0.78;  // Of the reach above. Sleeps give 0.5 to 0.7.
  const double middle = *typical(frame_times);
  return middle - *typical(frame_times, 0.05) <
         kLeastReachBelow * (*typical(frame_times, 0.95) - middle);
}

/// The rate that most blocks keep to, if there is one.
std::optional<Timer> plateau_of(Column blocks, double usual_ms, double tolerance_ms) {
  const std::size_t count = blocks.size();
  std::erase_if(blocks, [&](float block) { return std::abs(block - usual_ms) > tolerance_ms; });
  if (blocks.size() * 5 < count * 3) return std::nullopt;
  const double period = *typical(blocks);
  const bool common = is_common_rate(period, kRateTolerance);
  return Timer{.period_ms = period,
               .error_ms = robust_spread(blocks) / std::sqrt(static_cast<double>(blocks.size())),
               .common = common,
               .round = common || std::abs(std::remainder(1e3 / period, 1)) < kWholeRateFps};
}

/// The share of blocks as long as the one before, as when several caps take turns.
double held_share(const Column& blocks, double tolerance) {
  double held = 0;
  for (std::size_t index = 1; index < blocks.size(); ++index) {
    held += std::abs(blocks[index] / blocks[index - 1] - 1) < tolerance ? 1 : 0;
  }
  return held / static_cast<double>(blocks.size() - 1);
}

}  // namespace

Pace find_pace(const Column& frame_times, bool sampled) {
  const Column groups = means_of(frame_times, kGroupFrames);
  const std::size_t groups_a_block =
      std::clamp<std::size_t>(groups.size() / (2 * kFewestBlocks), 1, kMostGroupsABlock);
  const Column blocks = means_of(groups, groups_a_block);
  if (blocks.size() < kFewestBlocks || *typical(blocks) <= 0) return {};

  const double usual = *typical(blocks);
  const double block_ms = usual * static_cast<double>(groups_a_block * kGroupFrames);
  const double tolerance =
      std::clamp(2 * kTimerNoiseMs / block_ms, kLeastTolerance, kMostTolerance);
  const double spread = robust_spread(frame_times);
  const bool makes_up = robust_spread(groups) * std::sqrt(kGroupFrames) < kMakesUpBelow * spread;

  Pace pace{.usual_ms = usual,
            .usual_by_time_ms = median_by_time(blocks),
            .timer = plateau_of(blocks, usual, tolerance * usual)};
  if (pace.timer) {
    pace.timer->exact = spread < kExactSpread * usual;
    // A hitch that comes at regular intervals makes blocks alike too, but not like their frames.
    const bool like_frames = std::abs(*typical(frame_times) - usual) < spread + tolerance * usual;
    // A still scene's work can be nearly as even, but has no reason to keep to a round rate.
    const bool whole_ms = std::abs(std::remainder(pace.timer->period_ms, 1)) < tolerance * usual;
    const bool too_even_for_work =
        spread < kPerfectSpread * usual || (pace.timer->exact && (pace.timer->round || whole_ms));
    if (like_frames && (pace.timer->common || too_even_for_work || makes_up)) return pace;
    pace.timer.reset();
  }

  if (spread < kNoisySpread * usual) return pace;
  // Caps that take turns spread the whole run too, so this looks only from one frame to the next.
  const double frame_step = typical_step(means_of(frame_times, 1));
  const double group_step = typical_step(groups) * std::sqrt(kGroupFrames);
  const bool errors_add_up =
      frame_step > kLeastWorkStep * usual && group_step > kMakesUpBelow * frame_step;
  const double spread_by_chance =
      spread / std::sqrt(static_cast<double>(groups_a_block * kGroupFrames));
  const bool wanders =
      robust_spread(blocks) > std::max(kWanderingSpread * usual, kBeyondChance * spread_by_chance);
  // Samples are too far apart to show a timer making up for its errors, so their noise proves
  // nothing.
  const bool noisy = !sampled && spread > std::min(kTimerNoiseMs, 2 * kNoisySpread * usual) &&
                     !makes_up && !is_common_rate(usual, 2 * tolerance) &&
                     !is_lopsided(frame_times);
  // Frame times that are multiples of one period are a display's, whatever made them miss it.
  pace.like_work = errors_add_up && (wanders || noisy) && held_share(blocks, tolerance) < 0.5 &&
                   !find_grid(frame_times);
  return pace;
}

}  // namespace tactus::analysis
