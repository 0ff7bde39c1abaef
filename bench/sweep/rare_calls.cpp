// Makes the adapters' calls that the examples do not, on the current display.
#include <SDL.h>
#include <tactus/opengl.h>
#include <tactus/virtual_display.h>
#include <tactus/wayland.h>
#include <tactus/x11.h>

#include <cstdio>
#include <string>
#include <tactus/tactus.hpp>

#include "tools/windows/plain_window.hpp"
#include "tools/windows/vulkan_device.hpp"

namespace tactus::bench {
namespace {

void fail_presents(Pacer& pacer, int frames) {
  const auto window = adapters::open_plain_window("Tactus");
  const tactus_window native = window->native();
  // The adapter of the other window system stays null.
  tactus_wayland* wayland = nullptr;
  tactus_x11* x11 = nullptr;
  tactus_wayland_create(pacer.get(), &native, &wayland);
  tactus_x11_create(pacer.get(), &native, &x11);
  tactus_wayland_set_present_mode(wayland, TACTUS_PRESENT_MODE_FIFO);
  tactus_x11_set_present_mode(x11, TACTUS_PRESENT_MODE_FIFO);
  for (int count = 0; count < frames; ++count) {
    const std::uint64_t id = pacer.begin_frame(tactus_now()).id;
    tactus_wayland_before_present(wayland, id);
    tactus_x11_before_present(x11, id);
    tactus_wayland_present_failed(wayland);
    tactus_x11_present_failed(x11);
    window->present();
  }
  tactus_x11_destroy(x11);
  tactus_wayland_destroy(wayland);
}

void submit_off_screen(Pacer& pacer, int frames) {
  const VkPhysicalDeviceSynchronization2Features feature{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES, nullptr, VK_TRUE};
  const adapters::VulkanDevice gpu(
      pacer.get(), {.api_version = VK_API_VERSION_1_3, .device_features = &feature});
  const VkCommandBufferSubmitInfo work{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
                                       gpu.create_commands()};
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  vkBeginCommandBuffer(work.commandBuffer, &begin);
  vkEndCommandBuffer(work.commandBuffer);
  const VkSubmitInfo2 batch{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                            .commandBufferInfoCount = 1,
                            .pCommandBufferInfos = &work};
  for (int count = 0; count < frames; ++count) {
    const std::uint64_t id = pacer.begin_frame(tactus_now()).id;
    tactus_vulkan_submit2(gpu.adapter, id, gpu.queue, 1, &batch, VK_NULL_HANDLE);
    tactus_vulkan_end_frame(gpu.adapter, id);
    vkQueueWaitIdle(gpu.queue);
  }
}

void abandon_context(Pacer& pacer) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_CreateContext(SDL_CreateWindow("Tactus", 0, 0, 64, 64, SDL_WINDOW_OPENGL));
  tactus_opengl* adapter = nullptr;
  tactus_opengl_create(pacer.get(), SDL_GL_GetProcAddress, nullptr, &adapter);
  SDL_Quit();
  tactus_opengl_abandon(adapter);
}

void finish_virtual_display(Pacer& pacer) {
  const tactus_virtual_display_config config = tactus_virtual_display_default_config();
  tactus_virtual_display* display = nullptr;
  tactus_virtual_display_create(&config, pacer.get(), &display);
  tactus_virtual_display_finish(display);
  tactus_virtual_display_destroy(display);
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: bench_timed_rare_calls FRAMES");
  tactus::Pacer pacer;
  tactus::bench::fail_presents(pacer, std::stoi(argv[1]));
  tactus::bench::submit_off_screen(pacer, std::stoi(argv[1]));
  tactus::bench::abandon_context(pacer);
  tactus::bench::finish_virtual_display(pacer);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
