/* SDL 3's GPU API, paced in two calls. Link tactus::auto. Usage: example_sdl3_gpu [FRAMES] */
#include <SDL3/SDL.h>
#include <stdio.h>
#include <tactus/auto.h>

static void draw(SDL_GPUDevice* device, SDL_Window* window, double seconds) {
  SDL_GPUCommandBuffer* commands = SDL_AcquireGPUCommandBuffer(device);
  SDL_GPUColorTargetInfo target = {
      .clear_color = {0.1F, 0.4F + 0.2F * (float)SDL_sin(seconds), 0.5F, 1},
      .load_op = SDL_GPU_LOADOP_CLEAR};
  SDL_WaitAndAcquireGPUSwapchainTexture(commands, window, &target.texture, NULL, NULL);
  if (target.texture != NULL)
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(commands, &target, 1, NULL));
  SDL_SubmitGPUCommandBuffer(commands);
}

int main(int argc, char** argv) {
  const uint64_t frames = argc > 1 ? SDL_strtoull(argv[1], NULL, 10) : UINT64_MAX;
  tactus_auto_init(NULL); /* Before the window and the device. */

  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window = SDL_CreateWindow("Tactus", 640, 360, 0);
  SDL_GPUDevice* device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, false, NULL);
  if (device == NULL || !SDL_ClaimWindowForGPUDevice(device, window)) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return 1;
  }

  double seconds = 0;
  bool running = true;
  for (uint64_t i = 0; running && i < frames; ++i) {
    const tactus_frame frame = tactus_auto_wait_frame(); /* Before reading input. */
    for (SDL_Event event; SDL_PollEvent(&event);) running = running && event.type != SDL_EVENT_QUIT;
    seconds += (double)frame.delta_ns / 1e9;
    draw(device, window, seconds);
  }

  const tactus_auto_status status = tactus_auto_get_status();
  printf("%s. Display times: %s\n", tactus_auto_state_message(status.state),
         tactus_source_name(status.adapter.source));
  SDL_ReleaseWindowFromGPUDevice(device, window);
  SDL_DestroyGPUDevice(device);
  SDL_Quit();
  return 0;
}
