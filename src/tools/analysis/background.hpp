#pragma once

#include <future>

namespace tactus::analysis {

/// Runs a pass over a run on another thread, if the run is long enough to repay starting one.
template <typename Pass>
auto in_background(std::size_t frames, Pass pass) {
  constexpr std::size_t kWorthAThread = 50'000;
  return std::async(frames < kWorthAThread ? std::launch::deferred : std::launch::async, pass);
}

}  // namespace tactus::analysis
