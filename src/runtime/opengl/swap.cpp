#include "runtime/opengl/swap.hpp"

#include <tactus/clock.h>

#include <atomic>
#include <mutex>

#include "runtime/session.hpp"
#include "runtime/settings.hpp"

namespace tactus::runtime {
namespace {

/// The adapter of the paced drawable. Another thread may destroy that drawable at any time.
struct Measured {
  std::mutex mutex;  ///< Never held through a swap or a wait.
  Drawable drawable;
  tactus_opengl* adapter = nullptr;

  [[nodiscard]] tactus_opengl* adapter_of(const Drawable& other) const {
    return other.context == drawable.context && other.handle == drawable.handle ? adapter : nullptr;
  }

  void drop(const void* current_context) {
    if (current_context == drawable.context) {
      tactus_opengl_destroy(adapter);
    } else {
      tactus_opengl_abandon(adapter);
    }
    adapter = nullptr;
    drawable = {};
  }

  void attach(const Drawable& next, tactus_pacer* pacer) {
    if (next.context == drawable.context && next.handle == drawable.handle) return;
    drop(next.context);
    drawable = next;
    const tactus_window window = next.window_of(next.handle);
    tactus_opengl_create(pacer, next.loader, &window, &adapter);
  }
};

constinit Measured measured;
constinit std::atomic<bool> vsync = true;

/// One swap can pass through us twice, with another overlay in between.
thread_local int swap_depth = 0;

}  // namespace

PacedSwap::PacedSwap(const Drawable& drawable) : drawable_(drawable) {
  if (++swap_depth > 1 || drawable.context == nullptr) return;
  Session* session = Session::get();
  if (session == nullptr) return;
  const auto [paced, frame] = session->before_present(
      {.api = "OpenGL", .handle = drawable.handle, .vsync = vsync && !settings().opengl_vsync_off});
  if (!paced) return;
  session_ = session;
  const std::lock_guard lock(measured.mutex);
  measured.attach(drawable, session->pacer());
  tactus_opengl_before_present(measured.adapter, frame);
  if (measured.adapter == nullptr) unmeasured_frame_ = frame, begin_ = tactus_now();
}

PacedSwap::~PacedSwap() {
  --swap_depth;
  if (session_ == nullptr) return;
  if (unmeasured_frame_ != 0) {
    tactus_report_present(session_->pacer(), unmeasured_frame_, begin_, tactus_now());
  }
  std::unique_lock lock(measured.mutex);
  tactus_opengl_after_present(measured.adapter_of(drawable_));
  const tactus_adapter_status status = tactus_opengl_status(measured.adapter_of(drawable_));
  lock.unlock();
  const std::uint64_t frame = session_->after_present(status);
  lock.lock();
  tactus_opengl_begin_frame(measured.adapter_of(drawable_), frame);
}

void note_swap_interval(int interval) {
  vsync = interval != 0;
}

void forget_context(const void* context) {
  if (Session::get() == nullptr) return;
  const std::lock_guard lock(measured.mutex);
  if (context != nullptr && context == measured.drawable.context) measured.drop(nullptr);
}

void forget_drawable(std::uint64_t handle) {
  Session* session = Session::get();
  if (session == nullptr) return;
  const std::lock_guard lock(measured.mutex);
  if (handle == 0 || handle != measured.drawable.handle) return;
  measured.drop(nullptr);
  session->forget(nullptr, handle);
}

}  // namespace tactus::runtime
