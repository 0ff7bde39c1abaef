#pragma once

#include <tactus/presentation.h>
#include <tactus/window.h>

#include <atomic>
#include <cstdint>

#include "adapters/common/images.hpp"
#include "adapters/common/silence.hpp"
#include "library/api/held_pacer.hpp"
#include "library/base/time.hpp"

namespace tactus::adapters {

/// The status of an adapter that has no source of display times, and has not said that it times
/// the GPU.
constexpr tactus_adapter_status no_source(tactus_result problem) {
  return {.display_problem = problem, .gpu_problem = TACTUS_ERROR_NO_GPU_TIMESTAMPS};
}

/// Passes what one source of display times learns on to the pacer, and keeps its status. One thread
/// presents; the rest may come from any.
class Reporter {
 public:
  /// `silence` is the problem to name if the source never answers.
  Reporter(tactus_pacer* pacer, tactus_source source, tactus_result silence)
      : pacer_(pacer), source_(source), silence_(silence) {}

  void presented(Ns now);
  /// What to give as the frame in the report of this present.
  std::uint64_t count_image(std::uint64_t frame) {
    return images_.next(pacer_.get(), frame).packed();
  }
  /// Adds the mode and the refresh rate to what the source says of one present. Frame 0 is no
  /// frame, and a display time that is unknown is left so.
  void report(tactus_presentation presentation);
  void discarded(std::uint64_t frame) { report({.frame_id = frame, .discarded = 1}); }
  void set_mode(tactus_present_mode mode) { mode_ = mode; }
  /// A period that no display could have, such as 0, withdraws the one before.
  void advertised(Ns refresh_period, tactus_refresh_kind kind = TACTUS_REFRESH_ADVERTISED);
  void lost_display() { lost_ = true; }

  [[nodiscard]] tactus_adapter_status status() const;

 private:
  api::HeldPacer pacer_;
  ImageCounter images_;
  tactus_source source_;
  tactus_result silence_;
  Silence unanswered_;
  std::atomic<bool> overdue_ = false;
  std::atomic<bool> heard_ = false;
  std::atomic<bool> lost_ = false;
  std::atomic<tactus_present_mode> mode_ = TACTUS_PRESENT_MODE_UNKNOWN;
  std::atomic<tactus_refresh_kind> refresh_kind_ = TACTUS_REFRESH_UNSTATED;
  std::atomic<Ns> refresh_period_ = 0;
};

}  // namespace tactus::adapters
