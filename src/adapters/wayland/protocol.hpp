#pragma once

// libwayland-client, loaded at run time, and version 1 of the presentation-time protocol. The code
// that wayland-scanner generates would need the library at link time.

#include <wayland-client.h>

#include <cstdint>

#include "adapters/common/library.hpp"

namespace tactus::adapters::wayland {

struct Client {
  Library library{"libwayland-client.so.0"};
  TACTUS_IMPORT(library, wl_display_cancel_read);
  TACTUS_IMPORT(library, wl_display_create_queue);
  TACTUS_IMPORT(library, wl_display_dispatch_queue_pending);
  TACTUS_IMPORT(library, wl_display_get_fd);
  TACTUS_IMPORT(library, wl_display_prepare_read_queue);
  TACTUS_IMPORT(library, wl_display_read_events);
  TACTUS_IMPORT(library, wl_display_roundtrip_queue);
  TACTUS_IMPORT(library, wl_event_queue_destroy);
  TACTUS_IMPORT(library, wl_proxy_add_listener);
  TACTUS_IMPORT(library, wl_proxy_create_wrapper);
  TACTUS_IMPORT(library, wl_proxy_destroy);
  TACTUS_IMPORT(library, wl_proxy_marshal);
  TACTUS_IMPORT(library, wl_proxy_marshal_constructor_versioned);
  TACTUS_IMPORT(library, wl_proxy_set_queue);
  TACTUS_IMPORT(library, wl_proxy_wrapper_destroy);
  TACTUS_IMPORT(library, wl_registry_interface);
};

inline constexpr std::uint32_t kPresentationDestroy = 0;
inline constexpr std::uint32_t kPresentationFeedback = 1;

struct PresentationListener {
  void (*clock_id)(void* data, wl_proxy* presentation, std::uint32_t clock);
};

struct FeedbackListener {
  void (*sync_output)(void* data, wl_proxy* feedback, wl_proxy* output);
  void (*presented)(void* data, wl_proxy* feedback, std::uint32_t seconds_high,
                    std::uint32_t seconds_low, std::uint32_t nanoseconds, std::uint32_t refresh,
                    std::uint32_t count_high, std::uint32_t count_low, std::uint32_t flags);
  void (*discarded)(void* data, wl_proxy* feedback);
};

/// libwayland accepts null for the interface of any argument of these messages.
inline const wl_interface* untyped[7] = {};

inline constexpr wl_message kPresentationRequests[] = {{"destroy", "", untyped},
                                                       {"feedback", "on", untyped}};
inline constexpr wl_message kPresentationEvents[] = {{"clock_id", "u", untyped}};
inline constexpr wl_interface kPresentation = {"wp_presentation",     1, 2,
                                               kPresentationRequests, 1, kPresentationEvents};

inline constexpr wl_message kFeedbackEvents[] = {
    {"sync_output", "o", untyped}, {"presented", "uuuuuuu", untyped}, {"discarded", "", untyped}};
inline constexpr wl_interface kFeedback = {
    "wp_presentation_feedback", 1, 0, nullptr, 3, kFeedbackEvents};

}  // namespace tactus::adapters::wayland
