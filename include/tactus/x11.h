/* Display times from an X server's Present extension. CMake target tactus::x11.
 *
 * It listens on a connection of its own, so it works beside Xlib or XCB, and loads XCB at run time.
 * One thread at a time presents; the status may be read from any. */
#ifndef TACTUS_X11_H
#define TACTUS_X11_H

#include <tactus/window.h>

TACTUS_BEGIN_C

typedef struct tactus_x11 tactus_x11;

/* The server must have the window already: flush the request that creates it. On failure *adapter
 * is null: TACTUS_ERROR_NO_DISPLAY or _NO_X11_PRESENT. */
TACTUS_API tactus_result tactus_x11_create(tactus_pacer* pacer, const tactus_window* window,
                                           tactus_x11** adapter);
TACTUS_API void tactus_x11_destroy(tactus_x11* adapter);

/* How the program presents, which the window system is not told. Without it the pacer infers that.
 */
TACTUS_API void tactus_x11_set_present_mode(tactus_x11* adapter, tactus_present_mode mode);

/* Call it just before every present to the window: completions are matched to frames in order. */
TACTUS_API void tactus_x11_before_present(tactus_x11* adapter, uint64_t frame_id);
/* Says that the latest present failed, so that its frame does not get the next one's time. */
TACTUS_API void tactus_x11_present_failed(tactus_x11* adapter);

/* The problem is TACTUS_ERROR_NO_X11_PRESENT while the driver presents by other means. */
TACTUS_API tactus_adapter_status tactus_x11_status(const tactus_x11* adapter);

TACTUS_END_C

#endif
