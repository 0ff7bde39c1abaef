#pragma once

#include <SDL.h>

#include "tools/windows/vulkan_device.hpp"

namespace tactus::adapters {

/// Starts SDL and opens a resizable window. Throws, saying why, if it cannot.
class SdlWindow {
 public:
  SdlWindow(const char* title, int width, int height, SDL_WindowFlags api = SDL_WINDOW_VULKAN);

  [[nodiscard]] SDL_Window* get() const { return window_; }
  [[nodiscard]] tactus_window native() const;
  [[nodiscard]] VulkanOptions vulkan_options() const;
  [[nodiscard]] VkExtent2D size() const;  ///< In pixels.

 private:
  SDL_Window* window_ = nullptr;
  Cleanup cleanup_;
};

}  // namespace tactus::adapters
