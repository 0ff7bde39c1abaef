#pragma once

#include <string>
#include <vector>

#include "tools/report/document.hpp"

namespace tactus::report {

/// A limit on one figure of a run's JSON, such as "latency_ms.p99<40".
class Budget {
 public:
  /// Throws std::invalid_argument, with a message for the user, if it is malformed or names no
  /// figure.
  explicit Budget(const std::string& text);

  /// The figure in a run's JSON; null if the run does not hold it.
  [[nodiscard]] Json value_in(const Json& run) const;

  /// An unknown value meets no budget.
  [[nodiscard]] bool met_by(const Json& value) const;

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::string figure_;
  std::string relation_;
  double limit_ = 0;
};

struct BudgetResults {
  Section section;
  std::vector<std::string> breaches;  ///< A sentence for each.
};

/// Holds every run to every budget.
BudgetResults check_budgets(const std::vector<Budget>& budgets, const Document& document);

}  // namespace tactus::report
