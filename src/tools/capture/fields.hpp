#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::capture {

/// The fields of one line. They refer to the line's text.
class Fields {
 public:
  void split(std::string_view line, char separator);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Without padding and quotes; empty beyond the last field.
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    if (index >= size_) return {};
    const std::string_view field(line_ + starts_[index], starts_[index + 1] - starts_[index] - 1);
    return field.empty() || is_padding(field.front()) || is_padding(field.back()) ? trim(field)
                                                                                  : field;
  }

 private:
  static bool is_padding(char c) { return c == ' ' || c == '"' || c == '\t'; }
  static std::string_view trim(std::string_view field);

  const char* line_ = nullptr;
  std::size_t size_ = 0;
  std::vector<std::uint32_t> starts_;  // One more than there are fields.
};

/// Lower-case letters and digits alone, so that "ms_GPU active" is "msGPUActive".
std::string normalized(std::string_view name);

/// Alternative names of one column, normalized, the preferred first.
using Names = std::initializer_list<std::string_view>;

/// A line taken as the names of a table's columns.
struct Header {
  Header() = default;
  explicit Header(std::string_view line);

  [[nodiscard]] std::optional<std::size_t> find(Names wanted) const;
  [[nodiscard]] bool has(Names wanted) const { return find(wanted).has_value(); }
  [[nodiscard]] std::ptrdiff_t named_columns() const;

  std::string text;
  char separator = ',';
  std::vector<std::string> names;  ///< Normalized.
  std::size_t lines = 0;           ///< How many lines come before the first row.
};

}  // namespace tactus::capture
