#pragma once

#include <optional>
#include <vector>

namespace tactus::report {

/// One figure in each of a group's runs.
struct Sample {
  std::vector<double> values;

  [[nodiscard]] double count() const { return static_cast<double>(values.size()); }
  [[nodiscard]] double mean() const;
  /// Of the runs that might have been recorded; 0 for a single run.
  [[nodiscard]] double variance() const;
};

/// Half the width of the mean's 95% interval; nothing for a single run.
std::optional<double> margin_of_mean(const Sample& sample);

/// Half the width of an interval for the difference of two means that misses it with this chance.
/// Welch's interval, which lets each group have its own spread; each needs two runs or more.
double welch_margin(const Sample& one, const Sample& other, double chance);

/// The same if both groups have one spread, which is all that very few runs can show. They need
/// three runs between them.
double pooled_margin(const Sample& one, const Sample& other, double chance);

}  // namespace tactus::report
