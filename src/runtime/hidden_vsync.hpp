#pragma once

#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::runtime {

/// Recognises vsync that the driver was not asked for. On Wayland, SDL, GLFW and Godot turn the
/// driver's off and wait for the compositor themselves, and gamescope does the like above us.
///
/// The sign is a thread that waits in every frame, and so runs at the refresh rate with no frame
/// discarded. Pacing removes that wait, so now and then a frame is left unheld, to see it return.
class HiddenVsync {
 public:
  struct Frame {
    Ns interval = 0;        ///< Since the previous present.
    Ns waited = 0;          ///< For a message or an image.
    Ns refresh_period = 0;  ///< 0 if unknown.
    std::uint64_t discarded_so_far = 0;
    bool interval_was_set = false;  ///< The game made a swap interval call.
  };

  /// One call for each present that did not ask for vsync.
  void observe(const Frame& frame);

  [[nodiscard]] bool recognised() const { return state_ != State::kAbsent; }
  [[nodiscard]] bool wants_unheld_frame() const { return state_ == State::kChecking; }

 private:
  enum class State : std::uint8_t { kAbsent, kRecognised, kChecking };

  void enter(State state);
  void look_for_it(const Frame& frame, bool waited);

  State state_ = State::kAbsent;
  int frames_ = 0;  ///< While it is absent, in a row with a wait; else in a row without.
  Ns total_interval_ = 0;
  Frame previous_;
};

}  // namespace tactus::runtime
