// A thin C++ wrapper: it owns the C API's objects and adds nothing else. It needs C++11 and never
// throws. An object whose config was refused is false, says why in result(), and does nothing.
#ifndef TACTUS_TACTUS_HPP
#define TACTUS_TACTUS_HPP

#include <tactus/tactus.h>

#include <memory>

namespace tactus {
namespace detail {

template <typename Object, void (*Destroy)(Object*)>
class Owner {
 public:
  explicit operator bool() const noexcept { return object_ != nullptr; }
  tactus_result result() const noexcept { return result_; }
  /// For the C API, and for the adapters.
  Object* get() const noexcept { return object_.get(); }

 protected:
  template <typename Create, typename... Arguments>
  explicit Owner(Create create, Arguments... arguments) noexcept {
    Object* object = nullptr;
    result_ = create(arguments..., &object);
    object_.reset(object);
  }

  /// Ends the object early, by a call that has a result.
  tactus_result end(tactus_result (*destroy)(Object*)) noexcept {
    if (object_) result_ = destroy(object_.release());
    return result_;
  }

 private:
  struct Deleter {
    void operator()(Object* object) const noexcept { Destroy(object); }
  };

  std::unique_ptr<Object, Deleter> object_;
  tactus_result result_;
};

inline void destroy_recorder(tactus_recorder* recorder) noexcept {
  tactus_recorder_destroy(recorder);
}

}  // namespace detail

class Pacer : public detail::Owner<tactus_pacer, tactus_pacer_destroy> {
 public:
  explicit Pacer(const tactus_pacer_config& config = tactus_pacer_default_config()) noexcept
      : Owner(tactus_pacer_create, &config) {}

  tactus_result configure(const tactus_pacer_config& config) noexcept {
    return tactus_pacer_configure(get(), &config);
  }
  tactus_pacer_config config() const noexcept { return tactus_pacer_get_config(get()); }
  void reset() noexcept { tactus_pacer_reset(get()); }
  tactus_status status() const noexcept { return tactus_pacer_status(get()); }
  tactus_stats stats() const noexcept { return tactus_pacer_stats(get()); }
  tactus_result frame_times(uint64_t frame_id, tactus_frame_times& times) const noexcept {
    return tactus_pacer_frame_times(get(), frame_id, &times);
  }
  void set_sink(tactus_frame_sink sink, void* user) noexcept {
    tactus_pacer_set_sink(get(), sink, user);
  }

  tactus_frame wait_frame() noexcept { return tactus_wait_frame(get()); }
  void wake() noexcept { tactus_pacer_wake(get()); }
  int64_t next_start(int64_t now_ns) noexcept { return tactus_next_start(get(), now_ns); }
  tactus_frame begin_frame(int64_t now_ns) noexcept { return tactus_begin_frame(get(), now_ns); }
  int64_t next_present(uint64_t frame_id, uint32_t image, int64_t now_ns) noexcept {
    return tactus_next_present(get(), frame_id, image, now_ns);
  }
  void wait_present(uint64_t frame_id, uint32_t image = 0) noexcept {
    tactus_wait_present(get(), frame_id, image);
  }
  void expect_extra_work(tactus_stage stage, int64_t extra_ns) noexcept {
    tactus_expect_extra_work(get(), stage, extra_ns);
  }

