/* Swaps buffers through the stand-in libGL: plain_game FRAMES [fork | endless | pthread_exit |
 * no_egl | vsync_off | side_vsync_off | oml | limiter PLUG_IN | load PLUG_IN]. It fails if a swap
 * did not arrive, or if dlsym no longer knows who calls it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void glXSwapBuffers(void* display, unsigned long drawable);
int stand_in_swaps(void);

static void* outlive_main(void* unused) {
  usleep(1500000);
  puts("the other thread finished");
  return unused;
}

/* The stand-in has GLX alone. */
static int finds_egl(void) {
  return dlsym(RTLD_DEFAULT, "eglGetProcAddress") != NULL || dlerror() == NULL ||
         dlsym(RTLD_NEXT, "eglSwapBuffers") != NULL ||
         dlsym(dlopen(NULL, RTLD_NOW), "eglGetProcAddress") != NULL;
}

static void turn_vsync_off(unsigned long drawable) {
  const union {
    void* object;
    void (*function)(void*, unsigned long, int);
  } set_interval = {dlsym(dlopen("libGL.so.1", RTLD_NOW), "glXSwapIntervalEXT")};
  set_interval.function(NULL, drawable, 0);
}

static void swap_at_vblank(void) {
  const union {
    void* object;
    long long (*function)(void*, unsigned long, long long, long long, long long);
  } swap = {dlsym(dlopen("libGL.so.1", RTLD_NOW), "glXSwapBuffersMscOML")};
  swap.function(NULL, 1, 7, 0, 0);
}

/* Returns how often the toolkit has been polled. */
static int sleep_and_read_input(const char* plug_in) {
  const union {
    void* object;
    int (*function)(void);
  } read_input = {dlsym(dlopen(plug_in, RTLD_NOW | RTLD_LOCAL), "read_input")};
  usleep(20000);
  const int polls = read_input.function();
  /* Input counts as a frame's only if most of the frame's work follows it. */
  for (const clock_t end = clock() + CLOCKS_PER_SEC / 200; clock() < end;) continue;
  return polls;
}

int main(int argc, char** argv) {
  const int frames = argc > 1 ? atoi(argv[1]) : 0;
  const char* option = argc > 2 ? argv[2] : "";

  /* The first definition is the preload's, and so is the next one after this program. */
  if (dlsym(RTLD_NEXT, "glXSwapBuffers") != dlsym(RTLD_DEFAULT, "glXSwapBuffers")) return 2;
  const union {
    void* object;
    void (*function)(void*, unsigned long);
  } looked_up = {dlsym(dlopen("libGL.so.1", RTLD_NOW), "glXSwapBuffers")};

  if (strcmp(option, "load") == 0 && dlopen(argv[3], RTLD_NOW) == NULL) return 7;
  if (strcmp(option, "vsync_off") == 0) turn_vsync_off(1);
  if (strcmp(option, "side_vsync_off") == 0) turn_vsync_off(2);
  for (int frame = 0; frame < frames || strcmp(option, "endless") == 0; ++frame) {
    if (strcmp(option, "limiter") == 0 && sleep_and_read_input(argv[3]) != frame + 1) return 6;
    if (strcmp(option, "oml") == 0) {
      swap_at_vblank();
      continue;
    }
    (frame % 2 == 0 ? glXSwapBuffers : looked_up.function)(NULL, 1);
  }
  if (strcmp(option, "no_egl") == 0 && finds_egl()) return 5;
  if (strcmp(option, "pthread_exit") == 0) {
    pthread_t other;
    pthread_create(&other, NULL, outlive_main, NULL);
    pthread_detach(other);
    pthread_exit(NULL);
  }
  if (strcmp(option, "fork") == 0) {
    enum { kChildSwaps = 100000 };
    if (fork() == 0) {
      for (int frame = 0; frame < kChildSwaps; ++frame) glXSwapBuffers(NULL, 1);
      exit(stand_in_swaps() == frames + kChildSwaps ? 0 : 3);
    }
    int status = 0;
    if (wait(&status) < 0 || status != 0) return 4;
  }
  return stand_in_swaps() == frames ? 0 : 3;
}
