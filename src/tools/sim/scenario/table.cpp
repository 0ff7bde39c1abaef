#include "tools/sim/scenario/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/sim/scenario/scenario.hpp"

namespace tactus::sim {
namespace {

constexpr std::size_t kLongestQuote = 60;

/// With control characters escaped, so that a file cannot drive the terminal.
std::string quote(std::string_view text) {
  return fmt::format("{:?}", text.substr(0, kLongestQuote));
}

std::string describe(const toml::node& node) {
  if (const auto* text = node.as_string()) return "the text " + quote(text->get());
  if (const auto* flag = node.as_boolean()) return fmt::to_string(flag->get());
  if (const auto* whole = node.as_integer()) return fmt::to_string(whole->get());
  if (const auto* real = node.as_floating_point()) return fmt::to_string(real->get());
  if (node.is_table()) return "a table";
  return node.is_array() ? "a list" : "a date or time";
}

/// NaN, which is in no range, if it is not a number.
double number_in(const toml::node& node) {
  return node.is_number() ? node.value_or(double{NAN}) : NAN;
}

}  // namespace

bool Table::read(std::string_view key, double& target, double min, double max) {
  const toml::node* node = find(key);
  if (node == nullptr) return false;
  target = number_in(*node);
  if (target >= min && target <= max) return true;
  expected(key, *node, fmt::format("a number from {} to {}", min, max));
}

bool Table::read(std::string_view key, std::optional<double>& target, double min, double max) {
  double value = 0;
  const bool found = read(key, value, min, max);
  if (found) target = value;
  return found;
}

bool Table::read(std::string_view key, int& target, int min, int max) {
  const toml::node* node = find(key);
  if (node == nullptr) return false;
  const double value = number_in(*node);
  const bool valid = value >= min && value <= max && value == std::floor(value);
  if (!valid) expected(key, *node, fmt::format("a whole number from {} to {}", min, max));
  target = static_cast<int>(value);
  return true;
}

bool Table::read(std::string_view key, bool& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return false;
  if (!node->is_boolean()) expected(key, *node, "true or false");
  target = node->as_boolean()->get();
  return true;
}

bool Table::read(std::string_view key, std::string& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return false;
  if (!node->is_string()) expected(key, *node, "text in quotes");
  target = node->as_string()->get();
  return true;
}

std::optional<int> Table::choice(std::string_view key, Names names) {
  const toml::node* node = find(key);
  return node == nullptr ? std::nullopt : std::optional(index_in(names, key, *node));
}

std::vector<int> Table::choices(std::string_view key, Names names) {
  const toml::node* node = find(key);
  if (node == nullptr) return {};
  if (!node->is_array()) return {index_in(names, key, *node)};
  std::vector<int> indices;
  for (const toml::node& item : *node->as_array()) indices.push_back(index_in(names, key, item));
  if (indices.empty()) fail(key, fmt::format("is empty; choose from {}", fmt::join(names, ", ")));
  return indices;
}

std::optional<Table> Table::table(std::string_view key) {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_table()) expected(key, *node, fmt::format("a table, as in [{}{}]", path_, key));
  return Table(*node->as_table(), source_, lines_, fmt::format("{}{}.", path_, key));
}

std::vector<Table> Table::tables(std::string_view key) {
  const toml::node* node = find(key);
  if (node == nullptr) return {};
  std::vector<Table> found;
  const auto add = [&](const toml::node& item) {
    if (!item.is_table()) expected(key, item, fmt::format("tables, as in [[{}{}]]", path_, key));
    found.emplace_back(*item.as_table(), source_, lines_, fmt::format("{}{}.", path_, key));
  };
  if (node->is_array()) {
    for (const toml::node& item : *node->as_array()) add(item);
  } else {
    add(*node);
  }
  return found;
}

void Table::finish() const {
  for (const auto& [key, node] : *table_) {
    if (std::ranges::find(asked_, key.str()) != asked_.end()) continue;
    fail_at(node, fmt::format("unknown key {}; the keys here are {}",
                              quote(path_ + std::string(key.str())), fmt::join(asked_, ", ")));
  }
}

void Table::fail(std::string_view key, std::string_view problem) const {
  const toml::node* node = table_->get(key);
  fail_at(node == nullptr ? *table_ : *node, fmt::format("{}{} {}", path_, key, problem));
}

const toml::node* Table::find(std::string_view key) {
  asked_.push_back(key);
  return table_->get(key);
}

int Table::index_in(Names names, std::string_view key, const toml::node& node) const {
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  std::string value = node.value_or(std::string());
  std::ranges::transform(value, value.begin(), lower);
  const auto found = std::ranges::find(names, value);
  if (found == names.end()) expected(key, node, fmt::format("one of {}", fmt::join(names, ", ")));
  return static_cast<int>(found - names.begin());
}

void Table::expected(std::string_view key, const toml::node& node, std::string_view what) const {
  fail_at(node, fmt::format("{}{} must be {}, not {}", path_, key, what, describe(node)));
}

void Table::fail_at(const toml::node& node, std::string_view message) const {
  const std::string line = lines_ ? fmt::format(", line {}", node.source().begin.line) : "";
  throw ScenarioError(fmt::format("{}{}: {}", source_, line, message));
}

}  // namespace tactus::sim