  void report_stage(uint64_t frame_id, tactus_stage stage, int64_t begin_ns,
                    int64_t end_ns) noexcept {
    tactus_report_stage(get(), frame_id, stage, begin_ns, end_ns);
  }
  void report_span(uint64_t frame_id, tactus_stage stage, int64_t begin_ns,
                   int64_t end_ns) noexcept {
    tactus_report_span(get(), frame_id, stage, begin_ns, end_ns);
  }
  void report_present(uint64_t frame_id, int64_t begin_ns, int64_t end_ns) noexcept {
    tactus_report_present(get(), frame_id, begin_ns, end_ns);
  }
  void report_displayed(uint64_t frame_id, int64_t display_ns) noexcept {
    tactus_report_displayed(get(), frame_id, display_ns);
  }
  void report_generated(uint64_t frame_id, uint32_t image, int64_t display_ns) noexcept {
    tactus_report_generated(get(), frame_id, image, display_ns);
  }
  void report_input(uint64_t frame_id, int64_t input_ns) noexcept {
    tactus_report_input(get(), frame_id, input_ns);
  }
  void report_discarded(uint64_t frame_id) noexcept { tactus_report_discarded(get(), frame_id); }
  void report_presentation(const tactus_presentation& presentation) noexcept {
    tactus_report_presentation(get(), &presentation);
  }
  void report_vblank(int64_t vblank_ns) noexcept { tactus_report_vblank(get(), vblank_ns); }
  void report_refresh(int64_t period_ns) noexcept { tactus_report_refresh(get(), period_ns); }
};

/// Reports its own lifetime as a stage of a frame.
class StageScope {
 public:
  StageScope(Pacer& pacer, uint64_t frame_id, tactus_stage stage) noexcept
      : pacer_(pacer.get()), frame_id_(frame_id), stage_(stage), begin_ns_(tactus_now()) {}
  ~StageScope() { tactus_report_stage(pacer_, frame_id_, stage_, begin_ns_, tactus_now()); }
  StageScope(const StageScope&) = delete;
  StageScope& operator=(const StageScope&) = delete;

 private:
  tactus_pacer* pacer_;
  uint64_t frame_id_;
  tactus_stage stage_;
  int64_t begin_ns_;
};

class Recorder : public detail::Owner<tactus_recorder, detail::destroy_recorder> {
 public:
  Recorder(Pacer& pacer, const char* path,
           const tactus_recorder_config& config = tactus_recorder_default_config()) noexcept
      : Owner(tactus_recorder_create, pacer.get(), path, &config) {}

  tactus_recorder_status status() const noexcept { return tactus_recorder_get_status(get()); }
  /// Ends the recording, as the destructor would, and says whether the file has every frame.
  tactus_result close() noexcept { return end(tactus_recorder_destroy); }
};

class VsyncClock : public detail::Owner<tactus_vsync_clock, tactus_vsync_clock_destroy> {
 public:
  explicit VsyncClock(int64_t period_hint_ns = 0) noexcept
      : Owner(tactus_vsync_clock_create, period_hint_ns) {}

  void observe(int64_t vblank_ns) noexcept { tactus_vsync_clock_observe(get(), vblank_ns); }
  tactus_vsync_estimate estimate() const noexcept { return tactus_vsync_clock_estimate(get()); }
  int64_t next(int64_t time_ns) const noexcept { return tactus_vsync_clock_next(get(), time_ns); }
  tactus_tick dequeue(int64_t now_ns) noexcept { return tactus_vsync_clock_dequeue(get(), now_ns); }
};

class Smoother : public detail::Owner<tactus_smoother, tactus_smoother_destroy> {
 public:
  explicit Smoother(
      const tactus_smoother_config& config = tactus_smoother_default_config()) noexcept
      : Owner(tactus_smoother_create, &config) {}

  tactus_result configure(const tactus_smoother_config& config) noexcept {
    return tactus_smoother_configure(get(), &config);
  }
  void reset() noexcept { tactus_smoother_reset(get()); }
  int64_t smooth(int64_t raw_delta_ns) noexcept { return tactus_smooth_delta(get(), raw_delta_ns); }
  int64_t owed_ns() const noexcept { return tactus_smoother_owed_ns(get()); }
};

class FixedStep : public detail::Owner<tactus_fixed_step, tactus_fixed_step_destroy> {
 public:
  explicit FixedStep(
      const tactus_fixed_step_config& config = tactus_fixed_step_default_config()) noexcept
      : Owner(tactus_fixed_step_create, &config) {}

  void reset() noexcept { tactus_fixed_step_reset(get()); }
  tactus_steps advance(int64_t delta_ns) noexcept {
    return tactus_fixed_step_advance(get(), delta_ns);
  }
};

}  // namespace tactus

#endif
