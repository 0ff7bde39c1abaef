#include "library/core/display/kind_learner.hpp"

#include <cstdlib>

#include "library/core/display/tuning.hpp"

namespace tactus::core {

void KindLearner::observe(const Flip& flip, const Context& context) {
  const State sign = sign_in(flip, context);
  previous_ = flip;
  if (sign == State::kUnknown) return;
  contrary_signs_ = sign == state_ ? 0 : contrary_signs_ + 1;
  if (state_ == State::kUnknown || contrary_signs_ >= tuning::kind::kSignsToChange) {
    state_ = sign;
    contrary_signs_ = 0;
  }
}

KindLearner::State KindLearner::sign_in(const Flip& flip, const Context& context) {
  using namespace tuning::kind;
  const bool on_grid = flip.exactly_on_grid;
  run_length_ = on_grid == previous_.exactly_on_grid ? run_length_ + 1 : 1;

  // Some compositors of a fixed display move their vblanks too, but those advertise their rate.
  if (context.vblank_moved && !context.rate_is_advertised) return State::kFollowsFrames;
  if (!on_grid) {
    const bool shown_at_once = flip.gpu_reported && flip.wait < tuning::flips::kSameTime;
    return shown_at_once || run_length_ % kOffGridFlips == 0 ? State::kFollowsFrames
                                                             : State::kUnknown;
  }

  // Steady work makes a grid on any display, so the best sign is a frame that waited for the grid.
  const bool long_run = run_length_ % kOnGridFlips == 0;
  const bool wait_changed = std::abs(flip.wait - previous_.wait) > flip.noise;
  if (state_ == State::kUnknown && (wait_changed || context.grid_is_expected || long_run)) {
    return State::kFollowsGrid;
  }
  const bool waited_while_idle =
      flip.gpu_reported ? flip.vblanks > 1 && flip.wait > context.shortest_wait + flip.noise
                        : long_run;
  const bool after_discard = flip.first_frame_wait > flip.wait;
  return waited_while_idle || after_discard ? State::kFollowsGrid : State::kUnknown;
}

}  // namespace tactus::core
