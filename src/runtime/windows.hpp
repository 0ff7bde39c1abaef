#pragma once

#include <tactus/window.h>

#include <cstdint>

namespace tactus::runtime {

inline tactus_window wayland_window(wl_display* display, wl_surface* surface) {
  return {.wayland_display = display, .wayland_surface = surface};
}

inline tactus_window x11_window(unsigned long id) {
  return {.x11_window = static_cast<std::uint32_t>(id)};
}

}  // namespace tactus::runtime
