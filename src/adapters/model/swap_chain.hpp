#pragma once

#include <array>
#include <cstddef>

#include "adapters/model/display.hpp"

namespace tactus::model {

struct Presented {
  Ns flip = 0;       ///< When it leaves the queue, which frees a buffer.
  Ns displayed = 0;  ///< Later than the flip if a compositor takes it.
  /// The compositor had not yet taken the previous frame, which is now never displayed.
  bool replaces_previous = false;
};

/// The queue between the GPU and a display, with or without a compositor. Time is an argument.
class SwapChain {
 public:
  static constexpr std::size_t kMaxFramesInFlight = 16;

  SwapChain(const DisplaySpec& display, bool composed) : display_(display), composed_(composed) {
    flips_.fill(kUnknown);
  }

  /// Queues the next frame, which is ready at the given time.
  Presented present(Ns ready);
  /// The same for a generated image, which has a buffer of the generator's and is no frame in
  /// flight.
  Presented present_generated(Ns ready);

  /// The flip of the frame `back` before the next one (1 to kMaxFramesInFlight); kUnknown, which
  /// is before every time, if there was no such frame.
  [[nodiscard]] Ns flip_before(std::size_t back) const {
    return flips_[(presented_ - back) % kMaxFramesInFlight];
  }

  [[nodiscard]] Display& display() { return display_; }

 private:
  Display display_;
  bool composed_;
  std::array<Ns, kMaxFramesInFlight> flips_{};
  std::size_t presented_ = 0;
  Ns last_displayed_ = kUnknown;
};

}  // namespace tactus::model
