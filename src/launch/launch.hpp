#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tactus::launch {

struct Options {
  std::vector<std::string> command;  ///< The program and its arguments.
  std::optional<double> fps;
  bool reflex = false;
  bool observe = false;
  std::optional<std::string> log;
};

/// Becomes the program, so that its process id, signals and exit status are its own. Throws if the
/// program cannot be started or the log cannot be written.
[[noreturn]] void run(const Options& options);

}  // namespace tactus::launch
