#include <tactus/clock.h>
#include <tactus/opengl.h>

#include <algorithm>
#include <array>
#include <optional>

#include "adapters/common/create.hpp"
#include "adapters/common/fifo.hpp"
#include "adapters/common/gpu_clock.hpp"
#include "adapters/common/reporter.hpp"
#include "adapters/common/window_feedback.hpp"
#include "adapters/opengl/functions.hpp"
#include "adapters/opengl/layer_calls.hpp"
#include "library/api/held_pacer.hpp"

namespace tactus::adapters::opengl {

struct Settings {
  tactus_opengl_loader loader;
  tactus_window window;
};

class Adapter {
 public:
  explicit Adapter(tactus_pacer* pacer) : pacer_(pacer) {}

  tactus_result start(const Settings& settings) {
    if (settings.loader == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
    loader_ = settings.loader;
    gpu_problem_ = load(loader_, gl_);
    if (gpu_problem_ == TACTUS_ERROR_GRAPHICS_API) return gpu_problem_;
    if (gpu_problem_ == TACTUS_OK) {
      gl_.gen_queries(static_cast<int>(queries_.size()), queries_.data());
      clock_ = GpuClock(1, static_cast<unsigned>(gl_.timestamp_bits));
    }
    window_.emplace(pacer_.get(), settings.window);
    return TACTUS_OK;
  }

  void release_queries() {
    // Loading again finds nothing if the context has gone, and the library may have gone with it.
    if (gpu_problem_ != TACTUS_OK || load(loader_, gl_) != TACTUS_OK) return;
    collect();
    gl_.delete_queries(static_cast<int>(queries_.size()), queries_.data());
  }

  void begin_frame(std::uint64_t frame) {
    if (gpu_problem_ != TACTUS_OK) return;
    collect();
    open_.reset();
    if (spans_.full() || frame == 0) return;
    open_ = {frame, tactus_now(), queries_[2 * next_pair_], queries_[2 * next_pair_ + 1]};
    gl_.query_counter(open_->begin_query, kTimestamp);
  }

  void leave_out_sleep(Ns begin, Ns end) {
    if (open_) open_->sleep_begin = begin, open_->sleep_end = end;
  }

  void hold_only_first_image() { holds_every_image_ = false; }

  void before_present(std::uint64_t frame_id) {
    const Image image = images_.next(pacer_.get(), frame_id);
    const std::uint64_t frame = image.index == 0 ? image.frame : 0;
    if (frame != 0 && (!open_ || open_->frame != frame)) {
      begin_frame(frame);
      if (open_) open_->begun_at_present = true;
    }
    if (open_ && open_->frame == frame) {
      gl_.query_counter(open_->end_query, kTimestamp);
      spans_.push(*open_);
      next_pair_ = (next_pair_ + 1) % kSpans;
    }
    open_.reset();
    presenting_ = frame;
    present_begin_ = tactus_now();
    if (image.index == 0 || holds_every_image_) hold(image);
    window_->before_present(image.packed());
  }

  void after_present() {
    if (presenting_ != 0)
      tactus_report_present(pacer_.get(), presenting_, present_begin_, tactus_now());
    presenting_ = 0;
    collect();
  }

  [[nodiscard]] tactus_adapter_status status() const {
    tactus_adapter_status status = window_->status();
    status.gpu_problem = gpu_problem_;
    return status;
  }

 private:
  struct Span {
    std::uint64_t frame;
    Ns issued;
    unsigned begin_query;
    unsigned end_query;
    bool begun_at_present = false;
    Ns sleep_begin = 0;
    Ns sleep_end = 0;
  };
  static constexpr std::size_t kSpans = 16;

  void hold(const Image& image) {
    const Ns now = tactus_now();
    if (tactus_next_present(pacer_.get(), image.frame, image.index, now) <= now) return;
    if (gl_.flush != nullptr) gl_.flush();  // Or the GPU would not begin until the swap.
    tactus_wait_present(pacer_.get(), image.frame, image.index);
  }

  [[nodiscard]] std::uint64_t query(unsigned object, unsigned name) const {
    std::uint64_t value = 0;
    gl_.get_query_object(object, name, &value);
    return value;
  }

  [[nodiscard]] std::int64_t integer(unsigned name) const {
    std::int64_t value = 0;
    gl_.get_integer64(name, &value);
    return value;
  }

  void collect() {
    if (spans_.empty()) return;
    // While a query buffer is bound, results are written into it.
    const auto bound =
        gl_.bind_buffer != nullptr ? static_cast<unsigned>(integer(kQueryBufferBinding)) : 0;
    if (bound != 0) gl_.bind_buffer(kQueryBuffer, 0);
    while (!spans_.empty() && query(spans_.front().end_query, kQueryResultAvailable) != 0) {
      report(spans_.pop());
    }
    if (bound != 0) gl_.bind_buffer(kQueryBuffer, bound);
  }

  void report(const Span& span) {
    const Ns now = tactus_now();
    clock_.calibrate(now, [this] { return static_cast<std::uint64_t>(integer(kTimestamp)); });
    const Ns end = clock_.to_time(query(span.end_query, kQueryResult));
    // The GPU's clock can jump. Asking OpenGL ES whether it did would hide that from the program.
    if (end < span.issued - kMillisecond || end > now + kMillisecond) return;
    const Ns ready = std::clamp(end, span.issued, now);
    // Most of a frame's commands reach the GPU with the swap, and run once the last frame's have.
    Ns begin =
        span.begun_at_present ? last_ready_ : clock_.to_time(query(span.begin_query, kQueryResult));
    last_ready_ = ready;
    begin = std::clamp(begin, span.issued, ready);
    if (begin < span.sleep_begin && span.sleep_begin < ready) {
      tactus_report_span(pacer_.get(), span.frame, TACTUS_STAGE_GPU, begin, span.sleep_begin);
    }
    begin = std::clamp(span.sleep_end, begin, ready);
    tactus_report_stage(pacer_.get(), span.frame, TACTUS_STAGE_GPU, begin, ready);
  }

  api::HeldPacer pacer_;
  tactus_opengl_loader loader_ = nullptr;
  Functions gl_;
  tactus_result gpu_problem_ = TACTUS_ERROR_NO_GPU_TIMESTAMPS;
  GpuClock clock_;
  std::array<unsigned, 2 * kSpans> queries_{};
  std::size_t next_pair_ = 0;
  std::optional<Span> open_;
  Fifo<Span, kSpans> spans_;
  std::optional<WindowFeedback> window_;
  std::uint64_t presenting_ = 0;
  Ns present_begin_ = 0;
  Ns last_ready_ = 0;
  ImageCounter images_;
  bool holds_every_image_ = true;
};

}  // namespace tactus::adapters::opengl

struct tactus_opengl : tactus::adapters::opengl::Adapter {
  using Adapter::Adapter;
};

void tactus::adapters::opengl::leave_out_sleep(tactus_opengl* adapter, Ns begin, Ns end) {
  if (adapter != nullptr) adapter->leave_out_sleep(begin, end);
}

void tactus::adapters::opengl::hold_only_first_image(tactus_opengl* adapter) {
  if (adapter != nullptr) adapter->hold_only_first_image();
}

tactus_result tactus_opengl_create(tactus_pacer* pacer, tactus_opengl_loader loader,
                                   const tactus_window* window, tactus_opengl** adapter) {
  const tactus::adapters::opengl::Settings settings{loader,
                                                    window != nullptr ? *window : tactus_window{}};
  return tactus::adapters::create(pacer, &settings, adapter);
}

void tactus_opengl_destroy(tactus_opengl* adapter) {
  try {
    if (adapter != nullptr) adapter->release_queries();
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): they go with the context.
  }
  delete adapter;
}

void tactus_opengl_abandon(tactus_opengl* adapter) {
  delete adapter;
}

void tactus_opengl_begin_frame(tactus_opengl* adapter, uint64_t frame_id) {
  if (adapter != nullptr) adapter->begin_frame(frame_id);
}

void tactus_opengl_before_present(tactus_opengl* adapter, uint64_t frame_id) {
  if (adapter != nullptr) adapter->before_present(frame_id);
}

void tactus_opengl_after_present(tactus_opengl* adapter) {
  if (adapter != nullptr) adapter->after_present();
}

tactus_adapter_status tactus_opengl_status(const tactus_opengl* adapter) {
  return adapter != nullptr ? adapter->status()
                            : tactus::adapters::no_source(TACTUS_ERROR_NO_DISPLAY);
}
