#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/live/message.hpp"

namespace tactus::live {

using runtime::Message;

/// A running game of this user's, and its answer to the latest request.
struct Game {
  std::string address;
  pid_t pid = 0;
  Message answer;

  /// Safe to print.
  [[nodiscard]] std::string name() const;
};

/// Those that match a name or a process id, or all if it is empty; in the order of their ids.
std::vector<Game> find_games(const std::string& name_or_id);
/// The same, but throws if there is none, saying why that may be.
std::vector<Game> require_games(const std::string& name_or_id);
std::string no_game_message(const std::string& name_or_id);

/// Returns the games that answered within a second. One that is stopped does not.
std::vector<Game> ask(std::span<const Game> games, const Message& request);

}  // namespace tactus::live
