// The fix, from bytes to bytes. It touches no file, and the bytes may be anything.
#pragma once

#include <string>
#include <string_view>

#include "tools/patch/bytes.hpp"

namespace tactus::patch {

inline constexpr std::string_view kReviewedVersion = "visionOS 26.4";

enum class Versions { kReviewedOnly, kAny };

struct Fix {
  Bytes bytes;  // The whole file, fixed.
  bool was_fixed_already = false;
  std::string architecture;
  std::string built_for;
  uint64_t site_address = 0;
  uint64_t site_offset = 0;  // In the file.
  bool has_certificate = false;
};

// Throws a Refusal unless `file` has the fault or has had this fix.
Fix make_fix(ByteView file, Versions versions);

}  // namespace tactus::patch
