#include "runtime/opengl/swap.hpp"

#include <tactus/clock.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <new>
#include <utility>

#include "adapters/common/window_feedback.hpp"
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

  std::mutex mutex;  ///< Never held through a swap or a wait.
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

  void attach(const Drawable& next, tactus_pacer* pacer) {
    if (next.handle != drawable) {
      drop_window();
      drawable = next.handle;
      window = new (std::nothrow) adapters::WindowFeedback(pacer, next.window_of(next.handle));
    }
    if (std::ranges::find(timers, next.context, &GpuTimer::context) != timers.end()) return;
    const auto unused = std::ranges::find(timers, nullptr, &GpuTimer::context);
    if (unused == timers.end()) return;
    unused->context = next.context;
    tactus_opengl_create(pacer, next.loader, nullptr, &unused->adapter);
  }

  [[nodiscard]] tactus_adapter_status status(const void* context) const {
    const tactus_adapter_status timer = tactus_opengl_status(timer_of(context));
    tactus_adapter_status both = window != nullptr ? window->status() : timer;
    both.gpu_problem = timer.gpu_problem;
    return both;
  }
};

constinit Measured measured;
constinit HandleTable<int> swap_intervals;  ///< Of the drawables that were given one.

/// One swap can pass through us twice, with another overlay in between.
thread_local int swap_depth = 0;

}  // namespace

PacedSwap::PacedSwap(const Drawable& drawable) : drawable_(drawable) {
  if (++swap_depth > 1 || drawable.context == nullptr) return;
  Session* session = Session::get();
  if (session == nullptr) return;
  const bool vsync =
      swap_intervals.get(drawable.handle).value_or(1) != 0 && !settings().opengl_vsync_off;
  const auto [paced, frame] =
      session->before_present({.api = "OpenGL", .handle = drawable.handle, .vsync = vsync});
  if (!paced) return;
  session_ = session;
  const std::lock_guard lock(measured.mutex);
  measured.attach(drawable, session->pacer());
  if (measured.window != nullptr) measured.window->before_present(frame);
  tactus_opengl* timer = measured.timer_of(drawable.context);
  tactus_opengl_before_present(timer, frame);
  if (timer == nullptr) unmeasured_frame_ = frame, begin_ = tactus_now();
}

PacedSwap::~PacedSwap() {
  --swap_depth;
  if (session_ == nullptr) return;
  if (unmeasured_frame_ != 0) {
    tactus_report_present(session_->pacer(), unmeasured_frame_, begin_, tactus_now());
  }
  std::unique_lock lock(measured.mutex);
  tactus_opengl_after_present(measured.timer_of(drawable_.context));
  const tactus_adapter_status status = measured.status(drawable_.context);
  lock.unlock();
  const std::uint64_t frame = session_->after_present(status);
  lock.lock();
  tactus_opengl_begin_frame(measured.timer_of(drawable_.context), frame);
}

void note_swap_interval(std::uint64_t drawable, int interval) {
  swap_intervals.set(drawable, interval);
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
  swap_intervals.erase(handle);
  Session* session = Session::get();
  if (session == nullptr) return;
  const std::lock_guard lock(measured.mutex);
  if (handle == 0 || handle != measured.drawable) return;
  measured.drop_window();
  session->forget(nullptr, handle);
}

}  // namespace tactus::runtime
