#include "tools/report/budget.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <stdexcept>

#include "tools/report/compare/contrast.hpp"
#include "tools/report/json.hpp"
#include "tools/text/printable.hpp"
#include "tools/text/rounding.hpp"

namespace tactus::report {
namespace {

constexpr std::string_view kFindingPrefix = "findings.";

/// Read from the JSON of a run with no frames, in which every key is present.
std::vector<std::string> figure_names() {
  const std::vector<std::string> texts = {
      "name",      "label", "file",   "origin", "display", "refresh_source", "findings",
      "unchecked", "notes", "source", "list",   "cause",   "reason"};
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
  if (figure_ == "verdict") {
    parse_outcome(text_.substr(limit_at));
    return;
  }
  constexpr std::array kRelations = {"<", "<=", ">", ">=", "==", "!="};
  if (!parse_limit(text_.substr(limit_at)) || std::ranges::count(kRelations, relation_) == 0) {
    throw std::invalid_argument(
        fmt::format("'{}' is not a figure, one of {} and a limit, as in 'latency_ms.p99<40' or "
                    "'displayed_fps>=baseline-3%' (quote it, or the shell takes the < for itself)",
                    printable(text), fmt::join(kRelations, " ")));
  }
  check_figure_name(figure_);
}

bool Budget::parse_limit(std::string_view limit) {
  constexpr std::string_view kBaseline = "baseline";
  relative_ = limit.starts_with(kBaseline);
  if (relative_) {
    limit.remove_prefix(kBaseline.size());
    if (limit.empty()) return true;
    if (!limit.starts_with('+') && !limit.starts_with('-')) return false;
    if (limit.starts_with('+')) limit.remove_prefix(1);
    in_percent_ = limit.ends_with('%');
    if (in_percent_) limit.remove_suffix(1);
  }
  const auto [parsed_to, error] =
      std::from_chars(limit.data(), limit.data() + limit.size(), number_);
  return error == std::errc() && parsed_to == limit.data() + limit.size() && std::isfinite(number_);
}

void Budget::parse_outcome(std::string_view outcome) {
  const bool noise = outcome == "within-noise" || outcome == "withinnoise";
  outcome_ = noise ? name_of(Outcome::kWithinNoise) : outcome;
  if ((relation_ != "==" && relation_ != "!=") ||
      std::ranges::count(kOutcomeNames, outcome_) == 0) {
    throw std::invalid_argument(
        "the verdict takes == or != and one of better, worse, trade-off and within-noise");
  }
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

double Budget::limit(double baseline) const {
  if (!relative_) return number_;
  // Rounded as the figures are, so that a value on the limit is equal to it.
  return rounded(baseline + (in_percent_ ? baseline * number_ / 100 : number_), 5);
}

bool Budget::met_by(const Json& value, double baseline) const {
  if (on_verdict()) return value.is_string() && (value == outcome_) == (relation_ == "==");
  if (!value.is_number()) return false;
  const auto number = value.get<double>();
  const double bound = limit(baseline);
  if (relation_ == "!=") return number != bound;
  if (number == bound) return relation_.ends_with('=');
  return relation_.starts_with(number < bound ? '<' : '>');
}

}  // namespace tactus::report
