/* What the adapters share: the window that frames go to, and where display times come from.
 *
 * An adapter reports to one pacer; either may be destroyed first. Every call accepts a null
 * adapter, so a program whose adapter could not be created runs on unchanged. Adapters allocate
 * only when they or a swapchain are set up, though the driver and window system's libraries may at
 * any time.
 *
 * With generated frames, present each of a frame's images under its id, in the order shown. */
#ifndef TACTUS_WINDOW_H
#define TACTUS_WINDOW_H

#include <tactus/presentation.h>

TACTUS_BEGIN_C

struct wl_display;
struct wl_surface;

/* Zero it, then fill in one window system's fields; with neither, there is no window. */
typedef struct tactus_window {
  /* Both must last for as long as frames are presented. */
  struct wl_display* wayland_display;
  struct wl_surface* wayland_surface;
  /* The adapter opens its own connection to this server; null means $DISPLAY. */
  const char* x11_display_name;
  uint32_t x11_window;
  uint32_t wayland_no_thread; /* Not read: there is no thread unless the next field asks for one. */
  /* By default the adapter never reads the Wayland socket, and takes what the program's own reads
   * have brought it at each present. 1 gives it a thread that reads, so reports come up to a frame
   * sooner. Set it only if the program never sleeps on the socket without wl_display_prepare_read,
   * and destroys the adapter before it disconnects. */
  uint32_t wayland_own_thread;
  uint32_t reserved_0;
  uint64_t reserved[3];
} tactus_window;

typedef enum tactus_source TACTUS_ENUM_BASE {
  TACTUS_SOURCE_NONE = 0,
  TACTUS_SOURCE_PRESENT_TIMING, /* VK_EXT_present_timing */
  TACTUS_SOURCE_DISPLAY_TIMING, /* VK_GOOGLE_display_timing */
  TACTUS_SOURCE_WAYLAND,        /* wp_presentation */
  TACTUS_SOURCE_X11,            /* The Present extension */
  TACTUS_SOURCE_PRESENT_WAIT,   /* VK_KHR_present_wait, whose times are a little late */
  TACTUS_SOURCE_DXGI            /* Frame statistics */
} tactus_source;

typedef struct tactus_adapter_status {
  tactus_source source;          /* Of display times, now. */
  tactus_result display_problem; /* Why there is no source; else TACTUS_OK. */
  tactus_result gpu_problem;     /* Why there are no GPU spans; else TACTUS_OK. */
  uint32_t times_are_early;      /* 1 if they come before the flip by an unknown time (Xwayland). */
  int64_t refresh_period_ns;     /* As the source advertises it; 0 if it does not. */
  uint64_t reserved[5];
} tactus_adapter_status;

/* The protocol's or extension's own name, or "none". Never null. */
TACTUS_API const char* tactus_source_name(tactus_source source);

TACTUS_END_C

#endif
