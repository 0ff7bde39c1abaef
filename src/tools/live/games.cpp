#include "tools/live/games.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <fstream>
#include <set>
#include <stdexcept>

#include "runtime/files.hpp"
#include "runtime/variables.hpp"
#include "tools/text/printable.hpp"

namespace tactus::live {
namespace {

constexpr std::chrono::seconds kAnswerTimeLimit(1);

/// The kernel lists each socket with its address last, and an "@" before an abstract one.
std::set<std::string> addresses_of_games() {
  std::set<std::string> addresses;
  std::ifstream sockets("/proc/net/unix");
  const std::string mark = fmt::format(" @{}", runtime::kSocketPrefix);
  for (std::string line; std::getline(sockets, line);) {
    if (const std::size_t at = line.find(mark); at != line.npos)
      addresses.insert(line.substr(at + 2));
  }
  return addresses;
}

}  // namespace

std::string Game::name() const {
  return printable(answer.text("name"));
}

std::vector<Game> ask(std::span<const Game> games, const Message& request) {
  // All are asked before any is waited for, so that one stopped game delays no other.
  std::deque<runtime::File> sockets;
  std::vector<Game> asked;
  for (const Game& game : games) {
    const int number = sockets.emplace_back(socket(AF_UNIX, runtime::kSocketType, 0)).number();
    const auto pid = runtime::at_address(connect, number, game.address)
                         ? runtime::peer_of_same_user(number)
                         : std::nullopt;
    if (pid && runtime::send_message(number, request)) {
      asked.push_back({game.address, *pid});
    } else {
      sockets.pop_back();
    }
  }

  const auto deadline = std::chrono::steady_clock::now() + kAnswerTimeLimit;
  for (std::size_t index = 0; index < asked.size(); ++index) {
    const auto left = ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd answer{sockets[index].number(), POLLIN};
    poll(&answer, 1, std::max(static_cast<int>(left.count()), 0));
    asked[index].answer = runtime::receive_message(answer.fd).value_or(Message());
  }
  std::erase_if(asked, [](const Game& game) { return game.answer.empty(); });
  return asked;
}

std::vector<Game> find_games(const std::string& name_or_id) {
  std::vector<Game> games;
  for (const std::string& address : addresses_of_games()) games.push_back({address});
  games = ask(games, {});
  std::erase_if(games, [&](const Game& game) {
    return !name_or_id.empty() && name_or_id != std::to_string(game.pid) &&
           runtime::profile_name(name_or_id) != runtime::profile_name(game.answer.text("name"));
  });
  std::ranges::sort(games, {}, &Game::pid);
  return games;
}

std::string no_game_message(const std::string& name_or_id) {
  if (!name_or_id.empty()) {
    return fmt::format("no running game has the name or process id {}; `tactus status` lists them.",
                       printable(name_or_id));
  }
  return "no game is running with Tactus. One that was started with `tactus run -- GAME` appears "
         "when it has drawn a frame, unless it is suspended.";
}

std::vector<Game> require_games(const std::string& name_or_id) {
  std::vector<Game> games = find_games(name_or_id);
  if (games.empty()) throw std::runtime_error(no_game_message(name_or_id));
  return games;
}

}  // namespace tactus::live
