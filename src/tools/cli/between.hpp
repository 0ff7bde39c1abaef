#pragma once

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <string>

namespace tactus::cli {

/// Unlike CLI::Range, it refuses "nan".
inline CLI::Validator between(double least, double most) {
  return {[=](const std::string& text) {
            double value = 0;
            const bool fits =
                CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
            return fits ? "" : fmt::format("must be a number from {} to {}", least, most);
          },
          ""};
}

}  // namespace tactus::cli
