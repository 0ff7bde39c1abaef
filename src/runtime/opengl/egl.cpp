// The EGL functions that the preload stands in front of.

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <wayland-egl-backend.h>

#include <bit>
#include <type_traits>

#include "runtime/hooks/interpose.hpp"
#include "runtime/opengl/swap.hpp"
#include "runtime/opengl/table.hpp"
#include "runtime/windows.hpp"

namespace tactus::runtime::egl {
namespace {

constexpr Library kLibrary{"libEGL.so.1"};
constexpr Library kWayland{"libwayland-client.so.0"};

struct Platform {
  EGLenum kind = EGL_NONE;
  void* native_display = nullptr;
};

struct Surface {
  EGLDisplay display = EGL_NO_DISPLAY;
  tactus_window window{};
};

constinit HandleTable<Platform> platforms;
constinit HandleTable<Surface> surfaces;

std::uint64_t key(const void* handle) {
  return reinterpret_cast<std::uintptr_t>(handle);
}

template <typename Function>
Function* find(const char* name) {
  return reinterpret_cast<Function*>(kLibrary.find_if_loaded(name));
}

void* load_function(const char* name) {
  static const auto load = find<decltype(eglGetProcAddress)>("eglGetProcAddress");
  return load != nullptr ? reinterpret_cast<void*>(load(name)) : nullptr;
}

/// The old call does not name the platform. As drivers do, we tell a Wayland display by its first
/// member; a wrong guess of X11 only finds no window.
EGLDisplay get_display(decltype(&eglGetDisplay) next, EGLNativeDisplayType native) {
  EGLDisplay display = next(native);
  if (display == EGL_NO_DISPLAY) return display;
  const void* interface = kWayland.find_if_loaded("wl_display_interface");
  const bool wayland =
      native != nullptr && interface != nullptr && *static_cast<void**>(native) == interface;
  platforms.set(key(display),
                {EGLenum(wayland ? EGL_PLATFORM_WAYLAND_KHR : EGL_PLATFORM_X11_KHR), native});
  return display;
}

template <typename Attribute>
EGLDisplay get_platform_display(EGLDisplay (*next)(EGLenum, void*, const Attribute*), EGLenum kind,
                                void* native, const Attribute* attributes) {
  EGLDisplay display = next(kind, native, attributes);
  platforms.set(key(display), {kind, native});
  return display;
}

/// The old call takes an X window by value and the new ones by address.
template <typename Native, typename Attribute>
EGLSurface create_surface(EGLSurface (*next)(EGLDisplay, EGLConfig, Native, const Attribute*),
                          EGLDisplay display, EGLConfig config, Native native,
                          const Attribute* attributes) {
  EGLSurface surface = next(display, config, native, attributes);
  if (surface == EGL_NO_SURFACE) return surface;
  const Platform platform = platforms.get(key(display)).value_or(Platform{});
  const void* address = std::bit_cast<void*>(native);
  tactus_window window{};
  if (platform.kind == EGL_PLATFORM_WAYLAND_KHR) {
    const auto* wayland = static_cast<const wl_egl_window*>(address);
    if (wayland->version == WL_EGL_WINDOW_VERSION) {
      window = wayland_window(static_cast<wl_display*>(platform.native_display), wayland->surface);
    }
  } else if (!std::is_pointer_v<Native>) {
    window = x11_window(key(address));
  } else if (platform.kind == EGL_PLATFORM_X11_KHR) {
    window = x11_window(*static_cast<const unsigned long*>(address));
  } else if (platform.kind == EGL_PLATFORM_XCB_EXT) {
    window = x11_window(*static_cast<const std::uint32_t*>(address));
  }
  surfaces.set(key(surface), {display, window});
  return surface;
}

EGLBoolean destroy_surface(decltype(&eglDestroySurface) next, EGLDisplay display,
                           EGLSurface surface) {
  forget_drawable(key(surface));
  surfaces.erase(key(surface));
  return next(display, surface);
}

EGLBoolean destroy_context(decltype(&eglDestroyContext) next, EGLDisplay display,
                           EGLContext context) {
  forget_context(context);
  return next(display, context);
}

EGLBoolean terminate(decltype(&eglTerminate) next, EGLDisplay display) {
  // Its contexts go with it, and their addresses may be reused. Any others get new timers.
  forget_every_context();
  while (const std::uint64_t surface =
             surfaces.find_if([display](const Surface& each) { return each.display == display; })) {
    forget_drawable(surface);
    surfaces.erase(surface);
  }
  return next(display);
}

tactus_window window_of(std::uint64_t surface) {
  return surfaces.get(surface).value_or(Surface{}).window;
}

std::uint64_t current_surface() {
  static const auto current = find<decltype(eglGetCurrentSurface)>("eglGetCurrentSurface");
  return current != nullptr ? key(current(EGL_DRAW)) : 0;
}

const void* current_context() {
  static const auto current = find<decltype(eglGetCurrentContext)>("eglGetCurrentContext");
  return current != nullptr ? current() : nullptr;
}

Size size_of(void* display, std::uint64_t surface) {
  static const auto query = find<decltype(eglQuerySurface)>("eglQuerySurface");
  const auto read = [&](EGLint attribute) {
    EGLint value = 0;
    const auto handle = std::bit_cast<EGLSurface>(static_cast<std::uintptr_t>(surface));
    if (query != nullptr) query(display, handle, attribute, &value);
    return static_cast<std::uint32_t>(value);
  };
  return {read(EGL_WIDTH), read(EGL_HEIGHT)};
}

constexpr WindowSystem kSystem{load_function, current_context, current_surface, window_of, size_of};

template <typename... Damage>
EGLBoolean swap_buffers(EGLBoolean (*next)(EGLDisplay, EGLSurface, Damage...), EGLDisplay display,
                        EGLSurface surface, Damage... damage) {
  const PacedSwap swap(kSystem, display, key(surface));
  return next(display, surface, damage...);
}

EGLBoolean set_interval(decltype(&eglSwapInterval) next, EGLDisplay display, EGLint interval) {
  note_swap_interval(current_surface(), interval);
  return next(display, interval);
}

using Procedure = __eglMustCastToProperFunctionPointerType;

Procedure get_proc_address(decltype(&eglGetProcAddress) next, const char* name) {
  return reinterpret_cast<Procedure>(interpose(name, reinterpret_cast<void*>(next(name))));
}

using Swap = Interposed<swap_buffers<>>;
using SwapWithDamage = Interposed<swap_buffers<const EGLint*, EGLint>>;
using SwapRegion = Interposed<swap_buffers<EGLint, const EGLint*>>;
using CreateSurface = Interposed<create_surface<EGLNativeWindowType, EGLint>>;
using CreatePlatformSurface = Interposed<create_surface<void*, EGLAttrib>>;
using GetPlatformDisplay = Interposed<get_platform_display<EGLAttrib>>;

// Extensions are only ever looked up, so they are not exported.
constexpr Interposition kInterpositions[] = {
    {"eglSwapBuffers", Swap::wrap},
    {"eglSwapBuffersWithDamageKHR", SwapWithDamage::wrap},
    {"eglSwapBuffersWithDamageEXT", SwapWithDamage::wrap},
    {"eglSwapBuffersRegionNOK", SwapRegion::wrap},
    {"eglSwapBuffersRegion2NOK", SwapRegion::wrap},
    {"eglPostSubBufferNV", Interposed<swap_buffers<EGLint, EGLint, EGLint, EGLint>>::wrap},
    {"eglSwapInterval", Interposed<set_interval>::wrap},
    {"eglGetDisplay", Interposed<get_display>::wrap},
    {"eglGetPlatformDisplay", GetPlatformDisplay::wrap},
    {"eglGetPlatformDisplayEXT", Interposed<get_platform_display<EGLint>>::wrap},
    {"eglCreateWindowSurface", CreateSurface::wrap},
    {"eglCreatePlatformWindowSurface", CreatePlatformSurface::wrap},
    {"eglCreatePlatformWindowSurfaceEXT", Interposed<create_surface<void*, EGLint>>::wrap},
    {"eglDestroySurface", Interposed<destroy_surface>::wrap},
    {"eglDestroyContext", Interposed<destroy_context>::wrap},
    {"eglTerminate", Interposed<terminate>::wrap},
    {"eglGetProcAddress", Interposed<get_proc_address>::wrap}};

}  // namespace

extern "C" {

TACTUS_API EGLBoolean eglSwapBuffers(EGLDisplay dpy, EGLSurface surface) {
  return Swap::call(kLibrary, __func__, dpy, surface);
}

TACTUS_API EGLBoolean eglSwapInterval(EGLDisplay dpy, EGLint interval) {
  return Interposed<set_interval>::call(kLibrary, __func__, dpy, interval);
}

TACTUS_API EGLDisplay eglGetDisplay(EGLNativeDisplayType display_id) {
  return Interposed<get_display>::call(kLibrary, __func__, display_id);
}

TACTUS_API EGLDisplay eglGetPlatformDisplay(EGLenum platform, void* native_display,
                                            const EGLAttrib* attrib_list) {
  return GetPlatformDisplay::call(kLibrary, __func__, platform, native_display, attrib_list);
}

TACTUS_API EGLSurface eglCreateWindowSurface(EGLDisplay dpy, EGLConfig config,
                                             EGLNativeWindowType win, const EGLint* attrib_list) {
  return CreateSurface::call(kLibrary, __func__, dpy, config, win, attrib_list);
}

TACTUS_API EGLSurface eglCreatePlatformWindowSurface(EGLDisplay dpy, EGLConfig config,
                                                     void* native_window,
                                                     const EGLAttrib* attrib_list) {
  return CreatePlatformSurface::call(kLibrary, __func__, dpy, config, native_window, attrib_list);
}

TACTUS_API EGLBoolean eglDestroySurface(EGLDisplay dpy, EGLSurface surface) {
  return Interposed<destroy_surface>::call(kLibrary, __func__, dpy, surface);
}

TACTUS_API EGLBoolean eglDestroyContext(EGLDisplay dpy, EGLContext ctx) {
  return Interposed<destroy_context>::call(kLibrary, __func__, dpy, ctx);
}

TACTUS_API EGLBoolean eglTerminate(EGLDisplay dpy) {
  return Interposed<terminate>::call(kLibrary, __func__, dpy);
}

TACTUS_API Procedure eglGetProcAddress(const char* procname) {
  return Interposed<get_proc_address>::call(kLibrary, __func__, procname);
}

}  // extern "C"

}  // namespace tactus::runtime::egl

std::span<const tactus::runtime::Interposition> tactus::runtime::egl_interpositions() {
  return egl::kInterpositions;
}
