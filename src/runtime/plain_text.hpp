#pragma once

#include <string>

namespace tactus::runtime {

/// Makes a message safe for a terminal, whatever names are in it: each control character but a line
/// break becomes "_". The layer cannot use the tools' printable(), as it links no Unicode library.
inline std::string without_controls(std::string text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    // In UTF-8, the second block of control characters is C2 80 to C2 9F.
    if (byte == 0xc2 && (static_cast<unsigned char>(text[at + 1]) & 0xe0U) == 0x80) {
      text.replace(at, 2, "_");
    } else if ((byte < ' ' && byte != '\n') || byte == 0x7f) {
      text[at] = '_';
    }
  }
  return text;
}

}  // namespace tactus::runtime
