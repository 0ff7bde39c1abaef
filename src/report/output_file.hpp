#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace tactus::report {

/// Writes a whole file or, if anything fails, leaves what was there and throws.
void write_atomically(const std::filesystem::path& path,
                      const std::function<void(std::ostream&)>& write);

}  // namespace tactus::report
