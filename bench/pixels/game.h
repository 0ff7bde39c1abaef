/* What the stamped games share. With -DWITH_TACTUS they make the two calls of <tactus/auto.h>. */
#ifndef TACTUS_BENCH_GAME_H
#define TACTUS_BENCH_GAME_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "stamp.h"

#ifdef WITH_TACTUS
#include <tactus/auto.h>
#define IF_TACTUS(call) call
#else
#define IF_TACTUS(call) (void)0
#endif

static inline int frames_to_run(void) {
  const char* frames = getenv("PIXELS_FRAMES");
  return frames != NULL ? atoi(frames) : 0;
}

static inline long long now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static inline void work_for(long work_us) {
  for (const long long end = now_us() + work_us; now_us() < end;) {
  }
}

static inline void say_input_was_read(int frame) {
  printf("input %d %lld\n", frame, now_us());
}

#endif
