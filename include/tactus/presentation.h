/* What the window system knows about one present. The adapters fill this in; an engine that talks
 * to the window system itself can too. Whatever is left at zero, the pacer works out from the
 * display times, which takes longer and can be wrong for a while. */
#ifndef TACTUS_PRESENTATION_H
#define TACTUS_PRESENTATION_H

#include <tactus/pacer.h>

TACTUS_BEGIN_C

typedef enum tactus_present_mode TACTUS_ENUM_BASE {
  TACTUS_PRESENT_MODE_UNKNOWN = 0,
  TACTUS_PRESENT_MODE_FIFO,         /* Images queue, and each is shown. */
  TACTUS_PRESENT_MODE_FIFO_RELAXED, /* The same, but a late image may tear. */
  TACTUS_PRESENT_MODE_MAILBOX,      /* A newer image replaces the one that is waiting. */
  TACTUS_PRESENT_MODE_IMMEDIATE     /* It may tear; under a compositor it is a mailbox. */
} tactus_present_mode;

typedef enum tactus_sync TACTUS_ENUM_BASE {
  TACTUS_SYNC_UNKNOWN = 0,
  TACTUS_SYNC_VBLANK, /* The image went up during a vblank. */
  TACTUS_SYNC_TORN    /* It did not wait for one. */
} tactus_sync;

typedef enum tactus_route TACTUS_ENUM_BASE {
  TACTUS_ROUTE_UNKNOWN = 0,
  TACTUS_ROUTE_DIRECT, /* The display read the program's own image. */
  TACTUS_ROUTE_COPIED  /* A compositor or the server copied it. */
} tactus_route;

typedef enum tactus_time_quality TACTUS_ENUM_BASE {
  TACTUS_TIME_UNKNOWN = 0,
  TACTUS_TIME_HARDWARE,   /* The display's own clock stamped the flip. */
  TACTUS_TIME_APPROXIMATE /* Some thread read a clock on hearing of it, so it may be late. */
} tactus_time_quality;

typedef enum tactus_refresh_kind TACTUS_ENUM_BASE {
  TACTUS_REFRESH_UNSTATED = 0, /* Nothing new: what was said before still stands. */
  TACTUS_REFRESH_ADVERTISED,   /* The period of a fixed display, or a variable one's shortest. */
  TACTUS_REFRESH_FIXED,        /* The period of a display that is known to be fixed. */
  TACTUS_REFRESH_VARIABLE,     /* A variable display's shortest period, or 0 if unknown. */
  TACTUS_REFRESH_WITHDRAWN     /* What was said before no longer holds. */
} tactus_refresh_kind;

/* Zero it, then fill in what is known. */
typedef struct tactus_presentation {
  uint64_t frame_id;
  uint32_t image;     /* Which of the frame's generated images it is, if it is one; else 0. */
  uint32_t discarded; /* 1 if it was never shown; display_ns is then not read. */
  int64_t display_ns;
  tactus_time_quality time_quality;
  tactus_present_mode mode;
  tactus_sync sync;
  tactus_route route;
  uint64_t vblank_count; /* The display's own count at the flip; 0 if unknown. */
  tactus_refresh_kind refresh_kind;
  uint32_t generated;        /* 1 for a generated image. */
  int64_t refresh_period_ns; /* As refresh_kind says: 1 ms to 1 s. */
  uint64_t reserved[6];
} tactus_presentation;

/* In place of tactus_report_displayed or tactus_report_discarded, and of tactus_report_refresh. */
TACTUS_API void tactus_report_presentation(tactus_pacer* pacer,
                                           const tactus_presentation* presentation);

TACTUS_END_C

#endif
