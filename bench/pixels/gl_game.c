/* A stamped OpenGL game with vsync and 2 ms of work, for SDL 2, SDL 3 (-DWITH_SDL3) or GLFW
 * (-DWITH_GLFW). It prints when it read input for each of $PIXELS_FRAMES frames. With the
 * argument "side" it also draws a small window, which it opens first and gives a swap interval of
 * 0. With "noisy" the work is 2 to 8 ms, and with "2" or "3" it presents that many images a frame.
 */
#define _GNU_SOURCE
#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "stamp.h"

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

static long long now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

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
  const char* frames = getenv("PIXELS_FRAMES");
  Window side = strcmp(option, "side") == 0 ? open_window(64, 64) : NULL;
  Window window = open_window(400, 400);
  if (window == NULL || frames == NULL) return 1;
  for (int frame = 1; frame <= atoi(frames); ++frame) {
    read_input();
    const long long input = now_us();
    printf("input %d %lld\n", frame, input);
    const long work_us = 2000 + (strcmp(option, "noisy") == 0 ? random() % 6000 : 0);
    while (now_us() < input + work_us) {
    }
    if (side != NULL) show(side, 0, 1, 0);
    for (int image = 1; image < atoi(option); ++image) show(window, 1, frame == 1, 0);
    show(window, 1, frame == 1 || side != NULL, frame);
  }
  return 0;
}
