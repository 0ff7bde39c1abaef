#include "tools/windows/sdl_window.hpp"

#include <SDL_vulkan.h>
#include <tactus/sdl2.h>

#include <stdexcept>
#include <string>

namespace tactus::adapters {
namespace {

void check_sdl(bool succeeded, const std::string& what) {
  if (!succeeded) throw std::runtime_error(what + ": " + SDL_GetError());
}

}  // namespace

SdlWindow::SdlWindow(const char* title, int width, int height, SDL_WindowFlags api) {
#ifdef __linux__
  // SDL 2 would choose Xwayland first, and an invisible window last. SDL_VIDEODRIVER still wins.
  const bool wayland = SDL_getenv("WAYLAND_DISPLAY") != nullptr;
  SDL_SetHint("SDL_VIDEODRIVER", wayland ? "wayland,x11" : "x11");
#endif
  check_sdl(SDL_Init(SDL_INIT_VIDEO) == 0, "there is no display in WAYLAND_DISPLAY or DISPLAY");
  cleanup_.add(SDL_Quit);
  window_ = SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                             api | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  check_sdl(window_ != nullptr, "cannot open a window");
  cleanup_.add([this] { SDL_DestroyWindow(window_); });
}

tactus_window SdlWindow::native() const {
  return tactus_window_from_sdl2(window_);
}

VulkanOptions SdlWindow::vulkan_options() const {
  VulkanOptions options;
  unsigned count = 0;
  SDL_Vulkan_GetInstanceExtensions(window_, &count, nullptr);
  options.instance_extensions.resize(count);
  SDL_Vulkan_GetInstanceExtensions(window_, &count, options.instance_extensions.data());
  options.create_surface = [this](VkInstance instance) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    check_sdl(SDL_Vulkan_CreateSurface(window_, instance, &surface) == SDL_TRUE,
              "cannot create a Vulkan surface");
    return surface;
  };
  return options;
}

VkExtent2D SdlWindow::size() const {
  int width = 0;
  int height = 0;
  SDL_Vulkan_GetDrawableSize(window_, &width, &height);
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

}  // namespace tactus::adapters
