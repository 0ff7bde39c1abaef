#pragma once

#include <string>

#include "tools/report/document.hpp"

namespace tactus::report {

struct Verdict {
  std::string headline;
  std::string detail;
};

/// Diagnosed, with no fault and no suspicion of half rate.
bool looks_healthy(const Entry& entry);

Verdict verdict_on(const Entry& entry);

/// With several runs, how the best compares with the worst.
Verdict verdict_on(const Document& document);

/// A sentence that names the faults that a run holds too little to show; empty if there are none.
std::string blind_spots(const Entry& entry);

}  // namespace tactus::report
