#pragma once

#include "tools/report/document.hpp"

namespace tactus::report {

/// The runs' figures side by side.
Table comparison_table(const Document& document);

/// With that many decimals, or "unknown".
std::string format_figure(std::optional<double> value, int decimals);

}  // namespace tactus::report
