#include "adapters/model/swap_chain.hpp"

namespace tactus::model {

Presented SwapChain::present(Ns ready) {
  const Presented presented = present_generated(ready);
  flips_[presented_++ % kMaxFramesInFlight] = presented.flip;
  return presented;
}

Presented SwapChain::present_generated(Ns ready) {
  const Ns flip = display_.flip(ready);
  if (!composed_) return {flip, flip};

  // A compositor takes the newest frame at a vblank, and shows it one refresh later.
  const DisplaySpec& spec = display_.spec();
  const Ns displayed = spec.kind == TACTUS_DISPLAY_VARIABLE
                           ? flip + to_ns(spec.period_ns)
                           : display_.next_vblank(display_.next_vblank(flip) + 1);
  const bool replaces_previous = displayed == last_displayed_;
  last_displayed_ = displayed;
  return {flip, displayed, replaces_previous};
}

}  // namespace tactus::model
