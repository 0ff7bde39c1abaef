// The calls by which SDL 1, 2 and 3 and GLFW read input. A frame's wait is best just before them.

#include <tactus/clock.h>

#include "runtime/hooks/interpose.hpp"
#include "runtime/opengl/swap.hpp"
#include "runtime/pauses.hpp"
#include "runtime/session.hpp"

namespace tactus::runtime::input {
namespace {

constexpr Library kToolkit{nullptr};

/// Returns when the reading begins.
Ns wait_if_due() {
  if (Session* session = Session::get()) begin_opengl_frame(session->before_poll());
  return tactus_now();
}

/// SDL 3's returns a bool, which passes through an int unchanged.
int poll_event(int (*next)(void*), void* event) {
  if (!is_watched_thread()) return next(event);
  const Ns begin = wait_if_due();
  const int result = next(event);
  note_pause(Pause::Kind::kInput, begin);
  return result;
}

/// It is a template so that each exported function remembers the one that it hides.
template <int kFunction>
void pump_events(void (*next)()) {
  const Ns begin = is_watched_thread() ? wait_if_due() : 0;
  next();
  note_pause(Pause::Kind::kInput, begin);
}

using SdlPump = Interposed<pump_events<0>>;
using GlfwPoll = Interposed<pump_events<1>>;

constexpr Interposition kInterpositions[] = {{"SDL_PollEvent", Interposed<poll_event>::wrap},
                                             {"SDL_PumpEvents", SdlPump::wrap},
                                             {"glfwPollEvents", GlfwPoll::wrap}};

}  // namespace

extern "C" {

TACTUS_API int SDL_PollEvent(void* event) {
  return Interposed<poll_event>::call(kToolkit, __func__, event);
}

TACTUS_API void SDL_PumpEvents() {
  SdlPump::call(kToolkit, __func__);
}

TACTUS_API void glfwPollEvents() {
  GlfwPoll::call(kToolkit, __func__);
}

}  // extern "C"

}  // namespace tactus::runtime::input

std::span<const tactus::runtime::Interposition> tactus::runtime::input_interpositions() {
  return input::kInterpositions;
}
