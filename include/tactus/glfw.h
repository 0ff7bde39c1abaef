/* The window behind a GLFW window, for the adapters. It needs no library but GLFW 3.3 or later. */
#ifndef TACTUS_GLFW_H
#define TACTUS_GLFW_H

#include <GLFW/glfw3.h>
#include <string.h>
#include <tactus/window.h>

#ifdef __linux__
TACTUS_BEGIN_C
/* GLFW has these only for the window systems that it was built for, so a missing one is null.
 * Declaring them here also keeps Xlib's macros out of the program. */
/* NOLINTBEGIN(readability-identifier-naming,readability-redundant-declaration) */
__attribute__((weak)) struct wl_display* glfwGetWaylandDisplay(void);
__attribute__((weak)) struct wl_surface* glfwGetWaylandWindow(GLFWwindow* window);
__attribute__((weak)) unsigned long glfwGetX11Window(GLFWwindow* window);
/* NOLINTEND(readability-identifier-naming,readability-redundant-declaration) */
TACTUS_END_C
#endif

/* All zero if it is neither a Wayland nor an X11 window. */
static inline tactus_window tactus_window_from_glfw(GLFWwindow* glfw_window) {
  tactus_window window;
  memset(&window, 0, sizeof window);
#ifdef __linux__
#ifdef GLFW_PLATFORM
  const bool on_wayland = glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
  const bool on_x11 = glfwGetPlatform() == GLFW_PLATFORM_X11;
#else /* Before 3.4, a build of GLFW has one window system. */
  const bool on_wayland = glfwGetWaylandWindow != NULL;
  const bool on_x11 = glfwGetX11Window != NULL;
#endif
  if (on_wayland) {
    window.wayland_display = glfwGetWaylandDisplay();
    window.wayland_surface = glfwGetWaylandWindow(glfw_window);
  }
  if (on_x11) window.x11_window = (uint32_t)glfwGetX11Window(glfw_window);
#else
  (void)glfw_window;
#endif
  return window;
}

/* glfwGetProcAddress, with the type that tactus_opengl_create takes. */
static inline void* tactus_glfw_opengl_loader(const char* name) {
  const GLFWglproc function = glfwGetProcAddress(name);
  void* address = NULL;
  memcpy((void*)&address, (const void*)&function, sizeof address);
  return address;
}

#endif
