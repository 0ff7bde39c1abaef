/* The pacer: starts each frame at the last safe moment and says when it will be displayed.
 *
 * One thread at a time begins frames. Every other call may come from any thread, and none waits
 * behind a sleeping one. Every report is optional: less information means gentler pacing. */
#ifndef TACTUS_PACER_H
#define TACTUS_PACER_H

#include <tactus/base.h>

TACTUS_BEGIN_C

typedef struct tactus_pacer tactus_pacer;

typedef enum tactus_display_kind TACTUS_ENUM_BASE {
  TACTUS_DISPLAY_AUTO = 0, /* Told apart from the display times that are reported. */
  TACTUS_DISPLAY_FIXED,    /* Vsync: frames flip on a steady grid of vblanks. */
  TACTUS_DISPLAY_VARIABLE, /* Frames flip when ready, but no faster than the refresh rate. */
  TACTUS_DISPLAY_IMMEDIATE /* Vsync off: frames flip when ready. */
} tactus_display_kind;

typedef enum tactus_mode TACTUS_ENUM_BASE {
  TACTUS_MODE_ADAPTIVE = 0, /* Forecasts the work and chooses the slack. */
  TACTUS_MODE_TARGET_SLACK, /* Forecasts the work and keeps target_slack_ns. */
  TACTUS_MODE_FIXED_LEAD,   /* Starts each frame lead_ns before its vblank. */
  TACTUS_MODE_OFF           /* Delays a frame only for max_fps or content_fps; still measures. */
} tactus_mode;

typedef enum tactus_stage TACTUS_ENUM_BASE {
  TACTUS_STAGE_GAME = 0,
  TACTUS_STAGE_RENDER,
  TACTUS_STAGE_SUBMIT,
  TACTUS_STAGE_GPU
} tactus_stage;

#define TACTUS_STAGE_COUNT 4
#define TACTUS_MAX_GENERATED_FRAMES 5

typedef struct tactus_display_config {
  /* A wrong kind costs latency or frames; the default finds it within a second or two. */
  tactus_display_kind kind;
  uint32_t reserved_0;
  /* A hint, 1 ms to 1 s, or 0 if unknown. On a variable display, the shortest period. A wrong
   * value is corrected from the reports. */
  int64_t refresh_period_ns;
  uint64_t reserved[4];
} tactus_display_config;

typedef struct tactus_pacer_config {
  uint32_t from_defaults; /* Set by tactus_pacer_default_config; leave it alone. */
  tactus_mode mode;
  tactus_display_config display;
  /* Moves the automatic slack from the lowest latency (0) to hitch resilience (1). The default,
   * 0.5, pays 5 ms of latency to save 1% of vblanks; each 0.25 is a factor of four in that price.
   */
  double resilience;
  /* The slack of TACTUS_MODE_TARGET_SLACK, 0 to 1 s. Too little misses vblanks; all is latency. */
  int64_t target_slack_ns;
  /* The lead of TACTUS_MODE_FIXED_LEAD, up to 1 s, or 0 for two refreshes and 10 ms. A frame whose
   * work is longer misses its vblank. */
  int64_t lead_ns;
  /* A cap, 1 to 100,000 rendered frames a second and fractional if you like, or 0 for none. On a
   * fixed display, one that is not a whole fraction of the refresh rate cannot look even. */
  double max_fps;
  /* Refreshes for each image, 1 to 16, whether or not the swap chain also waits for as many. The
   * pacer never lowers the rate unasked. */
  uint32_t swap_interval;
  /* Images generated for each rendered one, 0 to TACTUS_MAX_GENERATED_FRAMES. */
  uint32_t generated_frames;
  /* The rate of an emulated machine or a video, 1 to 100,000 frames a second, or 0 for none. Each
   * frame then advances by exactly one content frame. */
  double content_fps;
  /* How far content may be sped up or slowed to lock to the display, as a fraction up to 0.1. Too
   * high shifts the audio's pitch audibly; too low drops or repeats a frame now and then. */
  double content_tolerance;
  tactus_hitch_rules hitches;
  /* 1 lets a game that cannot hold a fixed display's rate drop to the best whole fraction of it,
   * for as long as its work needs that. It looks even, and costs frames and latency. */
  uint32_t even_rate;
  uint32_t reserved_0;
  uint64_t reserved[11];
} tactus_pacer_config;

typedef struct tactus_frame {
  uint64_t id;        /* Consecutive from 1. */
  int64_t start_ns;   /* When it began. */
  int64_t display_ns; /* When it should be displayed. */
  int64_t delta_ns;   /* How much time to simulate; always positive. */
  double speed_ratio; /* Content time per real time, to resample audio; 1 unless content locked. */
  uint64_t reserved[3];
} tactus_frame;

