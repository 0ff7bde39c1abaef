#pragma once

#include <tactus/window.h>

#include "tools/wheel/canvas.hpp"
#include "tools/wheel/simulation.hpp"

namespace tactus::wheel {

inline constexpr Colour kBackground{16, 20, 26};

/// What the panel shows beside the simulation.
struct Readings {
  Controls controls;
  tactus_stats stats{};
  tactus_source source = TACTUS_SOURCE_NONE;
};

void draw(Canvas& canvas, const Simulation& simulation, const Readings& readings);

}  // namespace tactus::wheel
