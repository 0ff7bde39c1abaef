#pragma once

#include <vector>

#include "feedback/clients/plain_window.hpp"
#include "record/frame.hpp"

namespace tactus::feedback {

struct PlainLoop {
  std::vector<Frame> frames;
  tactus_adapter_status status{};
  std::optional<double> advertised_hz;
};

/// Presents frames to a new plain window for a while, each after `work` of game time. Throws,
/// saying why, if there is no display or it gives no display times.
PlainLoop run_plain_loop(tactus_mode mode, Ns duration, Ns work);

}  // namespace tactus::feedback
