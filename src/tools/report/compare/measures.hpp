#pragma once

#include <span>

#include "tools/analysis/latency.hpp"
#include "tools/report/document.hpp"

namespace tactus::report {

using RunList = std::span<const Entry* const>;

/// How a figure counts towards a verdict.
struct Judging {
  bool higher_is_better = false;
  /// Its share of the chance of a false verdict. A larger share finds a smaller change.
  double weight = 0;
  /// A change must exceed both of these to matter, however certain it is.
  double least_percent = 0;
  double least_change = 0;  ///< In the figure's unit.
  /// How far a run is taken to stray from its setting's mean, where no repeats show it.
  double assumed_noise_percent = 0;
  /// How far chance alone could move a run's figure, in its unit, given how few frames it rests on.
  double (*sampling_noise)(const Entry&) = nullptr;
};

/// A figure by which groups are compared.
struct Measure {
  const char* key;   ///< In the JSON.
  const char* name;  ///< As it stands within a sentence.
  const char* unit;  ///< Empty if the name gives it.
  int decimals;
  std::optional<double> (*value_of)(const Entry&);
  std::optional<Judging> judging;  ///< Absent if it is only shown.
  /// Whether it is the right figure for these runs, all of which hold it; always, if null.
  bool (*suits)(RunList) = nullptr;

  [[nodiscard]] bool compares(RunList runs) const;
};

std::span<const Measure> measures();

/// Where a run's latency or animation error comes from. Only like is compared with like, and an
/// empty source with nothing.
std::string latency_source_of(const Entry& entry);
std::string animation_source_of(const Entry& entry);
bool share_a_source(RunList runs, std::string (*source_of)(const Entry&));

std::optional<analysis::LatencyKind> shared_latency(RunList runs);

/// All of a document's runs, those of one group, or those of two.
std::vector<const Entry*> runs_of(const Document& document);
std::vector<const Entry*> runs_of(const Document& document, const Group& group,
                                  const Group& other = {});

}  // namespace tactus::report
