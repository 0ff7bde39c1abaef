/* The vsync clock alone, for a compositor or an emulator: the true period and phase of a display,
 * from timestamps that may be noisy, late, missing or batched. One thread at a time may use it. */
#ifndef TACTUS_VSYNC_CLOCK_H
#define TACTUS_VSYNC_CLOCK_H

#include <tactus/base.h>

TACTUS_BEGIN_C

typedef struct tactus_vsync_clock tactus_vsync_clock;

typedef struct tactus_vsync_estimate {
  double period_ns;  /* Measured if locked, else the hint. */
  int64_t jitter_ns; /* How late timestamps are on average. */
  uint32_t locked;   /* 1 while the timestamps fit a steady grid. */
  uint32_t reserved_0;
  uint64_t reserved[5];
} tactus_vsync_estimate;

typedef struct tactus_tick {
  int64_t time_ns;  /* Its vblank. Wait for it if it is still ahead. */
  uint64_t count;   /* Periods since the first tick, skipped ones included. */
  uint64_t skipped; /* Whole periods missed since the previous tick. */
  uint64_t reserved[3];
} tactus_tick;

/* The hint is the advertised period, 1 ms to 1 s, or 0 if unknown. */
TACTUS_API tactus_result tactus_vsync_clock_create(int64_t period_hint_ns,
                                                   tactus_vsync_clock** clock);
TACTUS_API void tactus_vsync_clock_destroy(tactus_vsync_clock* clock);

TACTUS_API void tactus_vsync_clock_observe(tactus_vsync_clock* clock, int64_t vblank_ns);
TACTUS_API tactus_vsync_estimate tactus_vsync_clock_estimate(const tactus_vsync_clock* clock);

/* The first vblank at or after time_ns; time_ns itself while no period is known. */
TACTUS_API int64_t tactus_vsync_clock_next(const tactus_vsync_clock* clock, int64_t time_ns);

/* The tick after the previous one. Only whole missed periods are skipped: a caller that wakes a
 * little late keeps its tick, where rounding the lateness up would halve its rate. */
TACTUS_API tactus_tick tactus_vsync_clock_dequeue(tactus_vsync_clock* clock, int64_t now_ns);

TACTUS_END_C

#endif
