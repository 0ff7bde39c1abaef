#pragma once

#include <cstdint>
#include <span>

#include "library/base/time.hpp"

namespace tactus::runtime {

/// A time in which one of the game's threads was not doing a frame's own work.
struct Pause {
  enum class Kind : std::uint8_t {
    kTimer,      ///< Asleep until a time, as in the game's own limiter.
    kEvent,      ///< Asleep until a message came, such as a compositor's frame callback.
    kSwapchain,  ///< Waiting for an image to draw to, or for one to be shown.
    kGpu,        ///< Waiting for a fence or a semaphore.
    kPresent,    ///< In a present call.
    kHold,       ///< Held by us.
    kInput,      ///< In a toolkit's call that reads input.
  };

  [[nodiscard]] bool is_sleep() const { return kind == Kind::kTimer || kind == Kind::kEvent; }
  [[nodiscard]] Ns length() const { return end - begin; }

  Kind kind = Kind::kTimer;
  Ns begin = 0;
  Ns end = 0;
};

// Each thread keeps its own pauses and takes no lock, since a signal handler may sleep.

/// Only a watched thread's pauses are kept.
void watch_this_thread();
bool is_watched_thread();
/// This thread was paused from `begin` until now. That replaces any pause inside it.
void note_pause(Pause::Kind kind, Ns begin);
/// This thread's pauses since the last call, in order. They last until its next pause.
std::span<const Pause> take_pauses();

}  // namespace tactus::runtime
