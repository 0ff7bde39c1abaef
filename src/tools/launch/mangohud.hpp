#pragma once

#include <string>
#include <vector>

#include "tools/launch/launch.hpp"

namespace tactus::launch {

/// Adds our lines to the player's MangoHud settings, for the programs that this process starts.
/// Returns the words to put before the command. Throws if MangoHud is not installed.
std::vector<std::string> arrange_hud(Command command);

}  // namespace tactus::launch
