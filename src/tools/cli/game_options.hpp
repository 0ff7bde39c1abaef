#pragma once

// The options that `run` and `set` share.

#include <CLI/App.hpp>
#include <optional>

#include "runtime/variables.hpp"
#include "tools/cli/between.hpp"

namespace tactus::cli {

inline void add_cap_and_resilience(CLI::App& verb, std::optional<double>& fps,
                                   std::optional<double>& resilience) {
  const CLI::Validator is_cap = between(runtime::kLowestFps, runtime::kHighestFps);
  verb.add_option("--fps", fps, "Cap the frame rate; it may be fractional, and 0 is no cap")
      ->check([is_cap](const std::string& text) { return text == "0" ? "" : is_cap(text); })
      ->type_name("N");
  verb.add_option(
          "--resilience", resilience,
          "From 0, for the lowest latency, to 1, for the fewest missed frames; 0.5 by default")
      ->check(between(0, 1))
      ->type_name("N");
}

}  // namespace tactus::cli
