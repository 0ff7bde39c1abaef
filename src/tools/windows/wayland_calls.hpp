#pragma once

// Use this in place of wayland-client.h. The library is then loaded at run time, so that the tactus
// command starts on a system that has no Wayland.

#include <wayland-client-core.h>

#include "adapters/common/library.hpp"

namespace tactus::adapters {

struct WaylandCalls {
  Library library{"libwayland-client.so.0"};
  TACTUS_IMPORT(library, wl_display_cancel_read);
  TACTUS_IMPORT(library, wl_display_connect);
  TACTUS_IMPORT(library, wl_display_disconnect);
  TACTUS_IMPORT(library, wl_display_dispatch_pending);
  TACTUS_IMPORT(library, wl_display_flush);
  TACTUS_IMPORT(library, wl_display_get_fd);
  TACTUS_IMPORT(library, wl_display_prepare_read);
  TACTUS_IMPORT(library, wl_display_read_events);
  TACTUS_IMPORT(library, wl_proxy_add_listener);
  TACTUS_IMPORT(library, wl_proxy_destroy);
  TACTUS_IMPORT(library, wl_proxy_get_version);
  TACTUS_IMPORT(library, wl_proxy_marshal_flags);
};

inline const WaylandCalls& libwayland() {
  static const WaylandCalls calls;
  return calls;
}

}  // namespace tactus::adapters

// The protocols' headers are inline functions that call these four.
#define wl_proxy_add_listener tactus::adapters::libwayland().wl_proxy_add_listener
#define wl_proxy_destroy tactus::adapters::libwayland().wl_proxy_destroy
#define wl_proxy_get_version tactus::adapters::libwayland().wl_proxy_get_version
#define wl_proxy_marshal_flags tactus::adapters::libwayland().wl_proxy_marshal_flags
#include "wayland-protocol.h"
#include "xdg-shell.h"
#undef wl_proxy_add_listener
#undef wl_proxy_destroy
#undef wl_proxy_get_version
#undef wl_proxy_marshal_flags
