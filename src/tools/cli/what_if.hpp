#pragma once

#include "tools/report/document.hpp"

namespace tactus::cli {

/// What other pacing would have given a run, or why that cannot be said.
report::Section what_if_section(const report::Entry& entry);

}  // namespace tactus::cli
