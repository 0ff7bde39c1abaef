/* The window behind an SDL 2 window, for the adapters. It needs no library but SDL. */
#ifndef TACTUS_SDL2_H
#define TACTUS_SDL2_H

#include <SDL.h>
#include <SDL_syswm.h>
#include <tactus/window.h>

/* All zero if it is neither a Wayland nor an X11 window. */
static inline tactus_window tactus_window_from_sdl2(SDL_Window* sdl_window) {
  tactus_window window;
  SDL_SysWMinfo info;
  SDL_zero(window);
  SDL_VERSION(&info.version);
  if (!SDL_GetWindowWMInfo(sdl_window, &info)) return window;
#ifdef SDL_VIDEO_DRIVER_WAYLAND
  if (info.subsystem == SDL_SYSWM_WAYLAND) {
    window.wayland_display = info.info.wl.display;
    window.wayland_surface = info.info.wl.surface;
  }
#endif
#ifdef SDL_VIDEO_DRIVER_X11
  if (info.subsystem == SDL_SYSWM_X11) {
    window.x11_display_name = DisplayString(info.info.x11.display);
    window.x11_window = (uint32_t)info.info.x11.window;
  }
#endif
  return window;
}

#endif
