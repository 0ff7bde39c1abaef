#pragma once

#include <cstdint>

#include "tools/report/document.hpp"
#include "tools/wheel/simulation.hpp"

namespace tactus::wheel {

struct Options {
  Controls controls;
  Ns duration = 0;           ///< 0 runs until the window is closed.
  std::uint64_t frames = 0;  ///< Likewise.
  Ns hitch = 50 * kMillisecond;
  std::uint64_t hitch_every = 0;  ///< In frames; 0 leaves hitches to the key.
};

/// Shows the wheel, and returns what it measured: a run for the paced frames, and one for the
/// unpaced.
report::Document run(const Options& options);

}  // namespace tactus::wheel
