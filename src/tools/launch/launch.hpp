#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/launch/profiles.hpp"

namespace tactus::launch {

/// A program and its arguments.
using Command = std::span<const std::string>;

struct Options {
  std::vector<std::string> command;  ///< Not empty. As in a shell, NAME=VALUE may come first.
  Profile given;                     ///< On the command line.
};

/// Becomes the program, so that its process id, signals and exit status are its own. Throws if the
/// program cannot be started or the log cannot be written.
[[noreturn]] void run(const Options& options);

}  // namespace tactus::launch
