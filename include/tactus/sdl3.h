/* The window behind an SDL 3 window, for the adapters. It needs no library but SDL. */
#ifndef TACTUS_SDL3_H
#define TACTUS_SDL3_H

#include <SDL3/SDL.h>
#include <tactus/window.h>

/* All zero if it is neither a Wayland nor an X11 window. */
static inline tactus_window tactus_window_from_sdl3(SDL_Window* sdl_window) {
  const SDL_PropertiesID properties = SDL_GetWindowProperties(sdl_window);
  tactus_window window;
  SDL_zero(window);
  window.wayland_display = (struct wl_display*)SDL_GetPointerProperty(
      properties, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL);
  window.wayland_surface = (struct wl_surface*)SDL_GetPointerProperty(
      properties, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL);
  window.x11_window =
      (uint32_t)SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
  return window;
}

/* SDL_GL_GetProcAddress, with the type that tactus_opengl_create takes. */
static inline void* tactus_sdl3_opengl_loader(const char* name) {
  const SDL_FunctionPointer function = SDL_GL_GetProcAddress(name);
  void* address = NULL;
  SDL_memcpy((void*)&address, (const void*)&function, sizeof address);
  return address;
}

#endif
