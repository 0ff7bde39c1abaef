#pragma once

#include <span>

#include "runtime/pauses.hpp"

namespace tactus::runtime {

/// What a frame's latency is counted from.
enum class InputBasis : std::uint8_t {
  kSeen,         ///< The game's input call, or its Anti-Lag or Reflex call.
  kStart,        ///< The moment that we let the game's thread go on.
  kOwnSleep,     ///< The end of its sleep before the work. It may have read input before that.
  kOtherThread,  ///< The moment that we let a thread go on which may not be the one that reads it.
  kBeforeOtherPacer,  ///< The same, but a translator's own pacer may then hold the game further.
};
inline constexpr std::size_t kInputBasisCount = 5;

/// Works out when a game with no hook read the input for a frame, from what its presenting thread
/// did between two presents.
class InputFinder {
 public:
  struct Input {
    Ns time = kUnknown;  ///< Unknown for kStart.
    InputBasis basis = InputBasis::kStart;
  };

  /// `pauses` lie between the two present calls.
  Input observe(std::span<const Pause> pauses, Ns previous_present, Ns present);

  /// Whether frames have been beginning with an input call, so that the wait can go there.
  [[nodiscard]] bool polls_before_work() const;

 private:
  int frames_polled_first_ = 0;
  Ns poll_before_present_ = kUnknown;  ///< Of the previous frame, if it was too late for that one.
};

}  // namespace tactus::runtime
