#pragma once

#include <string>

#include "tools/report/document.hpp"

namespace tactus::report {

Json to_json(const Entry& entry);
Json to_json(const Document& document);
Json to_json(const analysis::Finding& finding);

/// Rounded to five decimals; null if absent or not finite.
Json figure(std::optional<double> value);

Json text_or_null(const std::string& text);

/// Bytes that are not UTF-8 become U+FFFD. An indent of -1 puts it all on one line.
std::string dump(const Json& json, int indent = 2);

}  // namespace tactus::report
