#include "tools/report/budget.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <stdexcept>

#include "tools/report/json.hpp"
#include "tools/text/printable.hpp"

namespace tactus::report {
namespace {

constexpr std::string_view kFindingPrefix = "findings.";

/// Read from the JSON of a run with no frames, in which every key is present.
std::vector<std::string> figure_names() {
  const std::vector<std::string> texts = {"name",    "label",          "file",     "origin",
                                          "display", "refresh_source", "findings", "unchecked",
                                          "notes",   "source",         "list"};
  std::vector<std::string> names;
  const Json flat = to_json(Entry(Run())).flatten();
  for (const auto& item : flat.items()) {
    std::string name = item.key().substr(1);
    if (std::ranges::count(texts, name.substr(name.rfind('/') + 1)) > 0) continue;
    std::ranges::replace(name, '/', '.');
    names.push_back(name);
  }
  for (const char* id : analysis::kFindingIds) names.push_back(std::string(kFindingPrefix) + id);
  return names;
}

void check_figure_name(const std::string& figure) {
  std::vector<std::string> names = figure_names();
  if (std::ranges::count(names, figure) > 0) return;
  const auto family = [](const std::string& name) { return name.substr(0, name.find('.')); };
  const auto related = [&](const std::string& name) { return family(name) == family(figure); };
  if (std::ranges::any_of(names, related)) {
    std::erase_if(names, std::not_fn(related));
  } else {
    std::ranges::transform(names, names.begin(), family);
    names.erase(std::unique(names.begin(), names.end()), names.end());
  }
  throw std::invalid_argument(fmt::format("there is no figure '{}'; choose from {}",
                                          printable(figure), fmt::join(names, ", ")));
}

}  // namespace

Budget::Budget(const std::string& text) : text_(text) {
  std::erase(text_, ' ');
  const std::size_t relation_at = std::min(text_.find_first_of("<>=!"), text_.size());
  const std::size_t limit_at = std::min(text_.find_first_not_of("<>=!", relation_at), text_.size());
  figure_ = text_.substr(0, relation_at);
  relation_ = text_.substr(relation_at, limit_at - relation_at);
  const char* const end = text_.data() + text_.size();
  const auto [parsed_to, error] = std::from_chars(text_.data() + limit_at, end, limit_);
  constexpr std::array kRelations = {"<", "<=", ">", ">=", "==", "!="};
  if (error != std::errc() || parsed_to != end || !std::isfinite(limit_) ||
      std::ranges::count(kRelations, relation_) == 0) {
    throw std::invalid_argument(fmt::format(
        "'{}' is not a figure, one of {} and a number, as in 'latency_ms.p99<40' (quote it, or the "
        "shell takes the < for itself)",
        printable(text), fmt::join(kRelations, " ")));
  }
  check_figure_name(figure_);
}

Json Budget::value_in(const Json& run) const {
  if (figure_.starts_with(kFindingPrefix)) {
    const std::string id = figure_.substr(kFindingPrefix.size());
    const Json& unchecked = run["unchecked"];
    if (std::find(unchecked.begin(), unchecked.end(), id) != unchecked.end()) return nullptr;
    return std::ranges::count_if(run["findings"],
                                 [&](const Json& found) { return found["id"] == id; });
  }
  std::string pointer = '/' + figure_;
  std::ranges::replace(pointer, '.', '/');
  return run.at(Json::json_pointer(pointer));
}

bool Budget::met_by(const Json& value) const {
  if (!value.is_number()) return false;
  const auto number = value.get<double>();
  if (relation_ == "!=") return number != limit_;
  if (number == limit_) return relation_.ends_with('=');
  return relation_.starts_with(number < limit_ ? '<' : '>');
}

BudgetResults check_budgets(const std::vector<Budget>& budgets, const Document& document) {
  BudgetResults results{.section = {.title = "Budgets", .table = {{""}}}};
  Table& table = results.section.table;
  for (const Budget& budget : budgets) table.push_back({budget.text()});
  for (const Entry& entry : document.entries) {
    const Json run = to_json(entry);
    table[0].push_back(entry.label);
    for (std::size_t index = 0; index < budgets.size(); ++index) {
      const Budget& budget = budgets[index];
      const Json value = budget.value_in(run);
      const bool met = budget.met_by(value);
      const std::string shown =
          value.is_null() ? "unknown" : fmt::format("{:.8g}", value.get<double>());
      table[index + 1].push_back(fmt::format("{} ({})", met ? "met" : "BROKEN", shown));
      results.section.keys["budgets"].push_back(
          {{"budget", budget.text()}, {"run", entry.label}, {"value", value}, {"met", met}});
      if (met) continue;
      results.breaches.push_back(fmt::format("{} breaks the budget {}: the value is {}",
                                             printable(entry.label), budget.text(), shown));
    }
  }
  return results;
}

}  // namespace tactus::report
