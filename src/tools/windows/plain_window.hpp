#pragma once

#include <tactus/window.h>

#include <memory>
#include <optional>

#include "library/base/time.hpp"

namespace tactus::adapters {

/// A small window that presents a still picture with vsync, and needs no graphics API.
class PlainWindow {
 public:
  virtual ~PlainWindow() = default;

  /// Waits until the server has taken the previous frame, as a driver does, and presents another.
  /// Throws if the server has gone, or has taken no frame for kPatience.
  virtual void present() = 0;

  [[nodiscard]] virtual tactus_window native() const = 0;

  /// The rate of the video mode under the window, where the adapter's source does not give it.
  [[nodiscard]] virtual std::optional<double> mode_hz() const { return std::nullopt; }

 protected:
  static constexpr int kWidth = 320;
  static constexpr int kHeight = 180;
  static constexpr std::uint32_t kColour = 0x1b2530;
  static constexpr Ns kPatience = 10 * kSecond;

  /// Throws at the deadline.
  static void wait_readable(int socket, Ns deadline);
};

/// On Wayland if the environment names a compositor, else on X11. Throws, saying why, if it cannot.
std::unique_ptr<PlainWindow> open_plain_window(const char* title);

std::unique_ptr<PlainWindow> open_wayland_window(const char* title);
std::unique_ptr<PlainWindow> open_x11_window(const char* title);

}  // namespace tactus::adapters
