#include "tools/capture/fields.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace tactus::capture {
namespace {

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

std::string normalized(std::string_view name) {
  std::string result;
  for (char before = 0; const char c : name) {
    if (c >= 'A' && c <= 'Z') result += static_cast<char>(c - 'A' + 'a');
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) result += c;
    // The last byte of the micro sign, or of the Greek letter mu.
    if (c == '\xB5' || (c == '\xBC' && before == '\xCE')) result += 'u';
    before = c;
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

std::ptrdiff_t Header::named_columns() const {
  return std::ssize(names) - std::ranges::count(names, "");
}

std::optional<std::size_t> Header::find(Names wanted) const {
  for (const std::string_view name : wanted) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return found - names.begin();
  }
  return {};
}

}  // namespace tactus::capture
