#pragma once

// When frames start against the vblanks of a fixed display, which tells a loop that the display
// wakes from one that a timer does.

#include "tools/analysis/clues.hpp"

namespace tactus::analysis {

enum class Starts : std::uint8_t {
  kNotKnown,
  kAtVblank,
  kClearOfVblank,
  kDrifting,  ///< They slide one way, as those of any timer do in the end.
};

/// Of the frames from `first` up to `end`.
Starts starts_of(const Clues& clues, std::size_t first, std::size_t end);

}  // namespace tactus::analysis
