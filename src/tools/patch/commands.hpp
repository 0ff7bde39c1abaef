// What tactus-patch does to a file, and what it prints about it.
#pragma once

#include <filesystem>
#include <string>

#include "tools/patch/fix.hpp"

namespace tactus::patch {

// Each returns its report. A Refusal or a std::system_error says why it could not finish.
std::string patch_file(const std::filesystem::path& file, Versions versions, bool dry_run);
std::string restore_file(const std::filesystem::path& file);

// A SHA-256 in hexadecimal, with a remark if it is one of the two that vphone-cli published.
std::string describe_hash(const Digest& hash);

}  // namespace tactus::patch
