#pragma once

#include <tactus/window.h>

#include <cstdint>

struct tactus_wayland;
struct tactus_x11;

namespace tactus::adapters {

/// The adapter of whichever window system a window belongs to, if there is one.
class WindowFeedback {
 public:
  WindowFeedback(tactus_pacer* pacer, const tactus_window& window);
  ~WindowFeedback();
  WindowFeedback(const WindowFeedback&) = delete;
  WindowFeedback& operator=(const WindowFeedback&) = delete;

  void set_present_mode(tactus_present_mode mode);
  void before_present(std::uint64_t frame);
  void present_failed();
  [[nodiscard]] tactus_adapter_status status() const;

 private:
  tactus_wayland* wayland_ = nullptr;
  tactus_x11* x11_ = nullptr;
  tactus_result problem_ = TACTUS_ERROR_NO_DISPLAY;
};

}  // namespace tactus::adapters
