#include <fmt/format.h>

#include "tools/report/budget.hpp"
#include "tools/report/compare/groups.hpp"
#include "tools/report/compare/standings.hpp"
#include "tools/report/json.hpp"
#include "tools/text/printable.hpp"

namespace tactus::report {
namespace {

/// One run or group held to one budget.
struct Check {
  Json value;
  bool met = false;
  std::string shown;  ///< The value in words, with the limit if that is relative.
  Json baseline;
  Json limit;
};

std::string budget_value_text(const Json& value) {
  if (value.is_string()) return value;
  return value.is_null() ? "unknown" : fmt::format("{:.8g}", value.get<double>());
}

class BudgetChecker {
 public:
  explicit BudgetChecker(Document& document) : document_(document), standings_(document) {
    for (const Entry& entry : document.entries) runs_.push_back(to_json(entry));
  }

  Section check_runs(const std::vector<Budget>& budgets) {
    Section section{.title = "Budgets", .table = blank_table(budgets)};
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      add_column(section.table, document_.entries[run].label, "run", budgets,
                 [&](const Budget& budget) {
                   const Json value = budget.value_in(runs_[run]);
                   return Check{value, budget.met_by(value), budget_value_text(value)};
                 });
    }
    return section;
  }

  Section check_groups(const std::vector<Budget>& budgets) {
    Section section{.title = "Budgets against the baseline", .table = blank_table(budgets)};
    const std::vector<Group>& groups = document_.groups;
    for (std::size_t group = 0; group < groups.size(); ++group) {
      // A build must not pass because its baseline is missing.
      if (is_baseline(document_, group)) continue;
      add_column(section.table, groups[group].label, "group", budgets,
                 [&](const Budget& budget) { return check_group(budget, group); });
    }
    return section;
  }

  Json results = Json::array();

 private:
  static Table blank_table(const std::vector<Budget>& budgets) {
    Table table = {{""}};
    for (const Budget& budget : budgets) table.push_back({budget.text()});
    return table;
  }

  void add_column(Table& table, const std::string& label, const char* kind,
                  const std::vector<Budget>& budgets, const auto& check_of) {
    table[0].push_back(label);
    for (std::size_t index = 0; index < budgets.size(); ++index) {
      const Budget& budget = budgets[index];
      const Check check = check_of(budget);
      table[index + 1].push_back(fmt::format("{} ({})", check.met ? "met" : "BROKEN", check.shown));
      results.push_back(
          {{"budget", budget.text()}, {kind, label}, {"value", check.value}, {"met", check.met}});
      if (budget.needs_baseline())
        results.back().update({{"baseline", check.baseline}, {"limit", check.limit}});
      if (check.met) continue;
      document_.breaches.push_back(fmt::format("{} breaks the budget {}: the value is {}",
                                               printable(label), budget.text(), check.shown));
    }
  }

  [[nodiscard]] Json mean_in(const Budget& budget, const Group& group) const {
    Sample sample;
    for (const std::size_t run : group.runs) {
      const Json value = budget.value_in(runs_[run]);
      if (!value.is_number()) return nullptr;
      sample.values.push_back(value.get<double>());
    }
    return figure(sample.mean());
  }

  [[nodiscard]] bool has_like_sources(const Budget& budget, const Group& group) const {
    const std::vector<const Entry*> both =
        runs_of(document_, group, document_.groups[*group.baseline]);
    if (budget.figure().starts_with("latency_ms.")) return share_a_source(both, latency_source_of);
    return !budget.figure().starts_with("animation_error_ms.") ||
           share_a_source(both, animation_source_of);
  }

  [[nodiscard]] Check check_group(const Budget& budget, std::size_t index) const {
    const Group& group = document_.groups[index];
    if (!group.baseline) return {.shown = "unknown, as there is nothing to compare it with"};
    const Group& baseline = document_.groups[*group.baseline];
    Check check{.baseline = baseline.label};
    if (budget.on_verdict()) {
      check.shown = standings_.outcomes[index];
      if (standings_.contrasts[index]->outcome != Outcome::kUnknown) check.value = check.shown;
      check.met = budget.met_by(check.value);
      return check;
    }
    check.value = mean_in(budget, group);
    check.shown = budget_value_text(check.value);
    const Json base = mean_in(budget, baseline);
    if (check.value.is_null()) return check;
    if (base.is_null()) {
      check.shown += ", but the baseline's is unknown";
    } else if (!has_like_sources(budget, group)) {
      check.shown += ", but from another source than the baseline's";
    } else {
      check.limit = budget.limit(base.get<double>());
      check.met = budget.met_by(check.value, base.get<double>());
      check.shown += ", limit " + budget_value_text(check.limit);
    }
    return check;
  }

  Document& document_;
  Standings standings_;
  std::vector<Json> runs_;
};

}  // namespace

void check_budgets(const std::vector<Budget>& budgets, Document& document) {
  if (budgets.empty()) return;
  std::vector<Budget> fixed;
  std::vector<Budget> relative;
  for (const Budget& budget : budgets)
    (budget.needs_baseline() ? relative : fixed).push_back(budget);
  BudgetChecker checker(document);
  if (!fixed.empty()) document.sections.push_back(checker.check_runs(fixed));
  if (!relative.empty()) document.sections.push_back(checker.check_groups(relative));
  document.sections.back().keys["budgets"] = checker.results;
}

}  // namespace tactus::report
