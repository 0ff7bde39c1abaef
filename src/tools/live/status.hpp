#pragma once

#include "tools/live/games.hpp"

namespace tactus::live {

/// A few lines for each game.
std::string status_text(std::span<const Game> games);
/// One line.
std::string status_json(std::span<const Game> games);

/// Such as "vkcube (process 12): pacing on, a cap of 60 fps, resilience 0.5".
std::string settings_line(const Game& game);

}  // namespace tactus::live
