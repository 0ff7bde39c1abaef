#include "tools/analysis/starts.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace tactus::analysis {
namespace {

constexpr std::size_t kDriftParts = 8;
constexpr double kLeastDriftMs = 0.05;  // From one part to the next.
// As shares of a period after a vblank, what is not just after it or timed to hit it.
constexpr double kClearFrom = 0.15;
constexpr double kClearUntil = 0.95;
constexpr double kLeastAgreement = 0.6;  // 1 where all start at one phase, and 0 where at any.

/// How long after a vblank the frames start, as a share of the period, if they agree on it.
std::optional<double> start_phase(const Clues& clues, std::size_t first, std::size_t count) {
  // As angles, so that just before a vblank and just after it are close together.
  constexpr double kTurn = 2 * std::numbers::pi;
  const auto usual = [&](double turned_by) {
    return typical(count,
                   [&](std::size_t index) {
                     const double periods =
                         clues.series.latency[first + index] / *clues.metrics.refresh.period_ms;
                     return static_cast<float>(std::cos(kTurn * (periods + turned_by)));
                   })
        .value_or(0);
  };
  const double cosine = usual(0);
  const double sine = usual(0.25);
  if (std::hypot(cosine, sine) < kLeastAgreement) return std::nullopt;
  return std::fmod(std::atan2(sine, cosine) / kTurn + 1, 1);
}

bool drifts(const Clues& clues, std::size_t first, std::size_t part) {
  long balance = 0;
  for (std::size_t step = 1; step < kDriftParts; ++step) {
    const auto before = start_phase(clues, first + (step - 1) * part, part);
    const auto after = start_phase(clues, first + step * part, part);
    if (!before || !after) return false;
    const double moved = std::remainder(*after - *before, 1) * *clues.metrics.refresh.period_ms;
    if (std::abs(moved) > kLeastDriftMs) balance += moved > 0 ? 1 : -1;
  }
  return std::abs(balance) == kDriftParts - 1;
}

}  // namespace

Starts starts_of(const Clues& clues, std::size_t first, std::size_t end) {
  if (!clues.metrics.refresh.fixed() || !clues.metrics.latency_ms) return Starts::kNotKnown;
  // Short parts follow a fast drift, and long ones show a slow one.
  for (const std::size_t longest : std::array<std::size_t, 3>{60, 600, 6000}) {
    const std::size_t part = std::min((end - first) / kDriftParts, longest);
    if (drifts(clues, first, part)) return Starts::kDrifting;
  }
  const std::optional<double> phase = start_phase(clues, first, end - first);
  return !phase || (*phase > kClearFrom && *phase < kClearUntil) ? Starts::kClearOfVblank
                                                                 : Starts::kAtVblank;
}

}  // namespace tactus::analysis
