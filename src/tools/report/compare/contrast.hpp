#pragma once

#include <array>
#include <cstdint>

#include "tools/report/compare/intervals.hpp"
#include "tools/report/compare/measures.hpp"

namespace tactus::report {

enum class Outcome : std::uint8_t { kBetter, kTradeOff, kWithinNoise, kWorse, kUnknown };
inline constexpr std::array kOutcomeNames = {"better", "trade-off", "within noise", "worse",
                                             "unknown"};

constexpr const char* name_of(Outcome outcome) {
  return kOutcomeNames[static_cast<std::size_t>(outcome)];
}

/// What is known of how much runs of one setting vary.
enum class Noise : std::uint8_t {
  kNone,      ///< Simulations of the same frames.
  kAssumed,   ///< Under four runs in all.
  kMeasured,  ///< From the repeats.
};

/// How one figure differs from the baseline's.
struct Difference {
  const Measure* measure = nullptr;
  double baseline = 0;  ///< The two means.
  double value = 0;
  /// Half the width of the change's interval, in the figure's unit.
  double margin = 0;
  std::optional<Outcome> outcome;  ///< Absent if the figure is only shown.

  /// An amount in percent of the baseline; nothing if that is too near zero to mean much.
  [[nodiscard]] std::optional<double> percent(double amount) const;
};

/// How one group differs from another.
struct Contrast {
  Outcome outcome = Outcome::kUnknown;
  Noise noise = Noise::kAssumed;
  std::vector<Difference> differences;

  /// Null if the two groups are not compared by it.
  [[nodiscard]] const Difference* by(const Measure& measure) const;
};

/// The chance of a false verdict is shared between all of the document's comparisons.
Contrast contrast(const Document& document, const Group& group, const Group& baseline);

/// A figure in each of the runs; nothing if any lacks it.
std::optional<Sample> sample_of(const Measure& measure, RunList runs);

/// The critical findings that most of the runs have.
std::vector<const analysis::Finding*> critical_faults(RunList runs);

}  // namespace tactus::report
