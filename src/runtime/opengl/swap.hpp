#pragma once

#include <tactus/opengl.h>

#include <cstdint>

namespace tactus::runtime {

class Session;

struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

/// What GLX and EGL each do in their own way.
struct WindowSystem {
  tactus_opengl_loader loader;
  const void* (*current_context)();
  std::uint64_t (*current_drawable)();
  tactus_window (*window_of)(std::uint64_t drawable);
  Size (*size_of)(void* display, std::uint64_t drawable);
};

/// Its scope is one buffer swap. At the end it may wait for the next frame to start.
class PacedSwap {
 public:
  PacedSwap(const WindowSystem& system, void* display, std::uint64_t drawable);
  ~PacedSwap();
  PacedSwap(const PacedSwap&) = delete;
  PacedSwap& operator=(const PacedSwap&) = delete;

 private:
  const void* context_ = nullptr;
  Session* session_ = nullptr;          ///< Null unless the swap is to the paced drawable.
  std::uint64_t unmeasured_frame_ = 0;  ///< With no adapter, the log and the cap still work.
  std::int64_t begin_ = 0;
};

/// Starts timing the GPU, if the paced context is this thread's. Frame 0 is no frame.
void begin_opengl_frame(std::uint64_t frame);

void note_swap_interval(std::uint64_t handle, int interval);

/// Before a context or a drawable is destroyed.
void forget_context(const void* context);
void forget_every_context();
void forget_drawable(std::uint64_t handle);

}  // namespace tactus::runtime
