// A Vulkan engine with a render thread and the calls of <tactus/auto.h>: auto_engine FRAMES
// [marks].

#include <tactus/auto.h>

#include <cstdio>
#include <future>
#include <string>

#include "tools/windows/sdl_window.hpp"
#include "tools/windows/vulkan_swapchain.hpp"

namespace tactus::test {
namespace {

void play(std::uint64_t frames, bool marks) {
  constexpr std::uint64_t kFirstNumber = 1000;  // An engine's numbers are not Tactus's.
  const auto mark = [marks](tactus_mark which, std::uint64_t number) {
    if (marks) tactus_auto_mark(which, number);
  };
  tactus_auto_init(nullptr);
  const adapters::SdlWindow window("Game", 64, 64);
  const adapters::VulkanDevice gpu(nullptr, window.vulkan_options());
  adapters::VulkanSwapchain swapchain(gpu, {});
  const auto render = [&, size = window.size()](std::uint64_t number) {
    mark(TACTUS_MARK_RENDER_BEGIN, number);
    if (!swapchain.acquire(size)) return;
    swapchain.begin({});
    adapters::check(vkQueueSubmit(gpu.queue, 1, swapchain.end(), swapchain.fence()), "submit");
    mark(TACTUS_MARK_PRESENT, number);
    swapchain.presented(tactus_vulkan_present(gpu.adapter, 0, gpu.queue, swapchain.present_info()));
  };

  std::future<void> rendering = std::async([] {});
  for (std::uint64_t number = kFirstNumber; number < kFirstNumber + frames; ++number) {
    tactus_auto_wait_frame();
    mark(TACTUS_MARK_SIMULATION_BEGIN, number);
    SDL_PumpEvents();
    mark(TACTUS_MARK_SIMULATION_END, number);
    rendering.get();
    rendering = std::async(std::launch::async, render, number);
  }
  rendering.get();
  std::puts(tactus_auto_state_message(tactus_auto_get_status().state));
}

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) try {
  tactus::test::play(std::stoull(argv[1]), argc > 2);
} catch (const std::exception& error) {
  std::fprintf(stderr, "auto_engine: %s\n", error.what());
  return 1;
}
