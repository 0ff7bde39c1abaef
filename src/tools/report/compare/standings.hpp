#pragma once

#include "tools/report/compare/contrast.hpp"

namespace tactus::report {

/// One figure of one group.
struct Cell {
  std::optional<double> mean;
  std::optional<double> margin;  ///< Half the width of the mean's 95% interval across runs.
  std::optional<Difference> difference;
  std::string value_text;       ///< Such as "87.6 ±0.4".
  std::string difference_text;  ///< Such as "+5.2% ±1.1"; empty for a baseline.
};

struct StandingsRow {
  const Measure* measure = nullptr;
  std::string title;
  std::vector<Cell> cells;  ///< One for each group.
};

/// Every group against its baseline, worked out and worded once for the terminal, the JSON and the
/// page. It has no rows if there is only one run.
struct Standings {
  explicit Standings(const Document& document);

  std::vector<std::optional<Contrast>> contrasts;  ///< For each group; absent for a baseline.
  std::vector<std::string> outcomes;  ///< For each group, in words; "baseline" for one.
  std::vector<StandingsRow> rows;
  std::string method;  ///< What the margins mean, for the user.
};

/// Such as "+5.2%", or the change in the figure's own unit where the baseline is near zero.
std::string change_text(const Difference& difference);

Table standings_table(const Document& document, const Standings& standings);
Json groups_json(const Document& document, const Standings& standings);

}  // namespace tactus::report
