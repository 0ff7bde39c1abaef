#pragma once

// Whether pacing helps a running game, from spells with it and without it.

#include "tools/live/games.hpp"

namespace tactus::live {

inline constexpr int kSecondsOfAPair = 4;

struct Spell {
  double latency_ms = 0;
  double fps = 0;
};

/// Two spells in a row, so that they are of much the same scene.
struct Pair {
  Spell unpaced;
  Spell paced;
};

struct Measurement {
  std::vector<Pair> pairs;  ///< Two or more.
  bool latency_is_lower_bound = false;
  bool latency_leaves_out_game_thread = false;
};

/// Leaves the game's pacing as it was. Throws if the game ends or stops drawing.
Measurement measure(const Game& game, int pairs);

std::string comparison_text(const Measurement& measurement);
std::string comparison_json(const Game& game, const Measurement& measurement);

}  // namespace tactus::live
