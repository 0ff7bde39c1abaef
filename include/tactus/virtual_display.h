/* A swap chain, a vblank clock and a timed stand-in for the GPU, in real time and with no screen.
 * It feeds a pacer as a real display's adapter does, for headless use and tests.
 *
 * Link tactus::virtual_display. Any call may come from any thread, and none allocates after
 * creation. Every call accepts a null display and then does nothing. */
#ifndef TACTUS_VIRTUAL_DISPLAY_H
#define TACTUS_VIRTUAL_DISPLAY_H

#include <tactus/pacer.h>

TACTUS_BEGIN_C

typedef struct tactus_virtual_display tactus_virtual_display;

typedef struct tactus_virtual_display_config {
  uint32_t from_defaults;   /* Set by tactus_virtual_display_default_config; leave it alone. */
  tactus_display_kind kind; /* _FIXED (the default), _VARIABLE or _IMMEDIATE. */
  /* 1 to 1,000, fractional if you like; 60 by default. On a variable display, the highest. */
  double refresh_hz;
  /* How long before its flip a frame must be ready, 0 to 1 s. All of it is latency. */
  int64_t latch_ns;
  /* How long a variable display keeps a frame before it repeats it: two refreshes to 1 s, or 0 for
   * no limit. A frame that arrives during a repeat waits for it to end. */
  int64_t max_hold_ns;
  /* Frames that may be acquired and not yet flipped, 1 to 16; 3 by default. Unpaced, each costs a
   * refresh of latency. */
  uint32_t frames_in_flight;
  /* 1 puts a compositor in the way: it adds a refresh, and with vsync off it discards all but the
   * newest frame. */
  uint32_t composed;
  /* The swap chain keeps each image for at least this many refreshes, up to 16. 0 and 1 are the
   * same. */
  uint32_t swap_interval;
  uint32_t reserved_0;
  uint64_t reserved[6];
} tactus_virtual_display_config;

TACTUS_API tactus_virtual_display_config tactus_virtual_display_default_config(void);

/* Starts a thread that reports each GPU span and flip to the pacer as it happens. The pacer may be
 * null. On failure *display is null. */
TACTUS_API tactus_result tactus_virtual_display_create(const tactus_virtual_display_config* config,
                                                       tactus_pacer* pacer,
                                                       tactus_virtual_display** display);
/* Frames still queued are never reported. No other call on this display may be running. */
TACTUS_API void tactus_virtual_display_destroy(tactus_virtual_display* display);

/* Sleeps until another frame may be in flight; call it before tactus_wait_frame, and present once
 * for each call. As with a real swap chain, only a presented frame makes room. */
TACTUS_API void tactus_virtual_display_acquire(tactus_virtual_display* display);

/* Queues a frame, acquiring first if the caller has not. The GPU starts on it now, or when it ends
 * the previous frame, and takes gpu_work_ns (up to a minute). With 0 no GPU span is reported.
 * The frame has as many generated images as the pacer's config says, and each image is held for as
 * long as tactus_next_present asks, without blocking the caller. */
TACTUS_API void tactus_virtual_display_present(tactus_virtual_display* display, uint64_t frame_id,
                                               int64_t gpu_work_ns);

/* Sleeps until every presented frame has been reported as displayed or discarded. */
TACTUS_API void tactus_virtual_display_finish(tactus_virtual_display* display);

TACTUS_END_C

#endif
