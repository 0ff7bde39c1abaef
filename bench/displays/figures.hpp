#pragma once

#include <cstdio>
#include <stdexcept>
#include <vector>

#include "analysis/metrics.hpp"

namespace tactus::bench {

/// Prints the latency and rate of the frames after the first second, as a line of JSON.
inline void print_figures(std::vector<Frame> frames) {
  const Ns warm = frames.at(0).start + kSecond;
  std::erase_if(frames, [warm](const Frame& frame) { return frame.start < warm; });
  const analysis::Metrics metrics = analysis::measure({.frames = std::move(frames)});
  if (!metrics.latency_ms || !metrics.displayed_fps) throw std::runtime_error("too few frames");
  std::printf("{\"latency_ms\": {\"mean\": %.3f, \"p99\": %.3f}, \"displayed_fps\": %.3f}\n",
              metrics.latency_ms->mean, metrics.latency_ms->p99, *metrics.displayed_fps);
}

}  // namespace tactus::bench
