#pragma once

#include <functional>
#include <span>
#include <vector>

#include "world.hpp"

namespace tactus::bench {

struct PlayedFrame {
  Ns asked = 0;  ///< When the engine could have started it.
  Ns start = 0;
  Ns delta = 0;
  Ns ready = 0;
  Ns displayed = kUnknown;  ///< kUnknown if a later frame replaced it.
};

/// Is called as each frame begins, with its index.
using Watcher = std::function<void(std::size_t frame, tactus_pacer* pacer)>;

/// Runs the work through the world's engine and display in virtual time, around a real pacer. The
/// engine shares no code with the pacer's model of one, nor with the simulator's.
std::vector<PlayedFrame> play(const World& world, std::span<const sim::Work> work, tactus_mode mode,
                              const Watcher& watcher = {});

}  // namespace tactus::bench
