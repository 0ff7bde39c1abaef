#pragma once

#include <vector>

#include "library/record/frame.hpp"
#include "tools/windows/plain_window.hpp"

namespace tactus::adapters {

struct PlainLoop {
  std::vector<Frame> frames;
  tactus_adapter_status status{};
  std::optional<double> advertised_hz;
};

/// Presents frames to a new plain window for a while, each after `work` of game time. Throws,
/// saying why, if there is no display or it gives no display times.
PlainLoop run_plain_loop(tactus_mode mode, Ns duration, Ns work);

}  // namespace tactus::adapters
