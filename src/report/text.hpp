#pragma once

#include <string>
#include <string_view>

#include "report/document.hpp"

namespace tactus::report {

/// The side-by-side table, then each run's findings and sections, for a terminal.
std::string to_text(const Document& document);

std::string to_text(const Table& table);
std::string to_text(const analysis::Finding& finding);

/// Valid UTF-8 with no control characters, so that a name cannot drive the terminal.
std::string printable(std::string_view text);

}  // namespace tactus::report
