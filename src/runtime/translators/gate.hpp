#pragma once

#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::runtime {

/// Decides when to hold a Direct3D game, whose own thread makes no Vulkan call.
///
/// A translator lets the game run a few frames ahead: its Present call for frame N returns once one
/// of the translator's threads has signalled that frame N - depth is over. That thread first waits
/// in a Vulkan call, so by returning late from it we choose when frame N + 1 starts. Nothing is set
/// that could not be undone: a signal that is let through at once changes nothing.
///
/// Presents and signals are numbered alike. Nobody tells us the depth. It is how many more presents
/// come while a signal is outstanding.
class Gate {
 public:
  enum class Step : std::uint8_t {
    kLetThrough,
    kAwaitPresent,  ///< The game has yet to reach the Present call that this signal ends.
    kBeginFrame,    ///< It is in that call: wait for the frame's start, then let it through.
  };

  /// Whether signals are passing, so that frames can begin here.
  [[nodiscard]] bool in_use() const;

  /// Returns whether the game goes straight on to its next frame.
  bool present(std::uint64_t number, Ns now);

  /// Ask again after each present. `holds_resources` says that the signalling thread also frees
  /// memory and results which the game may need before it can present.
  Step step_for(std::uint64_t signal, bool holds_resources);
  /// How long to await a present.
  [[nodiscard]] Ns patience() const;
  void ran_out_of_patience(std::uint64_t signal, bool holds_resources, Ns now);
  /// After kBeginFrame.
  void frame_began();
  void let_through(std::uint64_t signal);

  /// For each frame: whether the pacer held it, or would have.
  void note_frame(bool wants_hold);
  /// A cap is kept whatever it costs.
  void set_capped(bool capped) { capped_ = capped; }

  /// Whether a thread is waiting to begin a frame that the game has begun without it.
  [[nodiscard]] bool was_overtaken() const {
    return beginning_after_ != 0 && presents_ > beginning_after_;
  }

  /// When a frame's CPU work ended. If the presenting thread was itself waiting until `resumed`,
  /// just before the present, the work ended at some earlier time that we did not see.
  Ns end_of_work(Ns start, Ns resumed, Ns present);

 private:
  [[nodiscard]] bool holds_signals() const { return capped_ || frames_since_wanted_ < kIdleFrames; }
  [[nodiscard]] bool is_resting() const { return presents_ < rest_until_present_ && !capped_; }

  /// Signals are let through again after this many frames needed no hold. Holding one makes the
  /// game wait until the translator has caught up with it, which a CPU-bound game cannot spare.
  static constexpr int kIdleFrames = 30;

  std::uint64_t presents_ = 0;
  std::uint64_t signals_ = 0;  ///< The newest that was let through.
  std::uint64_t depth_ = 0;
  std::uint64_t begun_after_ = 0;      ///< The present that the newest frame follows.
  std::uint64_t beginning_after_ = 0;  ///< The same while a thread waits to begin it; else 0.
  std::uint64_t give_way_at_ = 0;      ///< Until a later present comes, no signal is held.
  Ns last_present_ = kUnknown;
  Ns usual_interval_ = 0;
  Ns work_ = 0;
  bool capped_ = false;

  int frames_since_wanted_ = kIdleFrames;
  std::uint64_t engaged_at_ = 0;
  std::uint64_t idle_until_present_ = 0;
  std::uint64_t idle_frames_ = 0;

  Ns gave_way_ = kUnknown;  ///< When, if the game may have been stalled by our hold.
  int suspicion_ = 0;
  std::uint64_t rest_until_present_ = 0;
  std::uint64_t rest_frames_ = 0;
};

}  // namespace tactus::runtime
