/* Stands in for libGL.so.1, where no driver is wanted or, on 32 bits, installed. */
#define EXPORTED __attribute__((visibility("default")))

static int swaps;

EXPORTED void glXSwapBuffers(void* display, unsigned long drawable) {
  swaps += display == 0 && drawable == 1;
}

EXPORTED long long glXSwapBuffersMscOML(void* display, unsigned long drawable, long long vblank,
                                        long long divisor, long long remainder) {
  swaps += display == 0 && drawable == 1 && vblank == 7 && divisor == 0 && remainder == 0;
  return swaps;
}

EXPORTED void* glXGetCurrentContext(void) {
  return &swaps;
}

EXPORTED unsigned long glXGetCurrentDrawable(void) {
  return 1;
}

EXPORTED void glXSwapIntervalEXT(void* display, unsigned long drawable, int interval) {
  (void)display, (void)drawable, (void)interval;
}

EXPORTED int stand_in_swaps(void) {
  return swaps;
}
