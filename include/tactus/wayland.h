/* Display times from a Wayland compositor's wp_presentation. CMake target tactus::wayland.
 *
 * It works on a private event queue, beside any toolkit or driver, and loads libwayland-client at
 * run time. One thread at a time presents; the status may be read from any. */
#ifndef TACTUS_WAYLAND_H
#define TACTUS_WAYLAND_H

#include <tactus/window.h>

TACTUS_BEGIN_C

typedef struct tactus_wayland tactus_wayland;

/* On failure *adapter is null: TACTUS_ERROR_NO_DISPLAY or _NO_WAYLAND_PRESENTATION. */
TACTUS_API tactus_result tactus_wayland_create(tactus_pacer* pacer, const tactus_window* window,
                                               tactus_wayland** adapter);
/* After the program has disconnected from the compositor, a few small objects cannot be freed. */
TACTUS_API void tactus_wayland_destroy(tactus_wayland* adapter);

/* How the program presents, which the window system is not told. Without it the pacer infers that.
 */
TACTUS_API void tactus_wayland_set_present_mode(tactus_wayland* adapter, tactus_present_mode mode);

/* Call it just before whatever commits the frame to the surface. */
TACTUS_API void tactus_wayland_before_present(tactus_wayland* adapter, uint64_t frame_id);
/* Says that the latest present failed, so that its frame does not get the next one's time. */
TACTUS_API void tactus_wayland_present_failed(tactus_wayland* adapter);

TACTUS_API tactus_adapter_status tactus_wayland_status(const tactus_wayland* adapter);

TACTUS_END_C

#endif
