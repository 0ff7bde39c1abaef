#include "tools/capture/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <string>

#include "tools/capture/fields.hpp"

namespace tactus::capture {
namespace {

bool parse_plain_number(std::string_view field, double& value) {
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
  return error == std::errc() && end == field.data() + field.size() && !std::isinf(value);
}

/// Removes marks that can only be grouping thousands: a space, or any mark that comes twice.
void remove_sure_grouping(std::string& digits) {
  constexpr std::size_t kMostGroups = 7;
  for (const std::string_view mark : {",", ".", " ", "\xC2\xA0", "\xE2\x80\xAF"}) {
    std::string plain = digits;
    std::size_t marks = 0;
    bool in_threes = true;
    for (std::size_t at = 0; in_threes && (at = plain.find(mark, at)) != plain.npos; ++marks) {
      plain.erase(at, mark.size());
      const std::size_t end = std::min(plain.size(), plain.find_first_not_of("0123456789", at));
      in_threes = at > 0 && end - at == 3 && marks < kMostGroups;
    }
    if (in_threes && marks > (mark == "," || mark == "." ? 1U : 0U)) digits = plain;
  }
}

/// The ways in which spreadsheets, other languages and print statements write a cell.
double parse_other_number(std::string_view field, bool decimal_comma, double otherwise) {
  const std::string word = normalized(field);
  if (field == "-" || word == "na" || word == "null" || word == "nanind") return kNoValue;
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;

  std::string digits(field);
  constexpr std::string_view kMinusSign = "\xE2\x88\x92";
  if (digits.starts_with(kMinusSign)) digits.replace(0, kMinusSign.size(), "-");
  for (const std::string_view unit : {"ms", "%", "MHz", "W", " "}) {
    if (digits.ends_with(unit)) digits.resize(digits.size() - unit.size());
  }
  remove_sure_grouping(digits);
  if (const auto comma = digits.rfind(','); comma != std::string::npos) {
    // Where both marks occur, the earlier one groups thousands.
    const auto point = digits.rfind('.');
    const bool both = point != std::string::npos;
    const bool clear = both ? comma + 4 == point || point + 4 == comma
                            : decimal_comma || has_decimal_comma(digits);
    if (!clear) return otherwise;
    std::erase(digits, both && point > comma ? ',' : '.');
    std::ranges::replace(digits, ',', '.');
  }
  double value = 0;
  return parse_plain_number(digits, value) ? value : otherwise;
}

}  // namespace

double parse_any_number(std::string_view field, bool decimal_comma, double otherwise) {
  double value = 0;
  return parse_plain_number(field, value) ? value
                                          : parse_other_number(field, decimal_comma, otherwise);
}

bool has_decimal_comma(std::string_view field) {
  if (field.starts_with('-')) field.remove_prefix(1);
  const std::size_t comma = field.find_first_not_of("0123456789");
  if (comma == std::string_view::npos || field[comma] != ',') return false;
  if (field.find_first_not_of("0123456789", comma + 1) != std::string_view::npos) return false;
  return field.size() != comma + 4 || comma > 3 || field[0] == '0';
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
         parse_number({at, end}, true);
}

}  // namespace tactus::capture
