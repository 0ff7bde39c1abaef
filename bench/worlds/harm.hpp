#pragma once

#include <span>
#include <vector>

#include "engine.hpp"

namespace tactus::bench {

/// What a player saw.
struct Seen {
  double fps = 0;  ///< Displayed.
  double latency_ms = 0;
  double longest_hold_ms = 0;  ///< Of all frames, scored or not.
};

/// Of the frames from `first` on.
Seen seen_in(std::span<const PlayedFrame> frames, std::size_t first = kUnscoredWorldFrames);

/// One world, with default settings and with pacing off.
struct Comparison {
  World world;
  Seen paced;
  Seen unpaced;

  [[nodiscard]] double rate_kept() const { return paced.fps / unpaced.fps; }
  [[nodiscard]] double latency_ratio() const { return paced.latency_ms / unpaced.latency_ms; }
  [[nodiscard]] bool latency_rose() const {
    return latency_ratio() > 1.05 && paced.latency_ms > unpaced.latency_ms + 0.5;
  }
};

Comparison try_world(const World& world, std::span<const sim::Work> work);

/// The worlds of `count` seeds in a row, on every core.
std::vector<Comparison> try_worlds(std::uint64_t first_seed, std::size_t count, Variety variety);

struct Harm {
  std::size_t worlds = 0;
  std::size_t lose_over_5_percent = 0;
  std::size_t lose_over_15_percent = 0;
  std::size_t latency_rose = 0;
  double least_rate_kept = 1;
  double mean_rate_kept = 0;
  double latency_ratio = 0;  ///< The geometric mean.
  double longest_hold_ms = 0;
};

Harm harm_in(std::span<const Comparison> comparisons);

}  // namespace tactus::bench
