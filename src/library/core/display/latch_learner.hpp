#pragma once

#include <cstdint>

#include "library/core/display/tuning.hpp"

namespace tactus::core {

/// Learns from hits and misses how long before a vblank a frame must be ready. A compositor's extra
/// refresh is simply a longer latch, and so is work that the engine does not report.
///
/// A frame's "margin" is how long before a vblank it was ready. All times are in nanoseconds.
class LatchLearner {
 public:
  enum class State : std::uint8_t {
    kHolding,   ///< The estimate rests just above the longest margin that missed, or at 0.
    kRising,    ///< Frames keep missing, so it rises in growing steps.
    kSettling,  ///< The misses have stopped, and it gives back what it overshot.
    kTesting,   ///< It falls until a frame misses, to see whether the latch is still there.
  };

  explicit LatchLearner(double period = 0) : period_(period) {}

  /// A frame with this margin was shown at its vblank.
  void hit(double margin);
  /// A frame with this margin was not shown at its vblank, though that was free.
  void miss(double margin);
  /// The latch is known to be at least this long.
  void raise_to(double latch);
  /// Something has changed that may have shortened the latch.
  void test_now();

  /// Without GPU reports the latch includes the GPU's work, and varies with it.
  void set_includes_work(bool includes_work) { includes_work_ = includes_work; }

  [[nodiscard]] double latch() const { return latch_; }
  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] double period() const { return period_; }

 private:
  void enter(State state);
  void hold_above(double missed_margin);
  void rise_above(double missed_margin);
  [[nodiscard]] double clearance() const;
  [[nodiscard]] double frames_until_test() const;

  double period_;
  bool includes_work_ = false;

  State state_ = State::kHolding;
  std::uint64_t frames_in_state_ = 0;
  double latch_ = 0;
  double missed_margin_ = 0;  ///< The longest margin that is believed to miss.
  double step_ = 0;           ///< Of the rise, or of the test.

  // These tell a longer latch from a compositor's stall.
  double closest_hit_ = tuning::latch::kLongestNs;
  double last_miss_ = 0;
  std::uint64_t frames_since_miss_ = 0;

  // These decide when to test.
  double test_interval_ = tuning::latch::kFirstTestFrames;
  double shortest_held_latch_ = tuning::latch::kLongestNs;
  std::uint64_t frames_since_cut_in_ = 0;  ///< 0 unless a compositor has cut in.
};

}  // namespace tactus::core
