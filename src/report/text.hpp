#pragma once

#include <string>

#include "capture/text.hpp"
#include "report/document.hpp"

namespace tactus::report {

/// The side-by-side table, then each run's findings and sections, for a terminal.
std::string to_text(const Document& document);

std::string to_text(const Table& table);
std::string to_text(const analysis::Finding& finding);

using capture::printable;

}  // namespace tactus::report
