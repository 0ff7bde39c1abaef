/* The recorder: writes every frame of a pacer to a CSV file that `tactus analyze` and PresentMon's
 * readers understand. It writes on a thread of its own, twenty times a second, so the file is
 * readable even if the program is killed. docs/recording.md describes the format. */
#ifndef TACTUS_RECORDER_H
#define TACTUS_RECORDER_H

#include <tactus/pacer.h>

TACTUS_BEGIN_C

typedef struct tactus_recorder tactus_recorder;

typedef struct tactus_recorder_config {
  uint32_t from_defaults; /* Set by tactus_recorder_default_config; leave it alone. */
  uint32_t process_id;    /* For the ProcessID column; 0 means this process. */
  /* For the Application column, in UTF-8; empty means this program's name. Commas, quotes and
   * control characters become "_". */
  char application[128];
  uint64_t reserved[7];
} tactus_recorder_config;

typedef struct tactus_recorder_status {
  tactus_result result; /* TACTUS_ERROR_IO once a write has failed; nothing is written after it. */
  uint32_t reserved_0;
  uint64_t written_frames;
  uint64_t lost_frames; /* To a failed write, or to a disk that fell 4,096 frames behind. */
  uint64_t reserved[5];
} tactus_recorder_status;

TACTUS_API tactus_recorder_config tactus_recorder_default_config(void);

/* Creates or replaces the file at path (UTF-8). It works beside the pacer's sink and any other
 * recorder. On failure *recorder is null, which every call below accepts. */
TACTUS_API tactus_result tactus_recorder_create(tactus_pacer* pacer, const char* path,
                                                const tactus_recorder_config* config,
                                                tactus_recorder** recorder);

TACTUS_API tactus_recorder_status tactus_recorder_get_status(tactus_recorder* recorder);

/* Writes the remaining frames and closes the file. Returns TACTUS_ERROR_IO if any frame is missing
 * from the file. */
TACTUS_API tactus_result tactus_recorder_destroy(tactus_recorder* recorder);

TACTUS_END_C

#endif
