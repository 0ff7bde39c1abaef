// Reads what the fix needs from a Mach-O file in memory. The bytes may be anything.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/patch/bytes.hpp"

namespace tactus::patch {

struct Symbol {
  std::string_view name;
  uint64_t address = 0;
};

struct Segment {
  uint64_t address = 0;
  uint64_t file_offset = 0;
  ByteView bytes;
};

// Import names by the address of each stub or pointer through which code reaches them.
using Imports = std::map<uint64_t, std::string_view>;

// Its views point into the bytes that it was read from.
struct Image {
  std::string architecture;  // "arm64" or "arm64e".
  std::string built_for;     // As in "visionOS 26.4".
  Segment text;              // Code and constants.
  std::vector<Symbol> symbols;
  Imports imports;
  std::optional<ByteView> signature;
};

// Throws a Refusal unless `file` is a whole, well-formed arm64 or arm64e image.
Image read_image(ByteView file);

}  // namespace tactus::patch
