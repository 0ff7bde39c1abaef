/* The imaginary game that the code blocks of the 0.1.0 manual are part of. It runs one block, which
 * is the function snippet, for five frames. */
#include "game.h"

#include <stdlib.h>

int running = 5;
tactus_pacer* pacer;
tactus_frame frame;
uint64_t id;
int64_t delta_ns = 20000000, gpu_begin_ns, gpu_end_ns, flip_ns, vblank_ns;
double before, state;

/* Blocks that use these are linked but not run. The release's examples run the same calls. */
SDL_Window* sdl_window;
VkInstance instance;
VkPhysicalDevice gpu;
VkDevice device;
VkDeviceCreateInfo device_info;
uint32_t extension_count;
const char* const* extensions;
tactus_window window;
tactus_opengl* adapter;

void fail(const char* message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}

void simulate(int64_t nanoseconds) {
  if (nanoseconds <= 0) fail("A delta time was not positive.");
  --running;
}

void update(int64_t nanoseconds) {
  simulate(nanoseconds);
}

void draw_and_present(uint64_t tick) {
  (void)tick;
  --running;
}

void step(double* world, int64_t nanoseconds) {
  *world += (double)nanoseconds;
}

double interpolate(double from, double to, double fraction) {
  return from + (to - from) * fraction;
}

void draw(double world) {
  if (world <= 0) fail("20 ms gave no fixed step.");
}

void read_input(void) {}
void render_and_present(void) {}

int snippet(void);

int main(void) {
  const tactus_pacer_config config = tactus_pacer_default_config();
  if (tactus_pacer_create(&config, &pacer) != TACTUS_OK) fail("There is no pacer.");
  frame = tactus_wait_frame(pacer);
  id = frame.id;
  gpu_begin_ns = gpu_end_ns = flip_ns = vblank_ns = tactus_now();
  const int status = snippet();
  if (tactus_pacer_status(pacer).ignored_reports != 0) fail("A report was ignored.");
  tactus_pacer_destroy(pacer);
  return status;
}
