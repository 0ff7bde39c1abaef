#pragma once

#include <array>
#include <cstdint>
#include <mutex>

#include "runtime/input_finder.hpp"

namespace tactus::runtime {

/// Whether a frame was paced, and why. The paced ones come first.
enum class Treatment : std::uint8_t {
  kAtPresent,
  kAtInput,
  kAtGate,
  kAntiLag,
  kReflex,
  kAtProgramCall,
  kObserved,
  kOptionOff,
  kLeftToDriver,
  kLeftToTranslator,
  kCostsFrameRate,
  kNoLatencyGain,
};
inline constexpr std::size_t kTreatmentCount = 12;

/// What the session knows of a frame and the pacer does not.
struct FrameNote {
  Treatment treatment = Treatment::kAtPresent;
  InputFinder::Input input;
  Ns own_sleep = 0;  ///< On a timer, in the thread that presents.
};

/// Keeps each note until the pacer's sink receives its frame, much later and on any thread.
class FrameNotes {
 public:
  void set(std::uint64_t frame, const FrameNote& note) {
    const std::lock_guard lock(mutex_);
    notes_[frame % notes_.size()] = note;
  }

  FrameNote get(std::uint64_t frame) {
    const std::lock_guard lock(mutex_);
    return notes_[frame % notes_.size()];
  }

 private:
  std::mutex mutex_;
  std::array<FrameNote, 256> notes_{};
};

}  // namespace tactus::runtime
