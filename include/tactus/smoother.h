/* The stand-alone smoother: delta time without jitter, for a game that does not use the pacer.
 * One thread at a time may use a smoother. */
#ifndef TACTUS_SMOOTHER_H
#define TACTUS_SMOOTHER_H

#include <tactus/base.h>

TACTUS_BEGIN_C

typedef struct tactus_smoother tactus_smoother;

typedef struct tactus_smoother_config {
  uint32_t from_defaults; /* Set by tactus_smoother_default_config; leave it alone. */
  uint32_t reserved_0;
  /* A hint, 1 ms to 1 s, or 0 if unknown. It steadies the output while frames keep to the refresh
   * rate or a whole fraction of it, and is ignored while they do not. */
  int64_t refresh_period_ns;
  tactus_hitch_rules hitches;
  uint64_t reserved[8];
} tactus_smoother_config;

TACTUS_API tactus_smoother_config tactus_smoother_default_config(void);

/* On failure *smoother is null. Every call below accepts a null smoother and smooths nothing. */
TACTUS_API tactus_result tactus_smoother_create(const tactus_smoother_config* config,
                                                tactus_smoother** smoother);
TACTUS_API void tactus_smoother_destroy(tactus_smoother* smoother);

/* Changes any setting, keeping the time that is owed. On failure the old settings stay. */
TACTUS_API tactus_result tactus_smoother_configure(tactus_smoother* smoother,
                                                   const tactus_smoother_config* config);

/* Forgets the frame rate and the time that is owed, after a load or a pause. */
TACTUS_API void tactus_smoother_reset(tactus_smoother* smoother);

/* Once a frame: takes the time since the previous frame began and returns the time to simulate,
 * which is always positive. A raw delta under 1 ns counts as 1 ns. The sum of the results is never
 * behind the sum of the raw deltas by more than hitches.pass_through_from_ns, nor ahead of it by
 * more than twice that. */
TACTUS_API int64_t tactus_smooth_delta(tactus_smoother* smoother, int64_t raw_delta_ns);

/* Real time less game time; negative while the game is ahead. */
TACTUS_API int64_t tactus_smoother_owed_ns(const tactus_smoother* smoother);

TACTUS_END_C

#endif
