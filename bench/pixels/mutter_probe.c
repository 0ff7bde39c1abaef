/* Preloaded into Mutter 43. After each frame that Mutter presents, it reads one row of the screen
 * and appends "NUMBER MICROSECONDS" to $PIXELS_SHOWN for each stamp in it. If
 * $PIXELS_PICTURE is set, it also saves one whole frame there, in the PPM format. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "stamp.h"

/* The beginning of ClutterFrameInfo. */
typedef struct {
  int64_t counter;
  int64_t presented_us;
} FrameInfo;

void* clutter_stage_view_get_onscreen(void* view);
int cogl_framebuffer_read_pixels(void* framebuffer, int x, int y, int width, int height, int format,
                                 unsigned char* pixels);

enum { kRow = 200, kWidth = 800, kNarrowestStamp = 24, kPremultipliedRgba = 147 };
enum { kHeight = 600, kPictureFrame = 300 };

static void log_stamps(void* view, int64_t presented_us) {
  static FILE* shown;
  if (shown == NULL) shown = fopen(getenv("PIXELS_SHOWN"), "ae");
  unsigned char row[kWidth][4];
  if (shown == NULL || !cogl_framebuffer_read_pixels(clutter_stage_view_get_onscreen(view), 0, kRow,
                                                     kWidth, 1, kPremultipliedRgba, row[0])) {
    return;
  }
  for (int x = 1, width = 1; x < kWidth; ++x) {
    const int number = stamp_in(row[x]);
    width = number == stamp_in(row[x - 1]) ? width + 1 : 1;
    if (number >= 0 && width == kNarrowestStamp) {
      fprintf(shown, "%d %lld\n", number, (long long)presented_us);
    }
  }
  fflush(shown);
}

static void save_picture(void* view, const char* path) {
  static unsigned char pixels[kHeight * kWidth][4];
  FILE* picture = fopen(path, "we");
  if (picture == NULL) return;
  cogl_framebuffer_read_pixels(clutter_stage_view_get_onscreen(view), 0, 0, kWidth, kHeight,
                               kPremultipliedRgba, pixels[0]);
  fprintf(picture, "P6 %d %d 255\n", kWidth, kHeight);
  for (int pixel = 0; pixel < kHeight * kWidth; ++pixel) fwrite(pixels[pixel], 3, 1, picture);
  fclose(picture);
}

void clutter_stage_view_notify_presented(void* view, FrameInfo* frame) {
  static void (*next)(void*, FrameInfo*);
  if (next == NULL) *(void**)&next = dlsym(RTLD_NEXT, __func__);
  static int frames;
  const char* picture = getenv("PIXELS_PICTURE");
  if (picture != NULL && ++frames == kPictureFrame) save_picture(view, picture);
  log_stamps(view, frame->presented_us);
  next(view, frame);
}
