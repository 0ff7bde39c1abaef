/* The clock, and precise waiting on it. */
#ifndef TACTUS_CLOCK_H
#define TACTUS_CLOCK_H

#include <tactus/base.h>

TACTUS_BEGIN_C

/* CLOCK_MONOTONIC, or the performance counter on Windows, with no offset. */
TACTUS_API int64_t tactus_now(void);

/* Returns at the deadline, never before it. It learns how late this machine's sleeps end, survives
 * signals, and leaves the thread's settings as it found them. */
TACTUS_API void tactus_wait_until(int64_t deadline_ns);

TACTUS_END_C

#endif
