// Why tactus-patch left a file alone. Scripts may rely on the names; docs/patch.md lists them.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace tactus::patch {

namespace reason {
inline constexpr const char* kNotMachO = "not-mach-o";
inline constexpr const char* kTruncatedFile = "truncated-file";
inline constexpr const char* kMalformedMachO = "malformed-mach-o";
inline constexpr const char* kUnsupportedMachO = "unsupported-mach-o";
inline constexpr const char* kWrongVersion = "wrong-version";
inline constexpr const char* kMissingSymbol = "missing-symbol";
inline constexpr const char* kDuplicateSymbol = "duplicate-symbol";
inline constexpr const char* kSymbolsNotAdjacent = "symbols-not-adjacent";
inline constexpr const char* kChangedControlFlow = "changed-control-flow";
inline constexpr const char* kDuplicateSite = "duplicate-site";
inline constexpr const char* kMissingSignature = "missing-signature";
inline constexpr const char* kMalformedSignature = "malformed-signature";
inline constexpr const char* kUnsupportedSignature = "unsupported-signature";
inline constexpr const char* kStaleSignature = "stale-signature";
inline constexpr const char* kMissingBackup = "missing-backup";
inline constexpr const char* kForeignBackup = "foreign-backup";
inline constexpr const char* kNotAFile = "not-a-file";
inline constexpr const char* kFileTooLarge = "file-too-large";
}  // namespace reason

// Thrown only before anything has been written.
class Refusal : public std::runtime_error {
 public:
  template <typename... Args>
  Refusal(const char* name, fmt::format_string<Args...> detail, Args&&... args)
      : std::runtime_error(fmt::format(detail, std::forward<Args>(args)...)), name_(name) {}

  const char* name() const { return name_; }

 private:
  const char* name_;
};

}  // namespace tactus::patch
