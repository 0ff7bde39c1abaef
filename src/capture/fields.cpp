#include "capture/fields.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstring>

namespace tactus::capture {
namespace {

bool parse_plain_number(std::string_view field, double& value) {
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
  return error == std::errc() && end == field.data() + field.size() && !std::isinf(value);
}

/// The ways in which spreadsheets, other languages and print statements write a cell.
double parse_other_number(std::string_view field, bool decimal_comma, double otherwise) {
  const std::string word = normalized(field);
  if (field == "-" || word == "na" || word == "null" || word == "nanind") return kNoValue;
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;

  std::string digits(field);
  constexpr std::string_view kMinusSign = "\xE2\x88\x92";
  if (digits.starts_with(kMinusSign)) digits.replace(0, kMinusSign.size(), "-");
  if (digits.ends_with("ms")) digits.resize(digits.size() - (digits.ends_with(" ms") ? 3 : 2));
  if (const auto comma = digits.rfind(','); comma != std::string::npos) {
    // Where both marks occur, the earlier one groups thousands.
    const auto point = digits.rfind('.');
    const bool both = point != std::string::npos;
    if (both ? comma + 4 != point && point + 4 != comma : !decimal_comma) return otherwise;
    std::erase(digits, both && point > comma ? ',' : '.');
    std::ranges::replace(digits, ',', '.');
  }
  double value = 0;
  return parse_plain_number(digits, value) ? value : otherwise;
}

/// One bit for each of up to 64 bytes, set where it is the separator. Compares eight at a time.
std::uint64_t separator_bits(std::string_view bytes, char separator) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;
  constexpr std::uint64_t kLowSeven = 0x7F * kEachByte;
  constexpr std::uint64_t kGatherIntoTopByte = 0x0002'0408'1020'4081;
  std::uint64_t bits = 0;
  std::size_t at = 0;
  for (std::uint64_t word = 0; at + sizeof word <= bytes.size(); at += sizeof word) {
    std::memcpy(&word, bytes.data() + at, sizeof word);
    word ^= separator * kEachByte;
    const std::uint64_t top_bit_if_zero = ~(((word & kLowSeven) + kLowSeven) | word | kLowSeven);
    bits |= top_bit_if_zero * kGatherIntoTopByte >> 56 << at;
  }
  for (; at < bytes.size(); ++at) bits |= static_cast<std::uint64_t>(bytes[at] == separator) << at;
  return bits;
}

}  // namespace

void Fields::split(std::string_view line, char separator) {
  if (starts_.size() < line.size() + 2) starts_.resize(line.size() + 2);
  std::uint32_t* const starts = starts_.data();
  std::size_t count = 1;
  if (line.find('"') == std::string_view::npos) {
    for (std::uint32_t at = 0; at < line.size(); at += 64) {
      for (auto bits = separator_bits(line.substr(at, 64), separator); bits; bits &= bits - 1) {
        starts[count++] = at + std::countr_zero(bits) + 1;
      }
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

double parse_number(std::string_view field, bool decimal_comma, double otherwise) {
  if (field.empty() || field == "NA") return kNoValue;
  if (field == "0" || field == "1") return field[0] - '0';
  double value = 0;
  return parse_plain_number(field, value) ? value
                                          : parse_other_number(field, decimal_comma, otherwise);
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
