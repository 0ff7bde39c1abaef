#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tactus::launch {

/// A program and its arguments.
using Command = std::span<const std::string>;

struct Options {
  std::vector<std::string> command;  ///< Not empty. As in a shell, NAME=VALUE may come first.
  std::optional<double> fps;
  bool reflex = false;
  bool observe = false;
  std::optional<std::string> log;
};

/// Becomes the program, so that its process id, signals and exit status are its own. Throws if the
/// program cannot be started or the log cannot be written.
[[noreturn]] void run(const Options& options);

}  // namespace tactus::launch
