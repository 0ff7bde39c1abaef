#pragma once

// What is checked before anything is changed. Both throw, saying what to do.

#include <filesystem>
#include <string>

#include "tools/launch/launch.hpp"

namespace tactus::launch {

/// As execvp will find it. A mistyped name must not cost the user the previous log.
std::filesystem::path find_program(const std::string& name);

/// It must be new, empty or an earlier recording. It is not touched.
void check_log(const std::string& log, const std::filesystem::path& program, Command command);

}  // namespace tactus::launch
