#include "capture/fields.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>

namespace tactus::capture {
namespace {

std::optional<double> parse_plain_number(std::string_view field) {
  double value = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
  if (error != std::errc() || end != field.data() + field.size() || std::isinf(value)) return {};
  return value;
}

/// The ways in which spreadsheets and other languages write a cell.
std::optional<double> parse_other_number(std::string_view field, bool decimal_comma) {
  const auto comma = field.rfind(',');
  if (comma == std::string_view::npos) {
    const std::string word = normalized(field);
    if (field == "-" || word == "na" || word == "null" || word == "nanind") return kNoValue;
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    return field.starts_with('+') ? parse_plain_number(field.substr(1)) : std::nullopt;
  }
  // Where both marks occur, the earlier one groups thousands.
  const auto point = field.rfind('.');
  if (point == std::string_view::npos && !decimal_comma) return {};
  std::string digits(field);
  std::erase(digits, point != std::string_view::npos && point > comma ? ',' : '.');
  std::ranges::replace(digits, ',', '.');
  return parse_plain_number(digits);
}

}  // namespace

void Fields::split(std::string_view line, char separator) {
  if (starts_.size() < line.size() + 2) starts_.resize(line.size() + 2);
  std::uint32_t* const starts = starts_.data();
  std::size_t count = 1;
  if (line.find('"') == std::string_view::npos) {
    // No branch depends on the text: field widths are too irregular to predict.
    for (std::uint32_t i = 0; i < line.size(); ++i) {
      starts[count] = i + 1;
      count += line[i] == separator ? 1 : 0;
    }
  } else {
    bool quoted = false;
    for (std::uint32_t i = 0; i < line.size(); ++i) {
      if (line[i] == '"') quoted = !quoted;
      if (line[i] == separator && !quoted) starts[count++] = i + 1;
    }
  }
  starts[count] = line.size() + 1;
  line_ = line.data();
  size_ = count;
}

std::string_view Fields::trim(std::string_view field) {
  while (!field.empty() && is_padding(field.front())) field.remove_prefix(1);
  while (!field.empty() && is_padding(field.back())) field.remove_suffix(1);
  return field;
}

std::optional<double> parse_number(std::string_view field, bool decimal_comma) {
  if (field.empty() || field == "NA") return kNoValue;
  if (const auto value = parse_plain_number(field)) return value;
  return parse_other_number(field, decimal_comma);
}

double parse_date_time(std::string_view field) {
  std::array<std::uint16_t, 5> parts{};
  const char* at = field.data();
  const char* const end = at + field.size();
  for (std::uint16_t& part : parts) {
    const auto result = std::from_chars(at, end, part);
    if (result.ec != std::errc() || result.ptr == end) return kNoValue;
    at = result.ptr + 1;
  }
  using namespace std::chrono;
  // A recent epoch leaves a double enough digits for the fraction.
  const auto date = sys_days(year(parts[0]) / parts[1] / parts[2]) - sys_days(2025y / 1 / 1);
  return ((static_cast<double>(date.count()) * 24 + parts[3]) * 60 + parts[4]) * 60 +
         parse_number({at, end}, true).value_or(kNoValue);
}

std::string normalized(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z') result += static_cast<char>(c - 'A' + 'a');
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) result += c;
    if (c == '\xB5' || c == '\xBC') result += 'u';  // The last byte of either micro sign.
  }
  return result;
}

Header::Header(std::string_view line) : text(line) {
  separator = std::ranges::max({',', ';', '\t', '|'}, {},
                               [&](char c) { return std::ranges::count(line, c); });
  Fields fields;
  fields.split(line, separator);
  for (std::size_t i = 0; i < fields.size(); ++i) names.push_back(normalized(fields[i]));
}

std::optional<std::size_t> Header::find(Names wanted) const {
  for (const std::string_view name : wanted) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return found - names.begin();
  }
  return {};
}

}  // namespace tactus::capture
