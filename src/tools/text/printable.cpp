#include "tools/text/printable.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <filesystem>

namespace tactus {

std::string printable(std::string_view words) {
  constexpr std::size_t kLongest = 1000;
  auto text = icu::UnicodeString::fromUTF8(words.substr(0, kLongest));
  for (int i = 0; i < text.length(); ++i) {
    if (u_charType(text[i]) == U_CONTROL_CHAR) text.setCharAt(i, u' ');
  }
  std::string safe;
  return text.toUTF8String(safe);
}

bool is_piped(const std::string& file) {
  return file == "-" || file == "/dev/stdin" || file.starts_with("/dev/fd/");
}

std::string file_label(const std::string& file) {
  if (is_piped(file)) return file.starts_with("/dev/fd/") ? "pipe" : "standard input";
  std::filesystem::path stem = std::filesystem::path(file).stem();
  if (stem.extension() == ".csv" || stem.extension() == ".json") stem = stem.stem();
  return printable(stem.string());
}

}  // namespace tactus
