/* A fixed step for physics: turns each frame's delta time into whole steps and a fraction to
 * interpolate by. One thread at a time may use a fixed step. */
#ifndef TACTUS_FIXED_STEP_H
#define TACTUS_FIXED_STEP_H

#include <tactus/base.h>

TACTUS_BEGIN_C

typedef struct tactus_fixed_step tactus_fixed_step;

typedef struct tactus_fixed_step_config {
  uint32_t from_defaults; /* Set by tactus_fixed_step_default_config; leave it alone. */
  uint32_t reserved_0;
  /* The length of a step, 10 us to 1 s. The default is a 60th of a second. */
  int64_t step_ns;
  /* The limit on catching up, from step_ns to 10 s: the part of a delta beyond it is dropped. Too
   * low slows the game at low frame rates; too high lets slow steps make ever longer frames. */
  int64_t max_delta_ns;
  uint64_t reserved[5];
} tactus_fixed_step_config;

typedef struct tactus_steps {
  uint32_t count; /* Steps to run now. */
  uint32_t reserved_0;
  double fraction;    /* Draw this far from the state before the last step to the last: [0, 1). */
  int64_t dropped_ns; /* Time given up to the limit on catching up. */
  uint64_t reserved[3];
} tactus_steps;

TACTUS_API tactus_fixed_step_config tactus_fixed_step_default_config(void);

/* On failure *fixed_step is null. Every call below accepts null, and then runs no steps. */
TACTUS_API tactus_result tactus_fixed_step_create(const tactus_fixed_step_config* config,
                                                  tactus_fixed_step** fixed_step);
TACTUS_API void tactus_fixed_step_destroy(tactus_fixed_step* fixed_step);

/* Forgets the part of a step that has built up. */
TACTUS_API void tactus_fixed_step_reset(tactus_fixed_step* fixed_step);

/* Once a frame. A negative delta counts as none. The time drawn stays within a quarter of a step
 * of the sum of the deltas, less what was dropped. */
TACTUS_API tactus_steps tactus_fixed_step_advance(tactus_fixed_step* fixed_step, int64_t delta_ns);

TACTUS_END_C

#endif
