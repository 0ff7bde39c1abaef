#pragma once

#include <span>

#include "reference.hpp"

namespace tactus::bench {

/// Prints how evenly, how soon and how fast generated frames are shown, beside FSR 3's rule.
void print_generated_table(std::span<const Workload> workloads);

}  // namespace tactus::bench
