#include "runtime/opengl/swap.hpp"

#include <tactus/clock.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <new>
#include <utility>

#include "adapters/common/window_feedback.hpp"
#include "adapters/opengl/layer_calls.hpp"
#include "runtime/opengl/table.hpp"
#include "runtime/session.hpp"
#include "runtime/settings.hpp"

namespace tactus::runtime {
namespace {

/// What measures the paced drawable. Another thread may destroy it, or a context, at any time.
struct Measured {
  /// Its queries belong to the context, so it is kept for as long as that lives.
  struct GpuTimer {
    const void* context = nullptr;
    tactus_opengl* adapter = nullptr;
  };

  std::mutex mutex;  ///< Never held through a swap, or the wait for a frame's start.
  const WindowSystem* system = nullptr;
  std::uint64_t drawable = 0;
  adapters::WindowFeedback* window =
      nullptr;                     ///< Not a smart pointer, as a swap may follow exit().
  std::array<GpuTimer, 8> timers;  ///< The GPU time of any further context is not measured.

  [[nodiscard]] tactus_opengl* timer_of(const void* context) const {
    const auto found = std::ranges::find(timers, context, &GpuTimer::context);
    return found != timers.end() ? found->adapter : nullptr;
  }

  void drop_window() {
    delete std::exchange(window, nullptr);
    drawable = 0;
  }

  void attach(const WindowSystem& used, std::uint64_t next, tactus_pacer* pacer) {
    system = &used;
    if (next != drawable) {
      drop_window();
      drawable = next;
      window = new (std::nothrow) adapters::WindowFeedback(pacer, used.window_of(next));
    }
    const void* context = used.current_context();
    if (std::ranges::find(timers, context, &GpuTimer::context) != timers.end()) return;
    const auto unused = std::ranges::find(timers, nullptr, &GpuTimer::context);
    if (unused == timers.end()) return;
    unused->context = context;
    tactus_opengl_create(pacer, used.loader, nullptr, &unused->adapter);
    adapters::opengl::hold_only_first_image(unused->adapter);
  }

  [[nodiscard]] tactus_adapter_status status(const void* context) const {
    const tactus_adapter_status timer = tactus_opengl_status(timer_of(context));
    tactus_adapter_status both = window != nullptr ? window->status() : timer;
    both.gpu_problem = timer.gpu_problem;
    return both;
  }
};

struct Drawable {
  int swap_interval = 1;
  bool interval_was_set = false;
  Size size;
  std::uint64_t swaps = 0;
};

/// Asking a window's size can take a round trip to the server, so it is asked only this often.
constexpr std::uint64_t kSwapsPerSizeQuery = 256;

constinit Measured measured;
constinit HandleTable<Drawable> drawables;

/// One swap can pass through us twice, with another overlay in between.
thread_local int swap_depth = 0;

Target target_of_swap(const WindowSystem& system, void* display, std::uint64_t handle) {
  Drawable drawable = drawables.get(handle).value_or(Drawable{});
  if (drawable.swaps++ % kSwapsPerSizeQuery == 0) drawable.size = system.size_of(display, handle);
  const Target target{.api = "OpenGL",
                      .handle = handle,
                      .width = drawable.size.width,
                      .height = drawable.size.height,
                      .vsync = drawable.swap_interval != 0 && !settings().opengl_vsync_off,
                      .interval_was_set = std::exchange(drawable.interval_was_set, false)};
  drawables.set(handle, drawable);
  return target;
}

}  // namespace

PacedSwap::PacedSwap(const WindowSystem& system, void* display, std::uint64_t drawable) {
  if (++swap_depth > 1 || system.current_drawable() != drawable) return;
  context_ = system.current_context();
  Session* session = context_ != nullptr ? Session::get() : nullptr;
  if (session == nullptr) return;
  const Session::Present present =
      session->before_present(target_of_swap(system, display, drawable));
  if (!present.paced) return;
  session_ = session;
  const std::lock_guard lock(measured.mutex);
  measured.attach(system, drawable, session->pacer());
  if (measured.window != nullptr) {
    measured.window->set_present_mode(present.hidden_vsync ? TACTUS_PRESENT_MODE_FIFO
                                                           : TACTUS_PRESENT_MODE_UNKNOWN);
    measured.window->before_present(present.frame);
  }
  tactus_opengl* timer = measured.timer_of(context_);
  adapters::opengl::leave_out_sleep(timer, present.longest_sleep.begin, present.longest_sleep.end);
  tactus_opengl_before_present(timer, present.frame);
  if (timer == nullptr) unmeasured_frame_ = present.frame, begin_ = tactus_now();
}

PacedSwap::~PacedSwap() {
  --swap_depth;
  if (session_ == nullptr) return;
  if (unmeasured_frame_ != 0) {
    tactus_report_present(session_->pacer(), unmeasured_frame_, begin_, tactus_now());
  }
  std::unique_lock lock(measured.mutex);
  tactus_opengl_after_present(measured.timer_of(context_));
  const tactus_adapter_status status = measured.status(context_);
  lock.unlock();
  begin_opengl_frame(session_->after_present(status));
}

void begin_opengl_frame(std::uint64_t frame) {
  if (frame == 0) return;
  const std::lock_guard lock(measured.mutex);
  if (measured.system == nullptr) return;
  tactus_opengl_begin_frame(measured.timer_of(measured.system->current_context()), frame);
}

void note_swap_interval(std::uint64_t handle, int interval) {
  Drawable drawable = drawables.get(handle).value_or(Drawable{});
  drawable.swap_interval = interval;
  drawable.interval_was_set = true;
  drawables.set(handle, drawable);
}

void forget_context(const void* context) {
  if (Session::get() == nullptr) return;
  const std::lock_guard lock(measured.mutex);
  for (Measured::GpuTimer& timer : measured.timers) {
    if (timer.context == context) tactus_opengl_abandon(std::exchange(timer, {}).adapter);
  }
}

void forget_every_context() {
  if (Session::get() == nullptr) return;
  const std::lock_guard lock(measured.mutex);
  for (Measured::GpuTimer& timer : measured.timers) {
    tactus_opengl_abandon(std::exchange(timer, {}).adapter);
  }
}

void forget_drawable(std::uint64_t handle) {
  drawables.erase(handle);
  Session* session = Session::get();
  if (session == nullptr) return;
  const std::lock_guard lock(measured.mutex);
  if (handle == 0 || handle != measured.drawable) return;
  measured.drop_window();
  session->forget(nullptr, handle);
}

}  // namespace tactus::runtime
