#pragma once

#include <string>

#include "tools/report/document.hpp"

namespace tactus::report {

/// Stands for the width of what is not a terminal: prose is still wrapped, but tables stay whole.
inline constexpr std::size_t kAnyWidth = 1'000'000;

/// The verdict and the groups, the side-by-side table, then each run's findings and sections.
std::string to_text(const Document& document, std::size_t width = kAnyWidth);

/// Columns beyond the width go in further tables below, each with the labels again.
std::string to_text(const Table& table, std::size_t width = kAnyWidth);
std::string to_text(const analysis::Finding& finding, std::size_t width = kAnyWidth);

}  // namespace tactus::report
