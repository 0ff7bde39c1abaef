#pragma once

#include <functional>

#include "record/run.hpp"
#include "sim/settings.hpp"

namespace tactus::demo {

/// Runs the three-stage engine in real time for `settings.seconds`, after its warm-up: a game
/// thread and a render thread that do real work, on the virtual display. `progress` gets the share
/// that is done, on the calling thread.
Run play(const sim::Settings& settings, const std::function<void(double)>& progress);

}  // namespace tactus::demo
