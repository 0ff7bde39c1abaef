/* An OpenGL game that, through SDL, loads GLX or EGL with dlopen. Each argument is a number of
 * frames to draw with a new window and context. It fails if OpenGL reports an error.
 * With SDL_GAME_TWO_CONTEXTS set, two contexts take turns, and it fails if queries pile up.
 * With SDL_GAME_SIDE_WINDOW set, a smaller window with no vsync is drawn first in each frame. */
#include <SDL.h>
#include <SDL_opengl.h>

typedef void (*Function)(void);

static Function load(const char* name) {
  const union {
    void* object;
    Function function;
  } found = {SDL_GL_GetProcAddress(name)};
  return found.function;
}

static int play(int frames) {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return 1;
  SDL_Window* window = SDL_CreateWindow("Game", 0, 0, 64, 64, SDL_WINDOW_OPENGL);
  SDL_GLContext context = window != NULL ? SDL_GL_CreateContext(window) : NULL;
  if (context == NULL) return 1;
  SDL_GLContext other = SDL_getenv("SDL_GAME_TWO_CONTEXTS") ? SDL_GL_CreateContext(window) : NULL;
  SDL_Window* side = SDL_getenv("SDL_GAME_SIDE_WINDOW")
                         ? SDL_CreateWindow("Side", 0, 0, 32, 32, SDL_WINDOW_OPENGL)
                         : NULL;
  SDL_GL_SetSwapInterval(1);
  void (*clear_color)(float, float, float, float) =
      (void (*)(float, float, float, float))load("glClearColor");
  void (*clear)(GLbitfield) = (void (*)(GLbitfield))load("glClear");
  GLenum (*get_error)(void) = (GLenum(*)(void))load("glGetError");

  int errors = 0;
  for (int frame = 0; frame < frames; ++frame) {
    SDL_PumpEvents();
    if (side != NULL) {
      SDL_GL_MakeCurrent(side, context);
      SDL_GL_SetSwapInterval(0);
      SDL_GL_SwapWindow(side);
      SDL_GL_MakeCurrent(window, context);
      SDL_GL_SetSwapInterval(1);
    }
    if (other != NULL) SDL_GL_MakeCurrent(window, frame % 2 == 0 ? context : other);
    clear_color((float)(frame % 2), 0, 0, 1);
    clear(GL_COLOR_BUFFER_BIT);
    SDL_GL_SwapWindow(window);
    errors += get_error() != GL_NO_ERROR;
  }
  if (other != NULL) {
    /* Mesa gives out the lowest free name, so this one counts the queries that exist. */
    GLuint query = 0;
    ((void (*)(GLsizei, GLuint*))load("glGenQueries"))(1, &query);
    errors += query > 100;
    SDL_GL_DeleteContext(other);
  }
  SDL_GL_DeleteContext(context);
  if (side != NULL) SDL_DestroyWindow(side);
  SDL_DestroyWindow(window);
  SDL_Quit();
  return errors;
}

int main(int argc, char** argv) {
  for (int round = 1; round < argc; ++round) {
    if (play(SDL_atoi(argv[round])) != 0) {
      SDL_Log("failed: %s", SDL_GetError());
      return 1;
    }
  }
  return 0;
}