typedef enum tactus_state TACTUS_ENUM_BASE {
  TACTUS_STATE_OFF = 0,       /* By the config. */
  TACTUS_STATE_NO_REPORTS,    /* Nothing recent to pace by, so frames start at once. */
  TACTUS_STATE_STAGES,        /* No display to go by: keeps the slowest stage fed, with no queue. */
  TACTUS_STATE_DISPLAY,       /* Aims each frame at the display. */
  TACTUS_STATE_STANDING_ASIDE /* Waiting gains nothing here; the status's reason says why. */
} tactus_state;

/* The rule that decided when a frame started. */
typedef enum tactus_reason TACTUS_ENUM_BASE {
  TACTUS_REASON_UNKNOWN = 0,
  /* It started as soon as the engine asked, because: */
  TACTUS_REASON_PACING_OFF,       /* the mode is _OFF; */
  TACTUS_REASON_NO_REPORTS,       /* there is nothing to plan from; */
  TACTUS_REASON_NO_QUEUE,         /* it was already due, so it would wait nowhere; */
  TACTUS_REASON_MAILBOX,          /* a mailbox shows newer frames if they are made freely; */
  TACTUS_REASON_COSTS_FRAME_RATE, /* waiting cost frames and saved next to no latency; */
  TACTUS_REASON_NO_LATENCY_GAIN,  /* latency was lower without waiting; */
  TACTUS_REASON_UNPACED_TRIAL,    /* the pacer is finding out whether that is so; */
  TACTUS_REASON_IDS_BEHIND,       /* reports seem to carry the previous frame's id. */
  /* It was timed: */
  TACTUS_REASON_VBLANK,             /* to be ready for its vblank; */
  TACTUS_REASON_REFRESH_CEILING,    /* to be ready when a variable display can refresh again; */
  TACTUS_REASON_BUSY_STAGE,         /* to reach a later stage just as that comes free; */
  TACTUS_REASON_HEAVY_WORK_AHEAD,   /* earlier, to leave time for the frames after it; */
  TACTUS_REASON_REFRESH_PROBE,      /* earlier, to see whether the display has become faster; */
  TACTUS_REASON_SPARING_FRAME_RATE, /* earlier, because waiting has been costing frames; */
  TACTUS_REASON_DRAINING_QUEUE,     /* earlier, so that a full queue drains a frame at a time; */
  TACTUS_REASON_LONGEST_WAIT,       /* by the bound on any wait; */
  TACTUS_REASON_FIXED_LEAD,         /* by lead_ns; */
  TACTUS_REASON_MAX_FPS,            /* by max_fps; */
  TACTUS_REASON_CONTENT,            /* by content_fps; */
  TACTUS_REASON_BEGUN_EARLY,        /* by the program, which began it before it was due; */
  TACTUS_REASON_EVEN_CADENCE /* to be ready for its turn, where there is no vblank to aim at. */
} tactus_reason;

typedef enum tactus_limit TACTUS_ENUM_BASE {
  TACTUS_LIMIT_UNKNOWN = 0,
  TACTUS_LIMIT_GAME,
  TACTUS_LIMIT_RENDER,
  TACTUS_LIMIT_SUBMIT,
  TACTUS_LIMIT_GPU,
  TACTUS_LIMIT_DISPLAY,
  TACTUS_LIMIT_SWAP_INTERVAL,
  TACTUS_LIMIT_MAX_FPS,
  TACTUS_LIMIT_CONTENT,
  TACTUS_LIMIT_EVEN_RATE
} tactus_limit;

typedef struct tactus_status {
  tactus_state state;
  tactus_limit limit;               /* What sets the frame rate. */
  tactus_display_kind display_kind; /* In use; _AUTO until it is known. */
  uint32_t locked;                  /* 1 while the vblank grid is known. */
  double refresh_period_ns;         /* Measured if locked, else the hint; 0 if unknown. */
  int64_t latch_ns;                 /* As learned; it includes a compositor's extra refresh. */
  int64_t slack_ns;                 /* In use. */
  int64_t work_ns;                  /* Forecast from a frame's start until it is ready. */
  uint64_t ignored_reports;         /* Repeated, with wrong ids, or with impossible times. */
  tactus_reason reason;             /* For the newest frame's start. */
  uint32_t generated_frames; /* In use: the config's, or as many as <tactus/auto.h> has seen. */
  /* How much earlier than planned frames start, to keep the frame rate. Usually 0. */
  int64_t given_back_ns;
  /* The GPU time for a dynamic resolution to aim at: the most that keeps the rate with no queue. It
   * is 0 if neither the display nor the settings give a rate. */
  int64_t gpu_target_ns;
  uint64_t reserved[5];
} tactus_status;

TACTUS_API tactus_pacer_config tactus_pacer_default_config(void);

/* On failure *pacer is null. Every call below accepts a null pacer and then does no pacing:
 * frames start at once, with id 0 and the time since the thread's previous one as their delta. */
TACTUS_API tactus_result tactus_pacer_create(const tactus_pacer_config* config,
                                             tactus_pacer** pacer);
