/* A paced SDL 2 and OpenGL program. Usage: example_sdl_opengl [FRAMES] */
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>
#include <tactus/opengl.h>
#include <tactus/sdl2.h>
#include <tactus/tactus.h>

int main(int argc, char** argv) {
  const uint64_t frames = argc > 1 ? SDL_strtoull(argv[1], NULL, 10) : UINT64_MAX;
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window = SDL_CreateWindow("Tactus", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                        640, 360, SDL_WINDOW_OPENGL);
  if (window == NULL || SDL_GL_CreateContext(window) == NULL) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return 1;
  }
  SDL_GL_SetSwapInterval(1);

  /* If either cannot be created it is null, and the loop runs unpaced. */
  const tactus_pacer_config config = tactus_pacer_default_config();
  const tactus_window native = tactus_window_from_sdl2(window);
  tactus_pacer* pacer = NULL;
  tactus_opengl* adapter = NULL;
  tactus_pacer_create(&config, &pacer);
  tactus_opengl_create(pacer, SDL_GL_GetProcAddress, &native, &adapter);

  double seconds = 0;
  for (uint64_t i = 0; i < frames; ++i) {
    const tactus_frame frame = tactus_wait_frame(pacer);
    if (SDL_QuitRequested()) break; /* Input is read after the wait, so it is fresh. */
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    seconds += (double)frame.delta_ns / 1e9;

    tactus_opengl_begin_frame(adapter, frame.id);
    glClearColor(0.1F, 0.4F + 0.2F * (float)SDL_sin(seconds), 0.5F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    tactus_report_stage(pacer, frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());

    tactus_opengl_before_present(adapter, frame.id);
    SDL_GL_SwapWindow(window);
    tactus_opengl_after_present(adapter);
  }

  const tactus_adapter_status status = tactus_opengl_status(adapter);
  printf("Display times: %s\n", status.display_problem == TACTUS_OK
                                    ? tactus_source_name(status.source)
                                    : tactus_result_message(status.display_problem));
  tactus_opengl_destroy(adapter);
  tactus_pacer_destroy(pacer);
  SDL_Quit();
  return 0;
}
