/* A stamped game on SDL 3's GPU API, with vsync and 2 ms of work. With "gpu-bound" in its argument
 * its GPU cannot keep up. With "thread" a second thread draws, and with "marks" both also say which
 * frame they are on. */
#define _GNU_SOURCE
#include <SDL3/SDL.h>

#include "game.h"

enum { kLoadSize = 1024, kLoadCopies = 4 };

static const char* options;
static SDL_Window* window;
static SDL_GPUDevice* device;
static SDL_GPUTexture* loads[2];
static SDL_Semaphore* simulated;
static SDL_Semaphore* taken;

static bool is(const char* name) {
  return SDL_strstr(options, name) != NULL;
}

#define MARK(mark, frame) \
  if (is("marks")) IF_TACTUS(tactus_auto_mark(TACTUS_MARK_##mark, frame))

static void load_gpu(SDL_GPUCommandBuffer* commands) {
  const SDL_GPUTextureCreateInfo info = {
      .format = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT,
      .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
      .width = kLoadSize,
      .height = kLoadSize,
      .layer_count_or_depth = 1,
      .num_levels = 1};
  for (int i = 0; i < 2; ++i) {
    if (loads[i] == NULL) loads[i] = SDL_CreateGPUTexture(device, &info);
  }
  for (int copy = 0; copy < kLoadCopies; ++copy) {
    const SDL_GPUBlitInfo blit = {
        .source = {.texture = loads[copy % 2], .w = kLoadSize - 1, .h = kLoadSize},
        .destination = {.texture = loads[1 - copy % 2], .w = kLoadSize, .h = kLoadSize},
        .filter = SDL_GPU_FILTER_LINEAR};
    SDL_BlitGPUTexture(commands, &blit);
  }
}

static void draw(int frame) {
  MARK(RENDER_BEGIN, frame);
  SDL_GPUCommandBuffer* commands = SDL_AcquireGPUCommandBuffer(device);
  SDL_GPUColorTargetInfo target = {
      .clear_color = {stamp_channel(frame, 0), stamp_channel(frame, 1), stamp_channel(frame, 2), 1},
      .load_op = SDL_GPU_LOADOP_CLEAR};
  SDL_WaitAndAcquireGPUSwapchainTexture(commands, window, &target.texture, NULL, NULL);
  if (is("gpu-bound")) load_gpu(commands);
  if (target.texture != NULL)
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(commands, &target, 1, NULL));
  MARK(PRESENT, frame);
  SDL_SubmitGPUCommandBuffer(commands);
}

static int draw_every_frame(void* unused) {
  (void)unused;
  for (int frame = 1; frame <= frames_to_run(); ++frame) {
    SDL_WaitSemaphore(simulated);
    SDL_SignalSemaphore(taken);
    draw(frame);
  }
  return 0;
}

int main(int argc, char** argv) {
  options = argc > 1 ? argv[1] : "";
  IF_TACTUS(tactus_auto_init(NULL));
  SDL_Init(SDL_INIT_VIDEO);
  window = SDL_CreateWindow("Game", 400, 400, 0);
  device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, false, NULL);
  if (device == NULL || !SDL_ClaimWindowForGPUDevice(device, window)) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return 1;
  }
  simulated = SDL_CreateSemaphore(0);
  taken = SDL_CreateSemaphore(0);
  SDL_Thread* drawer =
      is("thread") || is("marks") ? SDL_CreateThread(draw_every_frame, "render", NULL) : NULL;

  for (int frame = 1; frame <= frames_to_run(); ++frame) {
    IF_TACTUS(tactus_auto_wait_frame());
    MARK(SIMULATION_BEGIN, frame);
    for (SDL_Event event; SDL_PollEvent(&event);) {
    }
    say_input_was_read(frame);
    work_for(2000);
    MARK(SIMULATION_END, frame);
    if (drawer == NULL) {
      draw(frame);
    } else {
      SDL_SignalSemaphore(simulated);
      SDL_WaitSemaphore(taken);
    }
  }
  SDL_WaitThread(drawer, NULL);
  SDL_WaitForGPUIdle(device);
  return 0;
}
