#pragma once

// How `tactus status`, `set` and `compare` talk to a running game: one request and one answer, each
// a few lines of NAME=VALUE. A game may carry another version of Tactus, so each side skips names
// that it does not know.
//
// The socket's address is abstract, which means that it is no file. Steam's container shares such
// addresses with the host, and they vanish with the game.

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace tactus::runtime {

inline constexpr std::string_view kSocketPrefix = "tactus-game/";
inline constexpr int kSocketType = SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK;

/// A value holds no line break.
struct Message : std::map<std::string, std::string, std::less<>> {
  using map::map;

  /// Empty if there is none.
  [[nodiscard]] std::string text(std::string_view name) const {
    const auto found = find(name);
    return found != end() ? found->second : "";
  }

  [[nodiscard]] std::optional<double> number(std::string_view name) const {
    const std::string digits = text(name);
    double value = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return read.ec == std::errc() && std::isfinite(value) ? std::optional(value) : std::nullopt;
  }

  void set_number(const std::string& name, std::optional<double> value) {
    if (!value) return;
    std::array<char, 32> digits{};
    (*this)[name].assign(digits.data(),
                         std::to_chars(digits.data(), digits.data() + digits.size(), *value).ptr);
  }
};

inline bool send_message(int socket, const Message& message) {
  std::string lines = "\n";  // An empty packet would look like a closed socket.
  for (const auto& [name, value] : message) lines.append(name).append("=").append(value) += '\n';
  return send(socket, lines.data(), lines.size(), MSG_NOSIGNAL) > 0;
}

inline std::optional<Message> receive_message(int socket) {
  std::array<char, 4096> packet{};
  const ssize_t size = recv(socket, packet.data(), packet.size(), 0);
  if (size <= 0) return std::nullopt;
  Message message;
  std::string_view lines(packet.data(), size);
  for (std::size_t end = 0; (end = lines.find('\n')) != lines.npos; lines.remove_prefix(end + 1)) {
    const std::string_view line = lines.substr(0, end);
    const std::size_t sign = line.find('=');
    if (sign != line.npos) message.emplace(line.substr(0, sign), line.substr(sign + 1));
  }
  return message;
}

/// Calls bind or connect with an abstract address.
template <typename Call>
bool at_address(Call call, int socket, std::string_view name) {
  sockaddr_un address{.sun_family = AF_UNIX};
  const std::size_t length = name.copy(address.sun_path + 1, sizeof address.sun_path - 1);
  return call(socket, reinterpret_cast<const sockaddr*>(&address),
              static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + 1 + length)) == 0;
}

/// The process at the other end, by the kernel's word; nothing if it is another user's.
inline std::optional<pid_t> peer_of_same_user(int socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  const bool is_ours =
      getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
  return is_ours ? std::optional(peer.pid) : std::nullopt;
}

}  // namespace tactus::runtime
