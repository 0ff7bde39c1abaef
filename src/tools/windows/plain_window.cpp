#include "tools/windows/plain_window.hpp"

#include <poll.h>
#include <tactus/clock.h>

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace tactus::adapters {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

}  // namespace

void PlainWindow::wait_readable(int socket, Ns deadline) {
  const Ns left = deadline - tactus_now();
  pollfd watched{socket, POLLIN, 0};
  if (left <= 0 || poll(&watched, 1, static_cast<int>(left / kMillisecond)) == 0) {
    throw std::runtime_error("the display showed no frame for " +
                             std::to_string(kPatience / kSecond) +
                             " s: the window may be hidden, or the screen locked");
  }
}

std::unique_ptr<PlainWindow> open_plain_window([[maybe_unused]] const char* title) {
  const bool wayland = is_set("WAYLAND_DISPLAY");
  const bool x11 = is_set("DISPLAY");
  if constexpr (TACTUS_HAS_WAYLAND_WINDOW) {
    if (wayland) return open_wayland_window(title);
  }
  if constexpr (TACTUS_HAS_X11_WINDOW) {
    if (x11) return open_x11_window(title);
  }
  if (wayland || x11) {
    throw std::runtime_error(wayland ? "this build lacks Wayland: it needs wayland-client, "
                                       "wayland-scanner and wayland-protocols"
                                     : "this build lacks X11: it needs xcb-present and xcb-randr");
  }
  throw std::runtime_error("there is no display: neither WAYLAND_DISPLAY nor DISPLAY is set");
}

}  // namespace tactus::adapters
