#pragma once

#include "tools/report/document.hpp"
#include "tools/report/names.hpp"

namespace tactus::report {

/// The runs' figures side by side.
Table comparison_table(const Document& document);

/// How many decimals a sensor's readings are shown with.
int decimals_of(const SensorName& sensor);

/// Such as "the GPU".
std::string limit_text(const analysis::RateLimit& limit);

/// Rounded to that many decimals, or "unknown".
std::string format_figure(std::optional<double> value, int decimals);

}  // namespace tactus::report
