/* The imaginary game that the manual's snippets are part of. */
#ifndef GAME_H
#define GAME_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <tactus/auto.h>
#include <tactus/opengl.h>
#include <tactus/tactus.h>
#include <tactus/virtual_display.h>

#ifdef _WIN32
#include <d3d12.h>
#include <dxgi.h>
extern IDXGISwapChain* swap_chain;
extern ID3D12CommandQueue* queue;
#else
#include <SDL2/SDL.h>
#include <tactus/vulkan.h>
extern SDL_Window* sdl_window;
extern VkInstance instance;
extern VkPhysicalDevice gpu;
extern VkDevice device;
extern VkDeviceCreateInfo device_info;
extern uint32_t extension_count;
extern const char* const* extensions;
#endif

extern int running;
extern uint32_t generated_frames;
extern tactus_pacer* pacer;
extern tactus_frame frame;
extern tactus_window window;
extern tactus_opengl* adapter;
extern uint64_t id, frame_id, frame_number, begin, end;
extern int64_t delta_ns, gpu_begin_ns, gpu_end_ns, flip_ns, vblank_ns;
extern double before, state;

void fail(const char* message);
void open_window(void);
void record_commands(void);
void present(void);
void read_input(void);
void simulate(int64_t nanoseconds);
void update(int64_t nanoseconds);
void update_and_draw(int64_t nanoseconds);
void render_and_present(void);
void draw_and_present(uint64_t tick);
void step(double* world, int64_t nanoseconds);
double interpolate(double from, double to, double fraction);
void draw(double world);

#endif
