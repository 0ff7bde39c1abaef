/* Draws through the OpenGL adapter with the helpers of <tactus/sdl3.h> or, with -DWITH_GLFW, of
 * <tactus/glfw.h>. It prints what the adapter then finds. */
#include <stdio.h>
#include <tactus/opengl.h>
#include <tactus/tactus.h>

#ifdef WITH_GLFW
#include <tactus/glfw.h>
/* A program may include this too. */
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3native.h>
#else
#include <tactus/sdl3.h>
#endif

int main(void) {
#ifdef WITH_GLFW
  glfwInit();
  GLFWwindow* window = glfwCreateWindow(64, 64, "Game", NULL, NULL);
  glfwMakeContextCurrent(window);
  const tactus_window native = tactus_window_from_glfw(window);
  const tactus_opengl_loader loader = tactus_glfw_opengl_loader;
#else
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window = SDL_CreateWindow("Game", 64, 64, SDL_WINDOW_OPENGL);
  SDL_GL_CreateContext(window);
  const tactus_window native = tactus_window_from_sdl3(window);
  const tactus_opengl_loader loader = tactus_sdl3_opengl_loader;
#endif
  const tactus_pacer_config config = tactus_pacer_default_config();
  tactus_pacer* pacer = NULL;
  tactus_opengl* adapter = NULL;
  tactus_pacer_create(&config, &pacer);
  if (tactus_opengl_create(pacer, loader, &native, &adapter) != TACTUS_OK) return 1;
  const tactus_adapter_status status = tactus_opengl_status(adapter);
  printf("%s, GPU times: %s\n", tactus_source_name(status.source),
         tactus_result_name(status.gpu_problem));
  tactus_opengl_destroy(adapter);
  tactus_pacer_destroy(pacer);
  return 0;
}