/* No other call of yours on this pacer may be running. Its adapters and recorders may be destroyed
 * before or after it. */
TACTUS_API void tactus_pacer_destroy(tactus_pacer* pacer);
/* For an adapter of your own: between these, even a destroyed pacer is safe to call. */
TACTUS_API void tactus_pacer_retain(tactus_pacer* pacer);
TACTUS_API void tactus_pacer_release(tactus_pacer* pacer);

/* Changes any setting, at once. On failure the old settings stay. */
TACTUS_API tactus_result tactus_pacer_configure(tactus_pacer* pacer,
                                                const tactus_pacer_config* config);
TACTUS_API tactus_pacer_config tactus_pacer_get_config(tactus_pacer* pacer);

/* Forgets forecasts and owed time, after a load or a pause. The display stays learned. */
TACTUS_API void tactus_pacer_reset(tactus_pacer* pacer);

TACTUS_API tactus_status tactus_pacer_status(tactus_pacer* pacer);
/* Short phrases for an overlay or a log. Never null. */
TACTUS_API const char* tactus_state_name(tactus_state state);
TACTUS_API const char* tactus_limit_name(tactus_limit limit);
/* A name such as "busy-stage", as recordings have it. Never null. */
TACTUS_API const char* tactus_reason_name(tactus_reason reason);

/* Sleeps until the next frame should start, planning again on each report, and begins it. */
TACTUS_API tactus_frame tactus_wait_frame(tactus_pacer* pacer);
/* Makes a sleeping tactus_wait_frame, or else the next one, begin its frame at once. */
TACTUS_API void tactus_pacer_wake(tactus_pacer* pacer);

/* The parts of tactus_wait_frame, for an engine with its own event loop. A result at or before
 * now_ns means now; ask again after any report. */
TACTUS_API int64_t tactus_next_start(tactus_pacer* pacer, int64_t now_ns);
TACTUS_API tactus_frame tactus_begin_frame(tactus_pacer* pacer, int64_t now_ns);

/* When to present an image so that it is not shown early. A result at or before now_ns means now;
 * ask again after any report. Images count from 0 in the order shown, so the rendered one is the
 * last. Submit the frame's GPU work first. A program that asks must keep to the answers. */
TACTUS_API int64_t tactus_next_present(tactus_pacer* pacer, uint64_t frame_id, uint32_t image,
                                       int64_t now_ns);
/* Sleeps until then. */
TACTUS_API void tactus_wait_present(tactus_pacer* pacer, uint64_t frame_id, uint32_t image);

/* Warns that a stage of the next frame to begin will take this much longer than usual, as at a
 * camera cut. That frame starts earlier, and the forecasts of later ones are not disturbed. */
TACTUS_API void tactus_expect_extra_work(tactus_pacer* pacer, tactus_stage stage, int64_t extra_ns);

/* A stage's span of work, waits left out. It ends the stage. */
TACTUS_API void tactus_report_stage(tactus_pacer* pacer, uint64_t frame_id, tactus_stage stage,
                                    int64_t begin_ns, int64_t end_ns);
/* An earlier part of a stage that a wait splits, or the span of a parallel GPU queue. A stage's
 * work is the union of its spans; tactus_report_stage gives the last. Work that runs beside the
 * next frame's counts towards latency, but not towards the frame time. */
TACTUS_API void tactus_report_span(tactus_pacer* pacer, uint64_t frame_id, tactus_stage stage,
                                   int64_t begin_ns, int64_t end_ns);
/* The frame read its input again, later than its start. Its latency then counts from here. */
TACTUS_API void tactus_report_input(tactus_pacer* pacer, uint64_t frame_id, int64_t input_ns);
/* The span of the present call; of the first, if the frame has several images. */
TACTUS_API void tactus_report_present(tactus_pacer* pacer, uint64_t frame_id, int64_t begin_ns,
                                      int64_t end_ns);
/* tactus_report_presentation can say more of a flip than these two. */
TACTUS_API void tactus_report_displayed(tactus_pacer* pacer, uint64_t frame_id, int64_t display_ns);
TACTUS_API void tactus_report_discarded(tactus_pacer* pacer, uint64_t frame_id);
/* A generated image's flip. The rendered one's is still tactus_report_displayed. */
TACTUS_API void tactus_report_generated(tactus_pacer* pacer, uint64_t frame_id, uint32_t image,
                                        int64_t display_ns);
/* A vblank that is not tied to a frame. */
TACTUS_API void tactus_report_vblank(tactus_pacer* pacer, int64_t vblank_ns);
/* The period that the window system advertises. It is used in place of the config's hint;
 * 0 withdraws it. It spares the pacer from starting a frame early now and then to look for a faster
 * display. */
TACTUS_API void tactus_report_refresh(tactus_pacer* pacer, int64_t period_ns);

TACTUS_END_C

#endif
