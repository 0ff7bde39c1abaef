// An engine with a game thread and a render thread. The frame's id travels between them.
// Usage: example_threaded_vulkan [FRAMES]
//
// Vulkan's own set-up is in src/tools/windows, where VulkanDevice attaches the adapter.

#include <tactus/vulkan.h>

#include <cmath>
#include <cstdio>
#include <future>
#include <string>
#include <tactus/tactus.hpp>

#include "tools/windows/sdl_window.hpp"
#include "tools/windows/vulkan_swapchain.hpp"

using namespace tactus::adapters;

struct Scene {
  std::uint64_t frame_id;
  double seconds;
  VkExtent2D size;
};

void render(tactus::Pacer& pacer, const VulkanDevice& gpu, VulkanSwapchain& swapchain,
            Scene scene) {
  if (!swapchain.acquire(scene.size)) return pacer.report_discarded(scene.frame_id);
  const std::int64_t begin = tactus_now();  // After the wait for an image: that is not work.
  swapchain.begin({{0.1F, 0.4F + 0.2F * static_cast<float>(std::sin(scene.seconds)), 0.5F, 1}});
  const VkSubmitInfo* batch = swapchain.end();
  pacer.report_stage(scene.frame_id, TACTUS_STAGE_RENDER, begin, tactus_now());

  // These two stand in for vkQueueSubmit and vkQueuePresentKHR.
  check(tactus_vulkan_submit(gpu.adapter, scene.frame_id, gpu.queue, 1, batch, swapchain.fence()),
        "vkQueueSubmit");
  swapchain.presented(
      tactus_vulkan_present(gpu.adapter, scene.frame_id, gpu.queue, swapchain.present_info()));
}

void play(std::uint64_t frames) {
  tactus::Pacer pacer;
  const SdlWindow window("Tactus", 640, 360);
  const VulkanDevice gpu(pacer.get(), window.vulkan_options());
  VulkanSwapchain swapchain(gpu, window.native());
  std::future<void> rendering = std::async([] {});

  double seconds = 0;
  for (std::uint64_t i = 0; i < frames; ++i) {
    const tactus_frame frame = pacer.wait_frame();  // On the thread that reads input.
    if (SDL_QuitRequested()) break;
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    seconds += static_cast<double>(frame.delta_ns) / 1e9;
    pacer.report_stage(frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());

    rendering.get();  // The previous frame may still be rendering.
    rendering = std::async(std::launch::async, render, std::ref(pacer), std::cref(gpu),
                           std::ref(swapchain), Scene{frame.id, seconds, window.size()});
  }
  rendering.get();
  std::printf("Display times: %s\n", tactus_source_name(tactus_vulkan_status(gpu.adapter).source));
}

int main(int argc, char** argv) try {
  play(argc > 1 ? std::stoull(argv[1]) : UINT64_MAX);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
