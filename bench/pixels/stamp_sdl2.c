/* Preloaded into someone else's SDL 2 and OpenGL game, ahead of Tactus. It stamps a stripe of each
 * frame, prints when the game first polled for that frame, and quits it after $PIXELS_FRAMES. */
#define _GNU_SOURCE
#include <SDL.h>
#include <SDL_opengl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "stamp.h"

static int frame = 1;
static int polled_frame;

int SDL_PollEvent(SDL_Event* event) {
  static int (*next)(SDL_Event*);
  if (next == NULL) *(void**)&next = dlsym(RTLD_NEXT, __func__);
  const int result = next(event);
  if (polled_frame != frame) {
    polled_frame = frame;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    printf("input %d %lld\n", frame, now.tv_sec * 1000000LL + now.tv_nsec / 1000);
  }
  return result;
}

void SDL_GL_SwapWindow(SDL_Window* window) {
  static void (*next)(SDL_Window*);
  if (next == NULL) *(void**)&next = dlsym(RTLD_NEXT, __func__);
  glPushAttrib(GL_SCISSOR_BIT | GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glScissor(100, 0, 32, 4096);
  glColorMask(1, 1, 1, 1);
  glClearColor(stamp_channel(frame, 0), stamp_channel(frame, 1), stamp_channel(frame, 2), 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glPopAttrib();
  next(window);
  if (frame++ == SDL_atoi(SDL_getenv("PIXELS_FRAMES"))) exit(0);
}
