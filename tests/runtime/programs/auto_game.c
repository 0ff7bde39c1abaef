/* A game with the calls of <tactus/auto.h> that swaps through the stand-in libGL, at a cap of 200:
 * auto_game FRAMES [looked_up | own_loop | off | no_graphics | late_init | fork | env | record FILE
 * | load PLUG_IN]. It prints its status, and the frames and the time that Tactus gave it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <tactus/auto.h>
#include <unistd.h>

void glXSwapBuffers(void* display, unsigned long drawable);
int stand_in_swaps(void);

static const char* option;

static int is(const char* name) {
  return strcmp(option, name) == 0;
}

static void swap(void) {
  if (is("no_graphics")) return;
  const union {
    void* object;
    void (*function)(void*, unsigned long);
  } looked_up = {dlsym(dlopen("libGL.so.1", RTLD_NOW), "glXSwapBuffers")};
  if (is("looked_up")) {
    looked_up.function(NULL, 1);
  } else {
    glXSwapBuffers(NULL, 1);
  }
}

static int child_can_play(void) {
  if (fork() == 0) {
    for (int frame = 0; frame < 1000; ++frame) {
      if (tactus_auto_wait_frame().delta_ns <= 0) exit(1);
      swap();
    }
    exit(0);
  }
  int status = 0;
  return wait(&status) > 0 && status == 0;
}

int main(int argc, char** argv) {
  option = argc > 2 ? argv[2] : "";
  if (tactus_auto_pacer() != NULL || tactus_auto_wait_frame().delta_ns <= 0) return 2;
  if (is("late_init")) swap();
  tactus_pacer_config config = tactus_pacer_default_config();
  config.max_fps = -1;
  if (tactus_auto_init(&config) != TACTUS_ERROR_INVALID_MAX_FPS) return 3;
  config.max_fps = 200;
  if (is("off")) config.mode = TACTUS_MODE_OFF;
  if (tactus_pacer_configure(tactus_auto_pacer(), &config) != TACTUS_OK) return 4;
  /* The next dlsym after this program must still be found from here, and not from Tactus. */
  if (dlsym(RTLD_NEXT, "tactus_auto_init") == NULL) return 5;

  if (is("load") && dlopen(argv[3], RTLD_NOW) == NULL) return 10;

  tactus_recorder* recorder = NULL;
  const tactus_recorder_config defaults = tactus_recorder_default_config();
  if (is("record")) tactus_recorder_create(tactus_auto_pacer(), argv[3], &defaults, &recorder);

  const int frames = atoi(argv[1]);
  const int64_t begin_ns = tactus_now();
  tactus_frame frame = {0};
  for (int played = 0; played < frames; ++played) {
    const uint64_t previous = frame.id;
    frame = is("own_loop") ? tactus_auto_current_frame() : tactus_auto_wait_frame();
    if (frame.id <= previous || frame.delta_ns <= 0) return 6;
    /* Once a swap has been seen, asking again gives the same frame. */
    if (is("own_loop") && played > 0 && tactus_auto_current_frame().id != frame.id) return 11;
    swap();
  }
  if (tactus_now() - begin_ns < (frames - 3) * 5000000LL) return 7;
  if (!is("no_graphics") && stand_in_swaps() != frames + is("late_init")) return 8;
  printf("%s; last frame %d\n", tactus_auto_state_message(tactus_auto_get_status().state),
         (int)frame.id);
  fflush(stdout);
  tactus_recorder_destroy(recorder);
  if (is("env")) execlp("env", "env", (char*)NULL);
  return is("fork") && !child_can_play() ? 9 : 0;
}
