/* A frame's number as a colour, which the game draws and the probe reads back. Red and green hold
 * six bits each and blue a check, so a colour survives rounding and few others pass for one. */
#ifndef TACTUS_BENCH_STAMP_H
#define TACTUS_BENCH_STAMP_H

enum { kStampNumbers = 4096 };

static inline int stamp_check(int low, int high) {
  return (7 * low + 13 * high + 21) % 64;
}

/* Channel 0, 1 or 2, from 0 to 1. */
static inline float stamp_channel(int frame, int channel) {
  const int low = frame % 64;
  const int high = frame / 64 % 64;
  const int levels[] = {low, high, stamp_check(low, high)};
  return (float)(4 * levels[channel] + 2) / 255;
}

/* The frame's number modulo kStampNumbers, or -1. */
static inline int stamp_in(const unsigned char* rgb) {
  const int low = rgb[0] / 4;
  const int high = rgb[1] / 4;
  return rgb[2] / 4 == stamp_check(low, high) ? 64 * high + low : -1;
}

#endif
