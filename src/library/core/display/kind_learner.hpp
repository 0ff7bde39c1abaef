#pragma once

#include "library/core/display/flip.hpp"

namespace tactus::core {

/// Infers whether flips keep to a grid of vblanks or follow the frames, for when nobody has said.
///
/// A variable display with a full queue looks just like a fixed one. Only a frame that finds the
/// display idle tells them apart: it either waits for the grid, or is shown as soon as it is ready.
class KindLearner {
 public:
  enum class State : std::uint8_t {
    kUnknown,
    kFollowsGrid,    ///< A fixed display.
    kFollowsFrames,  ///< A variable or an immediate one.
  };

  /// What the other learners have made of a flip.
  struct Context {
    Ns shortest_wait = 0;
    bool grid_is_expected =
        false;  ///< The flip's grid has the period that we were told or measured.
    bool rate_is_advertised = false;
    bool vblank_moved = false;  ///< The display has just been seen to wait for a late frame.
  };

  void observe(const Flip& flip, const Context& context);

  [[nodiscard]] State state() const { return state_; }

 private:
  /// The state that this flip is a sign of, or kUnknown.
  State sign_in(const Flip& flip, const Context& context);

  State state_ = State::kUnknown;
  int contrary_signs_ = 0;
  std::uint64_t run_length_ = 0;  ///< Flips in a row on a grid, or in a row off any.
  Flip previous_;
};

}  // namespace tactus::core
