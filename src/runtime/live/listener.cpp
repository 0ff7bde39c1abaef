#include "runtime/live/listener.hpp"

#include <poll.h>
#include <tactus/clock.h>

#include <new>
#include <utility>

#include "library/base/time.hpp"
#include "library/platform/thread.hpp"
#include "runtime/files.hpp"

namespace tactus::runtime {
namespace {

constexpr Ns kTickInterval = 500 * kMillisecond;
constexpr Ns kRequestTimeLimit = 200 * kMillisecond;  // From when a command has connected.
constexpr int kWaitingCommands = 16;

/// -1 if there can be none, as in some sandboxes.
int open_socket() {
  // Containers may each have a process of this id.
  const std::string name =
      std::string(kSocketPrefix) + std::to_string(getpid()) + '-' + std::to_string(tactus_now());
  const int listening = socket(AF_UNIX, kSocketType, 0);
  if (listening < 0) return -1;
  if (at_address(bind, listening, name) && listen(listening, kWaitingCommands) == 0)
    return listening;
  close(listening);
  return -1;
}

bool becomes_readable(int socket, Ns limit) {
  pollfd readable{socket, POLLIN};
  return poll(&readable, 1, static_cast<int>(limit / kMillisecond) + 1) > 0;
}

/// Returns false if the socket is of no more use, as when the game has closed all its files.
bool answer_one(int listening, const std::function<Message(const Message&)>& answer) {
  const File command(accept4(listening, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
  if (!command.is_open()) return errno == EAGAIN || errno == ECONNABORTED;
  if (peer_of_same_user(command.number()) &&
      becomes_readable(command.number(), kRequestTimeLimit)) {
    if (const auto request = receive_message(command.number())) {
      send_message(command.number(), answer(*request));
    }
  }
  return true;
}

}  // namespace

void start_listener(std::function<Message(const Message&)> answer, std::function<void()> tick) {
  platform::start_thread([answer = std::move(answer), tick = std::move(tick)] {
    try {
      for (int listening = open_socket();; tick()) {
        const Ns next_tick = tactus_now() + kTickInterval;
        for (Ns left = kTickInterval; left > 0; left = next_tick - tactus_now()) {
          if (becomes_readable(listening, left) && !answer_one(listening, answer)) listening = -1;
        }
      }
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the game matters more.
    }
  }).detach();
}

}  // namespace tactus::runtime
