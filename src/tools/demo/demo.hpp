#pragma once

#include <functional>

#include "library/record/run.hpp"
#include "tools/sim/settings.hpp"

namespace tactus::demo {

/// Runs the three-stage engine in real time for the seconds asked, after a warm-up: a game
/// thread and a render thread that do real work, on the virtual display. `progress` gets the share
/// that is done, on the calling thread.
Run play(const sim::Settings& asked, const std::function<void(double)>& progress);

}  // namespace tactus::demo
