#pragma once

#include <string>

#include "tools/report/document.hpp"

namespace tactus::report {

/// Diagnosed, with no fault and no suspicion of half rate.
bool looks_healthy(const Entry& entry);

Verdict verdict_on(const Entry& entry);

/// The one verdict that the terminal, the JSON and the page all lead with.
Verdict verdict_on(const Document& document);

Json to_json(const Verdict& verdict);

/// A sentence that names the faults that a run holds too little to show; empty if there are none.
std::string blind_spots(const Entry& entry);

}  // namespace tactus::report
