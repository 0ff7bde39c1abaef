#pragma once

#include <array>
#include <clocale>
#include <cstdio>
#include <string>

namespace tactus::runtime {

/// snprintf, with a decimal point whatever locale the game has set.
template <typename... Values>
std::string printed(const char* format, Values... values) {
  static const locale_t kPlain = newlocale(LC_ALL_MASK, "C", nullptr);
  const locale_t games = uselocale(kPlain);
  std::array<char, 512> text{};
  std::snprintf(text.data(), text.size(), format, values...);
  uselocale(games);
  return text.data();
}

}  // namespace tactus::runtime
