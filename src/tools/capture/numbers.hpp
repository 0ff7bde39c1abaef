#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

namespace tactus::capture {

/// What a cell without a value holds. Every comparison with it is false.
inline constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

/// As parse_number, without its short cut.
double parse_any_number(std::string_view field, bool decimal_comma, double otherwise);

/// A finite number, kNoValue for an empty cell, "NA" and the like, or else `otherwise`.
inline double parse_number(std::string_view field, bool decimal_comma,
                           double otherwise = kNoValue) {
  // Nearly every cell is a short decimal. Its digits and its power of ten are both exact in a
  // double, so one division rounds as std::from_chars does, in half the time.
  static constexpr std::array kPowers = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                         1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  if (field.empty() || field == "NA") return kNoValue;
  if (field.size() > kPowers.size()) return parse_any_number(field, decimal_comma, otherwise);

  const bool negative = field[0] == '-';
  std::size_t at = negative ? 1 : 0;
  std::int64_t digits = 0;
  const auto take_digits = [&] {
    const std::size_t begin = at;
    for (; at < field.size() && field[at] >= '0' && field[at] <= '9'; ++at) {
      digits = digits * 10 + (field[at] - '0');
    }
    return at - begin;
  };
  const std::size_t whole = take_digits();
  std::size_t decimals = 0;
  if (at < field.size() && field[at] == (decimal_comma ? ',' : '.')) {
    ++at;
    decimals = take_digits();
  }
  if (whole == 0 || at < field.size()) return parse_any_number(field, decimal_comma, otherwise);
  return static_cast<double>(negative ? -digits : digits) / kPowers[decimals];
}

/// Whether a number's one mark is a comma that cannot be grouping thousands, as in "16,7".
bool has_decimal_comma(std::string_view field);

/// PresentMon's "2024-3-9 14:05:07.123456789", in seconds; kNoValue for anything else.
double parse_date_time(std::string_view field);

}  // namespace tactus::capture
