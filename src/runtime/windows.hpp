#pragma once

#include <tactus/window.h>

#include <cstdint>

namespace tactus::runtime {

/// A thread of ours on the game's connection could take the event that was to wake the game, or
/// outlive the connection. We know nothing of the game, so we read only while it presents.
inline tactus_window wayland_window(wl_display* display, wl_surface* surface) {
  return {.wayland_display = display, .wayland_surface = surface, .wayland_no_thread = 1};
}

inline tactus_window x11_window(unsigned long id) {
  return {.x11_window = static_cast<std::uint32_t>(id)};
}

}  // namespace tactus::runtime
