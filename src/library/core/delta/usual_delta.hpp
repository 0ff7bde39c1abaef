#pragma once

#include <array>
#include <cstddef>

#include "library/base/time.hpp"
#include "library/core/delta/sorted_times.hpp"
#include "library/core/delta/tuning.hpp"

namespace tactus::core {

/// How long a frame takes at the present frame rate, jitter and hitches aside.
class UsualDelta {
 public:
  /// Takes the next raw delta, which is positive.
  void observe(Ns raw);

  [[nodiscard]] Ns value() const { return usual_; }

  /// Whether the latest frame was short because a hitch had emptied the pipeline.
  [[nodiscard]] bool refilling() const { return refilling_; }

 private:
  static constexpr std::size_t kWindow = tuning::delta::kWindowFrames;

  struct Sample {
    Ns raw;
    Ns levelled;  ///< After a hitch has given its excess to the short frames that follow it.
    bool hitch;
  };

  Sample& back(std::size_t age) { return samples_[(newest_ - age) % kWindow]; }
  [[nodiscard]] const Sample& back(std::size_t age) const {
    return samples_[(newest_ - age) % kWindow];
  }

  [[nodiscard]] bool settled() const { return size_ >= tuning::delta::kConfirmLargeChangeFrames; }
  void undo_slowdown();
  bool level_refill();
  [[nodiscard]] bool rate_changed() const;
  [[nodiscard]] std::size_t frames_like_the_latest() const;
  void restart_from_last(std::size_t frames);
  void sort_window();

  std::array<Sample, kWindow> samples_{};
  SortedTimes<kWindow> sorted_;  ///< The levelled times of the latest `size_` samples.
  std::size_t newest_ = 0;
  std::size_t size_ = 0;
  std::size_t streak_ = 0;  ///< Consecutive frames on one side of the usual delta.
  int side_ = 0;
  Ns usual_ = 0;
  Ns before_slowdown_ = 0;  ///< The usual delta before a slowdown that may yet prove a hitch.
  bool refilling_ = false;
};

}  // namespace tactus::core
