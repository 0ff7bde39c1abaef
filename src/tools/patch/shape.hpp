// Recognises this in a function's paths, whatever its registers and layout:
//
//   lateness = now - tick
//   if (lateness > 0) tick += round((double)lateness / (double)period) * period
//   mach_wait_until(tick)
#pragma once

#include "tools/patch/flow/paths.hpp"

namespace tactus::patch {

// The address of the one instruction that rounds. Otherwise throws a Refusal that says which part
// of the shape is missing.
uint64_t match_shape(const std::vector<Path>& paths, Atoms& atoms);

}  // namespace tactus::patch
