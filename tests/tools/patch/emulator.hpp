#pragma once

#include "tools/patch/bytes.hpp"

namespace tactus::patch {

// Runs a fixture's own compositor loop under Unicorn, on a simulated clock on which each wait
// returns 50 microseconds late, and returns its frames per second.
double emulated_fps(ByteView fixture);

}  // namespace tactus::patch
