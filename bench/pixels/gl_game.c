/* A stamped OpenGL game with vsync and 2 ms of work, for SDL 2, SDL 3 (-DWITH_SDL3) or GLFW
 * (-DWITH_GLFW). It prints when it read input for each of $PIXELS_FRAMES frames. With the
 * argument "side" it also draws a small window, which it opens first and gives a swap interval of
 * 0. With "noisy" the work is 2 to 8 ms and with "cpu-bound" 25. With "2" or "3" it presents that
 * many images a frame.
 */
#define _GNU_SOURCE
#include <GL/gl.h>
#include <string.h>

#include "game.h"

#ifdef WITH_GLFW
#include <GLFW/glfw3.h>

typedef GLFWwindow* Window;

static Window open_window(int width, int height) {
  glfwInit();
  return glfwCreateWindow(width, height, "Game", NULL, NULL);
}
static void draw_to(Window window) {
  glfwMakeContextCurrent(window);
}
#define set_swap_interval glfwSwapInterval
#define swap glfwSwapBuffers
#define read_input glfwPollEvents

#else
#ifdef WITH_SDL3
#include <SDL3/SDL.h>
#define POSITION
#else
#include <SDL.h>
#define POSITION 0, 0,
#endif

typedef SDL_Window* Window;

static Window open_window(int width, int height) {
  SDL_Init(SDL_INIT_VIDEO);
  return SDL_CreateWindow("Game", POSITION width, height, SDL_WINDOW_OPENGL);
}
static void draw_to(Window window) {
  static SDL_GLContext context;
  if (context == NULL) context = SDL_GL_CreateContext(window);
  SDL_GL_MakeCurrent(window, context);
}
static void read_input(void) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
  }
}
#define set_swap_interval SDL_GL_SetSwapInterval
#define swap SDL_GL_SwapWindow
#endif

/* SDL keeps one interval for all windows, so it is set before each swap when there are two. */
static void show(Window window, int interval, int set_interval, int frame) {
  draw_to(window);
  if (set_interval) set_swap_interval(interval);
  glClearColor(stamp_channel(frame, 0), stamp_channel(frame, 1), stamp_channel(frame, 2), 1);
  glClear(GL_COLOR_BUFFER_BIT);
  swap(window);
}

int main(int argc, char** argv) {
  const char* option = argc > 1 ? argv[1] : "";
  IF_TACTUS(tactus_auto_init(NULL));
  Window side = strcmp(option, "side") == 0 ? open_window(64, 64) : NULL;
  Window window = open_window(400, 400);
  if (window == NULL) return 1;
  const long usual_work_us = strcmp(option, "cpu-bound") == 0 ? 25000 : 2000;
  for (int frame = 1; frame <= frames_to_run(); ++frame) {
    IF_TACTUS(tactus_auto_wait_frame());
    read_input();
    say_input_was_read(frame);
    work_for(usual_work_us + (strcmp(option, "noisy") == 0 ? random() % 6000 : 0));
    if (side != NULL) show(side, 0, 1, 0);
    for (int image = 1; image < atoi(option); ++image) show(window, 1, frame == 1, 0);
    show(window, 1, frame == 1 || side != NULL, frame);
  }
  return 0;
}
