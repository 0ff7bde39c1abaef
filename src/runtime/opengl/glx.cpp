// The GLX functions that the preload stands in front of.

#include <GL/glx.h>
#include <xcb/xcb.h>

#include <cstdlib>

#include "runtime/hooks/interpose.hpp"
#include "runtime/opengl/swap.hpp"
#include "runtime/opengl/table.hpp"
#include "runtime/windows.hpp"

namespace tactus::runtime::glx {
namespace {

constexpr Library kLibrary{"libGL.so.1"};
constexpr Library kLibraryWithoutGl{"libGLX.so.0"};
constexpr Library kXlibOnXcb{"libX11-xcb.so.1"};
constexpr Library kXcb{"libxcb.so.1"};

/// A GLXWindow has an id of its own; any other drawable is the window itself.
constinit HandleTable<Window> windows;

template <typename Function>
Function* find(const char* name) {
  void* found = kLibraryWithoutGl.find_if_loaded(name);
  return reinterpret_cast<Function*>(found != nullptr ? found : kLibrary.find_if_loaded(name));
}

void* load_function(const char* name) {
  static const auto load = find<decltype(glXGetProcAddressARB)>("glXGetProcAddressARB");
  if (load == nullptr) return nullptr;
  return reinterpret_cast<void*>(load(reinterpret_cast<const GLubyte*>(name)));
}

tactus_window window_of(std::uint64_t drawable) {
  return x11_window(windows.get(drawable).value_or(drawable));
}

std::uint64_t current_drawable() {
  static const auto current = find<decltype(glXGetCurrentDrawable)>("glXGetCurrentDrawable");
  return current != nullptr ? current() : 0;
}

const void* current_context() {
  static const auto current = find<decltype(glXGetCurrentContext)>("glXGetCurrentContext");
  return current != nullptr ? current() : nullptr;
}

/// The question goes through XCB, because Xlib would end the game if the drawable is no window.
Size size_of(void* display, std::uint64_t drawable) {
  static const auto connection_of =
      reinterpret_cast<xcb_connection_t* (*)(void*)>(kXlibOnXcb.find_next("XGetXCBConnection"));
  static const auto ask =
      reinterpret_cast<decltype(&xcb_get_geometry)>(kXcb.find_next("xcb_get_geometry"));
  static const auto answer =
      reinterpret_cast<decltype(&xcb_get_geometry_reply)>(kXcb.find_next("xcb_get_geometry_reply"));
  if (display == nullptr || connection_of == nullptr || ask == nullptr || answer == nullptr)
    return {};
  xcb_connection_t* connection = connection_of(display);
  xcb_generic_error_t* error = nullptr;
  auto* reply = answer(connection, ask(connection, window_of(drawable).x11_window), &error);
  const Size size = reply != nullptr ? Size{reply->width, reply->height} : Size{};
  std::free(reply);
  std::free(error);
  return size;
}

constexpr WindowSystem kSystem{load_function, current_context, current_drawable, window_of,
                               size_of};

void swap_buffers(decltype(&glXSwapBuffers) next, Display* display, GLXDrawable drawable) {
  const PacedSwap swap(kSystem, display, drawable);
  next(display, drawable);
}

std::int64_t swap_buffers_at(PFNGLXSWAPBUFFERSMSCOMLPROC next, Display* display,
                             GLXDrawable drawable, std::int64_t vblank, std::int64_t divisor,
                             std::int64_t remainder) {
  const PacedSwap swap(kSystem, display, drawable);
  return next(display, drawable, vblank, divisor, remainder);
}

GLXWindow create_window(decltype(&glXCreateWindow) next, Display* display, GLXFBConfig config,
                        Window window, const int* attributes) {
  const GLXWindow created = next(display, config, window, attributes);
  windows.set(created, window);
  return created;
}

void destroy_window(decltype(&glXDestroyWindow) next, Display* display, GLXWindow window) {
  forget_drawable(window);
  windows.erase(window);
  next(display, window);
}

void destroy_context(decltype(&glXDestroyContext) next, Display* display, GLXContext context) {
  forget_context(context);
  next(display, context);
}

void set_drawable_interval(PFNGLXSWAPINTERVALEXTPROC next, Display* display, GLXDrawable drawable,
                           int interval) {
  note_swap_interval(drawable, interval);
  next(display, drawable, interval);
}

template <typename Interval>
int set_interval(int (*next)(Interval), Interval interval) {
  const int error = next(interval);
  if (error == 0) note_swap_interval(current_drawable(), static_cast<int>(interval));
  return error;
}

__GLXextFuncPtr get_proc_address(decltype(&glXGetProcAddress) next, const GLubyte* name) {
  return reinterpret_cast<__GLXextFuncPtr>(
      interpose(reinterpret_cast<const char*>(name), reinterpret_cast<void*>(next(name))));
}

/// A handler of its own, because each exported function remembers the one that it hides.
__GLXextFuncPtr get_proc_address_arb(decltype(&glXGetProcAddress) next, const GLubyte* name) {
  return get_proc_address(next, name);
}

constexpr Interposition kInterpositions[] = {
    {"glXSwapBuffers", Interposed<swap_buffers>::wrap},
    {"glXSwapBuffersMscOML", Interposed<swap_buffers_at>::wrap},
    {"glXCreateWindow", Interposed<create_window>::wrap},
    {"glXDestroyWindow", Interposed<destroy_window>::wrap},
    {"glXDestroyContext", Interposed<destroy_context>::wrap},
    {"glXSwapIntervalEXT", Interposed<set_drawable_interval>::wrap},
    {"glXSwapIntervalMESA", Interposed<set_interval<unsigned>>::wrap},
    {"glXSwapIntervalSGI", Interposed<set_interval<int>>::wrap},
    {"glXGetProcAddress", Interposed<get_proc_address>::wrap},
    {"glXGetProcAddressARB", Interposed<get_proc_address_arb>::wrap}};

}  // namespace

extern "C" {

TACTUS_API void glXSwapBuffers(Display* dpy, GLXDrawable drawable) {
  Interposed<swap_buffers>::call(kLibrary, __func__, dpy, drawable);
}

TACTUS_API GLXWindow glXCreateWindow(Display* dpy, GLXFBConfig config, Window win,
                                     const int* attribList) {
  return Interposed<create_window>::call(kLibrary, __func__, dpy, config, win, attribList);
}

TACTUS_API void glXDestroyWindow(Display* dpy, GLXWindow window) {
  Interposed<destroy_window>::call(kLibrary, __func__, dpy, window);
}

TACTUS_API void glXDestroyContext(Display* dpy, GLXContext ctx) {
  Interposed<destroy_context>::call(kLibrary, __func__, dpy, ctx);
}

TACTUS_API __GLXextFuncPtr glXGetProcAddress(const GLubyte* procname) {
  return Interposed<get_proc_address>::call(kLibrary, __func__, procname);
}

TACTUS_API __GLXextFuncPtr glXGetProcAddressARB(const GLubyte* procname) {
  return Interposed<get_proc_address_arb>::call(kLibrary, __func__, procname);
}

}  // extern "C"

}  // namespace tactus::runtime::glx

std::span<const tactus::runtime::Interposition> tactus::runtime::glx_interpositions() {
  return glx::kInterpositions;
}
