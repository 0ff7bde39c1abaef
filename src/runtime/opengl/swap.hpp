#pragma once

#include <tactus/opengl.h>

#include <cstdint>

namespace tactus::runtime {

class Session;

/// Where a buffer swap goes.
struct Drawable {
  const void* context = nullptr;  ///< Null if the drawable is not the current one.
  std::uint64_t handle = 0;
  tactus_opengl_loader loader = nullptr;
  tactus_window (*window_of)(std::uint64_t handle) = nullptr;
};

/// Its scope is one buffer swap. At the end it waits for the next frame to start.
class PacedSwap {
 public:
  explicit PacedSwap(const Drawable& drawable);
  ~PacedSwap();
  PacedSwap(const PacedSwap&) = delete;
  PacedSwap& operator=(const PacedSwap&) = delete;

 private:
  Drawable drawable_;
  Session* session_ = nullptr;          ///< Null unless the swap is to the paced drawable.
  std::uint64_t unmeasured_frame_ = 0;  ///< With no adapter, the log and the cap still work.
  std::int64_t begin_ = 0;
};

void note_swap_interval(std::uint64_t drawable, int interval);

/// Before a context or a drawable is destroyed.
void forget_context(const void* context);
void forget_every_context();
void forget_drawable(std::uint64_t handle);

}  // namespace tactus::runtime
