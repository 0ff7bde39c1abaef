#include "adapters/common/window_feedback.hpp"

#include <tactus/wayland.h>
#include <tactus/x11.h>

#include "adapters/common/reporter.hpp"

namespace tactus::adapters {
namespace {

// An adapter that was not built is never referred to, so it need not be linked.
constexpr bool kHasWayland = TACTUS_HAS_WAYLAND;
constexpr bool kHasX11 = TACTUS_HAS_X11;

}  // namespace

WindowFeedback::WindowFeedback([[maybe_unused]] tactus_pacer* pacer, const tactus_window& window) {
  if (window.wayland_surface != nullptr) {
    problem_ = TACTUS_ERROR_NO_WAYLAND_PRESENTATION;
    if constexpr (kHasWayland) problem_ = tactus_wayland_create(pacer, &window, &wayland_);
  } else if (window.x11_window != 0) {
    problem_ = TACTUS_ERROR_NO_X11_PRESENT;
    if constexpr (kHasX11) problem_ = tactus_x11_create(pacer, &window, &x11_);
  }
}

WindowFeedback::~WindowFeedback() {
  if constexpr (kHasWayland) tactus_wayland_destroy(wayland_);
  if constexpr (kHasX11) tactus_x11_destroy(x11_);
}

void WindowFeedback::set_present_mode([[maybe_unused]] tactus_present_mode mode) {
  if constexpr (kHasWayland) tactus_wayland_set_present_mode(wayland_, mode);
  if constexpr (kHasX11) tactus_x11_set_present_mode(x11_, mode);
}

void WindowFeedback::before_present([[maybe_unused]] std::uint64_t frame) {
  if constexpr (kHasWayland) tactus_wayland_before_present(wayland_, frame);
  if constexpr (kHasX11) tactus_x11_before_present(x11_, frame);
}

void WindowFeedback::present_failed() {
  if constexpr (kHasWayland) tactus_wayland_present_failed(wayland_);
  if constexpr (kHasX11) tactus_x11_present_failed(x11_);
}

tactus_adapter_status WindowFeedback::status() const {
  if constexpr (kHasWayland) {
    if (wayland_ != nullptr) return tactus_wayland_status(wayland_);
  }
  if constexpr (kHasX11) {
    if (x11_ != nullptr) return tactus_x11_status(x11_);
  }
  return no_source(problem_);
}

}  // namespace tactus::adapters
