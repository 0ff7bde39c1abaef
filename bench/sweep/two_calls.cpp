// Times the calls of <tactus/auto.h> in an SDL 2 and OpenGL game on the current display, and what
// they add to its start-up: bench_two_calls FRAMES [alone]. Pacing is off, so no call sleeps.

#include <SDL.h>
#include <tactus/auto.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  std::map<std::string, std::vector<std::int64_t>> times;
  const auto timed = [&](const char* name, auto call) {
    const std::int64_t begin = tactus_now();
    call();
    const std::int64_t end = tactus_now();
    times[name].push_back(end - begin);
  };

  tactus_pacer_config config = tactus_pacer_default_config();
  config.mode = TACTUS_MODE_OFF;
  if (argc < 3) timed("tactus_auto_init", [&] { tactus_auto_init(&config); });
  SDL_Window* window = nullptr;
  timed("opening the window", [&] {
    SDL_Init(SDL_INIT_VIDEO);
    window = SDL_CreateWindow("Tactus", 0, 0, 64, 64, SDL_WINDOW_OPENGL);
    SDL_GL_CreateContext(window);
  });
  for (int frame = argc > 1 ? SDL_atoi(argv[1]) : 1000; frame > 0; --frame) {
    timed("tactus_auto_wait_frame", tactus_auto_wait_frame);
    timed("tactus_auto_mark",
          [&] { tactus_auto_mark(TACTUS_MARK_SIMULATION_BEGIN, times["swap"].size()); });
    timed("tactus_auto_get_status", tactus_auto_get_status);
    timed("swap", [&] { SDL_GL_SwapWindow(window); });
  }
  for (auto& [name, each] : times) {
    std::ranges::sort(each);
    std::printf("%s: %.1f microseconds\n", name.c_str(),
                static_cast<double>(each[each.size() / 2]) / 1000);
  }
}
