#pragma once

// The lines that MangoHud shows for `tactus run --hud`. Each is a small file, which a shell of
// MangoHud's reads.

#include "runtime/summary.hpp"

namespace tactus::runtime {

/// Neither does anything unless the player asked for the HUD.
void write_hud(const LiveFigures& figures, bool pacing);
void remove_hud();

}  // namespace tactus::runtime
