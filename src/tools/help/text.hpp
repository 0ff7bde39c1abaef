#pragma once

#include <string>
#include <string_view>

namespace tactus::help {

/// The text with a backslash before each of the characters in `special`.
inline std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char character : text) {
    if (special.find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

inline std::string first_line(const std::string& text) {
  return text.substr(0, text.find('\n'));
}

}  // namespace tactus::help
