/* What every part of the C API shares. Programs include <tactus/tactus.h>.
 *
 * Times are nanoseconds on the clock of tactus_now(). No call throws or prints, and none allocates
 * after creation. Structs have a fixed size and end in reserved space, which must stay zero. */
#ifndef TACTUS_BASE_H
#define TACTUS_BASE_H

#include <stdbool.h>
#include <stdint.h>

#if defined(_WIN32)
#define TACTUS_API /* The DLL exports the API by name; the static library exports nothing. */
#else
#define TACTUS_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define TACTUS_BEGIN_C extern "C" {
#define TACTUS_END_C }
/* A C caller may store any number in an enum, so in C++ any number must be legal to read. */
#define TACTUS_ENUM_BASE : int32_t
#else
#define TACTUS_BEGIN_C
#define TACTUS_END_C
#define TACTUS_ENUM_BASE
#endif

/* A time or duration that is not known. */
#define TACTUS_UNKNOWN INT64_MIN

TACTUS_BEGIN_C

typedef enum tactus_result TACTUS_ENUM_BASE {
  TACTUS_OK = 0,
  TACTUS_ERROR_NULL_ARGUMENT,
  TACTUS_ERROR_OUT_OF_MEMORY,
  TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS,
  TACTUS_ERROR_INVALID_MODE,
  TACTUS_ERROR_INVALID_DISPLAY_KIND,
  TACTUS_ERROR_INVALID_REFRESH_PERIOD,
  TACTUS_ERROR_INVALID_RESILIENCE,
  TACTUS_ERROR_INVALID_TARGET_SLACK,
  TACTUS_ERROR_INVALID_LEAD,
  TACTUS_ERROR_INVALID_MAX_FPS,
  TACTUS_ERROR_INVALID_SWAP_INTERVAL,
  TACTUS_ERROR_INVALID_CONTENT_RATE,
  TACTUS_ERROR_INVALID_HITCH_RULES,
  TACTUS_ERROR_INVALID_STEP,
  TACTUS_ERROR_INVALID_ARGUMENT,
  TACTUS_ERROR_UNKNOWN_FRAME,
  TACTUS_ERROR_IO,
  TACTUS_ERROR_NO_DISPLAY,
  TACTUS_ERROR_NO_WAYLAND_PRESENTATION,
  TACTUS_ERROR_NO_X11_PRESENT,
  TACTUS_ERROR_NO_DISPLAY_TIMES,
  TACTUS_ERROR_NO_GPU_TIMESTAMPS,
  TACTUS_ERROR_NO_FRAME_STATISTICS,
  TACTUS_ERROR_GRAPHICS_API,
  TACTUS_ERROR_INVALID_GENERATED_FRAMES
} tactus_result;

/* The enumerator's own name, and a sentence that says what to change. Never null. */
TACTUS_API const char* tactus_result_name(tactus_result result);
TACTUS_API const char* tactus_result_message(tactus_result result);

/* How delta time treats a hitch: a frame that took longer than those around it. */
typedef struct tactus_hitch_rules {
  /* A shorter hitch leaves delta time flat, and the short frames after it pay its debt.
   * Too high, and game time lags for longer after a hitch that the display did show. */
  int64_t absorb_below_ns;
  /* A hitch this long or longer passes through at once; one between the two thresholds is spread
   * from its first frame. Too low, and a hitch that the queue hid shows as a jump. */
  int64_t pass_through_from_ns;
  /* How much faster or slower than real time the game may run while a debt is repaid, as a
   * fraction. Too high is visible; too low keeps audio out of step for longer. */
  double max_catch_up;
  uint64_t reserved[3];
} tactus_hitch_rules;

TACTUS_END_C

#endif
