/* What the pacer measured: one frame's numbers together, and figures for an overlay. */
#ifndef TACTUS_STATS_H
#define TACTUS_STATS_H

#include <tactus/presentation.h>

TACTUS_BEGIN_C

typedef struct tactus_stage_times {
  int64_t begin_ns; /* Of its first span. */
  int64_t end_ns;   /* Of its last span. */
  int64_t work_ns;  /* The union of its spans. */
  uint64_t reserved;
} tactus_stage_times;

/* What was not reported is TACTUS_UNKNOWN. */
typedef struct tactus_frame_times {
  uint64_t id;
  int64_t start_ns;
  int64_t held_ns; /* How long the pacer delayed the start. */
  int64_t delta_ns;
  int64_t predicted_display_ns;
  tactus_stage_times stages[TACTUS_STAGE_COUNT];
  int64_t present_begin_ns;
  int64_t present_end_ns;
  int64_t display_ns;
  int64_t animation_error_ns;       /* Its delta, less the time since the previous display. */
  uint32_t discarded;               /* 1 if it was never shown. */
  uint32_t missed_vblanks;          /* Between the previous display and this one. */
  tactus_reason reason;             /* For its start. */
  tactus_present_mode present_mode; /* These three are as the window system gave them. */
  tactus_sync sync;
  tactus_time_quality time_quality;
  int64_t input_ns; /* From tactus_report_input. */
  /* How long before display_ns each generated image was shown; 0 if that is not known. */
  uint32_t generated_lead_ns[TACTUS_MAX_GENERATED_FRAMES];
  /* The most vblanks that the settings put between two images; 0 unless the display is fixed. */
  uint32_t vblanks_per_image;
} tactus_frame_times;

typedef struct tactus_stat {
  int64_t raw_ns;     /* The latest value, or TACTUS_UNKNOWN. */
  int64_t average_ns; /* 0.9 of the last average and 0.1 of the latest value. */
} tactus_stat;

typedef struct tactus_stats {
  tactus_stat frame; /* From one start to the next. */
  tactus_stat stages[TACTUS_STAGE_COUNT];
  tactus_stat latency;
  tactus_stat animation_error; /* Its absolute value. */
  double displayed_fps;        /* Over the last second, generated images included; 0 if unknown. */
  uint64_t missed_vblanks;     /* Since creation, beyond those that the settings ask for. */
  uint64_t discarded_frames;   /* Since creation. */
  tactus_frame_times latest;   /* The newest frame that is over; its id is 0 if there is none. */
  double rendered_fps;         /* The same as displayed_fps, of rendered images only. */
  uint64_t reserved[7];
} tactus_stats;

TACTUS_API tactus_stats tactus_pacer_stats(tactus_pacer* pacer);

/* One of the last 128 frames, as known so far; else TACTUS_ERROR_UNKNOWN_FRAME. */
TACTUS_API tactus_result tactus_pacer_frame_times(tactus_pacer* pacer, uint64_t frame_id,
                                                  tactus_frame_times* times);

/* Receives every frame once, in order, when no more reports are expected for it. It is called
 * from inside the pacer's calls, on any thread, with the pacer locked: it must be quick, and must
 * not call the pacer. */
typedef void (*tactus_frame_sink)(void* user, const tactus_frame_times* times);

/* Replaces the sink; null removes it. The old sink first gets the frames still in flight, with what
 * is known of them so far, as it does when the pacer is destroyed. Recorders are not affected. */
TACTUS_API void tactus_pacer_set_sink(tactus_pacer* pacer, tactus_frame_sink sink, void* user);

TACTUS_END_C

#endif
