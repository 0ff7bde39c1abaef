#pragma once

#include <array>

#include "library/core/logged_frame.hpp"
#include "library/core/work/tuning.hpp"

namespace tactus::core {

/// Finds work that comes back every so many frames, such as a shadow map that is redrawn on every
/// tenth, and says how much of it a frame will have.
class HeavyFramePattern {
 public:
  /// Takes each frame in order, with how much longer than the level it took. `deviation` is the
  /// usual size of that for frames that are not heavy.
  void observe(FrameId id, double excess, double deviation);

  /// How much longer than the level this frame should take.
  [[nodiscard]] double extra_work(FrameId id) const {
    return mean_extra_work_ > 0 ? extra_work_[place_of(id)] : 0;
  }
  /// What is left after that, on average, at this point of the cycle. It is too small to trust
  /// outright, so the regression weighs it.
  [[nodiscard]] double usual_excess(FrameId id) const {
    return cycle_ > 0 ? usual_excess_[place_of(id)] : 0;
  }
  [[nodiscard]] double mean_extra_work() const { return mean_extra_work_; }
  /// The pattern's length in frames; 0 if no frame is expected to be heavy.
  [[nodiscard]] std::size_t cycle() const { return mean_extra_work_ > 0 ? cycle_ : 0; }

 private:
  static constexpr std::size_t kLags = tuning::pattern::kLongestCycleFrames + 1;
  static constexpr std::size_t kHistory = 2 * kLags;

  void choose_cycle();
  void learn_place_in_cycle(std::size_t place, double excess, double deviation);
  /// Dividing in 32 bits is quicker, and disturbs the cycle only once in four billion frames.
  [[nodiscard]] std::size_t place_of(FrameId id) const {
    return static_cast<std::uint32_t>(id) % static_cast<std::uint32_t>(cycle_);
  }
  /// 1 is the latest frame.
  [[nodiscard]] float excess_before(std::size_t frames) const {
    return excess_[newest_ + frames - 1];
  }

  /// The latest frames' excess, newest first from `newest_`. It is stored twice over, so that they
  /// can be read without wrapping.
  std::array<float, 2 * kHistory> excess_{};
  std::size_t newest_ = 0;
  std::size_t observed_ = 0;
  /// The mean difference between frames that are 1, 2, 3... apart.
  std::array<float, kLags> difference_{};
  std::size_t cycle_ = 0;
  std::array<double, kLags> extra_work_{};  ///< For each frame of the cycle.
  std::array<double, kLags> usual_excess_{};
  double mean_extra_work_ = 0;
};

}  // namespace tactus::core
