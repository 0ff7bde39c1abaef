#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace tactus::report {

/// Whether two paths lead to one file, through links of either kind. It need not exist yet.
bool same_file(const std::filesystem::path& one, const std::filesystem::path& other);

/// In words for the user; null if nothing is known to stand in the way.
const char* why_not_writable(const std::filesystem::path& path);

/// Writes a whole file or, if anything fails, leaves what was there and throws.
void write_atomically(const std::filesystem::path& path,
                      const std::function<void(std::ostream&)>& write);

}  // namespace tactus::report
