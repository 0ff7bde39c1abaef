/* An emulator of a 60.0988 Hz console in an SDL 2 window. On a 120 Hz display it shows each frame
 * for exactly two refreshes, however uneven its work. Usage: example_sdl_emulator [FRAMES] */
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus/opengl.h>
#include <tactus/sdl2.h>
#include <tactus/tactus.h>

static int player_quits(void) {
  int quits = 0;
  for (SDL_Event event; SDL_PollEvent(&event);) quits |= event.type == SDL_QUIT;
  return quits;
}

/* One of the console's frames takes 2 to 8 ms. */
static void run_console(void) {
  tactus_wait_until(tactus_now() + 2000000 +
                    (int64_t)(SDL_GetPerformanceCounter() * 7919 % 6000) * 1000);
}

int main(int argc, char** argv) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window = SDL_CreateWindow("Emulator", 0, 0, 256, 240, SDL_WINDOW_OPENGL);
  if (window == NULL || SDL_GL_CreateContext(window) == NULL) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return 1;
  }
  SDL_GL_SetSwapInterval(1);

  tactus_pacer_config config = tactus_pacer_default_config();
  config.content_fps = 60.0988;
  tactus_pacer* pacer = NULL;
  tactus_pacer_create(&config, &pacer);
  const tactus_window native = tactus_window_from_sdl2(window);
  tactus_opengl* adapter = NULL;
  tactus_opengl_create(pacer, SDL_GL_GetProcAddress, &native, &adapter);

  double sample_rate = 48000;
  for (long left = argc > 1 ? strtol(argv[1], NULL, 10) : -1; left != 0; --left) {
    const tactus_frame frame = tactus_wait_frame(pacer);
    if (player_quits()) break;
    run_console();
    sample_rate =
        48000 * frame.speed_ratio; /* Locked on, the console runs a little slow or fast. */

    tactus_opengl_begin_frame(adapter, frame.id);
    glClearColor(0.1F, (float)(frame.id % 120) / 120, 0.5F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    tactus_report_stage(pacer, frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());
    tactus_opengl_before_present(adapter, frame.id); /* It holds a frame that is early. */
    SDL_GL_SwapWindow(window);
    tactus_opengl_after_present(adapter);
  }

  printf("Resample audio from %.0f Hz\n", sample_rate);
  tactus_opengl_destroy(adapter);
  tactus_pacer_destroy(pacer);
  SDL_Quit();
  return 0;
}
