#pragma once

#include <string>
#include <vector>

#include "tools/report/document.hpp"

namespace tactus::report {

/// A limit on one figure of a run's JSON, such as "latency_ms.p99<40". The limit may be relative,
/// as in "displayed_fps>=baseline-3%", and the figure may be the verdict, as in "verdict!=worse".
class Budget {
 public:
  /// Throws std::invalid_argument, with a message for the user, if it is malformed or names no
  /// figure.
  explicit Budget(const std::string& text);

  /// The figure in a run's JSON; null if the run does not hold it.
  [[nodiscard]] Json value_in(const Json& run) const;

  /// The limit, given the baseline's value of the figure if it is relative.
  [[nodiscard]] double limit(double baseline = 0) const;

  /// An unknown value meets no budget.
  [[nodiscard]] bool met_by(const Json& value, double baseline = 0) const;

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& figure() const { return figure_; }
  [[nodiscard]] bool on_verdict() const { return !outcome_.empty(); }
  [[nodiscard]] bool needs_baseline() const { return relative_ || on_verdict(); }

 private:
  bool parse_limit(std::string_view limit);
  void parse_outcome(std::string_view outcome);

  std::string text_;
  std::string figure_;
  std::string relation_;
  double number_ = 0;  ///< The limit, or what is added to the baseline.
  bool relative_ = false;
  bool in_percent_ = false;
  std::string outcome_;
};

/// Holds every run to every fixed budget, and every group with a baseline to the others. Adds the
/// results to the document's sections and breaches.
void check_budgets(const std::vector<Budget>& budgets, Document& document);

}  // namespace tactus::report
