#pragma once

#include <tactus/stats.h>

#include <array>
#include <cstdint>

#include "library/base/time.hpp"

namespace tactus {

struct StageTimes {
  Ns begin = kUnknown;
  Ns end = kUnknown;
  Ns work = kUnknown;  ///< The time from begin to end, less any waits.

  /// The part of the span from begin to end in which the stage did not work.
  [[nodiscard]] Ns idle() const {
    if (!known(begin) || !known(end) || !known(work)) return kUnknown;
    return end - begin > work ? end - begin - work : 0;
  }
};

enum class Fate : std::uint8_t { kNotKnown, kDisplayed, kDiscarded };

/// How a frame reached the screen.
enum class Presentation : std::uint8_t { kNotKnown, kDirect, kComposed };

/// Whether a frame waited for a vblank.
enum class Sync : std::uint8_t { kNotKnown, kVsync, kTearing };

/// One row of the table that the simulator, the demo, the layer and every capture reader produce.
/// Any time may be kUnknown. Captures hold millions of these, so it stays small.
struct Frame {
  Ns start = kUnknown;
  std::array<StageTimes, TACTUS_STAGE_COUNT> stages;  ///< Indexed by tactus_stage.
  Ns present_begin = kUnknown;
  Ns present_end = kUnknown;
  Ns displayed = kUnknown;
  Ns delta = kUnknown;  ///< The game time simulated since the previous frame.
  /// The frame time as a capture states it, so that figures match those of the tool that wrote it
  /// and a skipped row lengthens nothing. Where it is unknown, take it from the instants.
  Ns frame_time = kUnknown;
  Ns input =
      kUnknown;  ///< If it read its input again after its start; its latency counts from here.
  Fate fate = Fate::kNotKnown;
  Presentation presentation = Presentation::kNotKnown;
  Sync sync = Sync::kNotKnown;
  bool generated = false;  ///< Made by frame generation, not rendered.
  bool after_gap = false;  ///< Frames are missing before this one: measure no interval across.
  std::uint8_t vblanks_asked = 0;  ///< The most that the settings put before it; 0 if not said.

  [[nodiscard]] Ns ready() const { return stages[TACTUS_STAGE_GPU].end; }
  /// Where it lies on a time axis.
  [[nodiscard]] Ns instant() const {
    if (known(start)) return start;
    return known(present_begin) ? present_begin : displayed;
  }
};

/// A frame as the pacer measured it.
inline Frame to_frame(const tactus_frame_times& times) {
  Frame frame{.start = times.start_ns,
              .present_begin = times.present_begin_ns,
              .present_end = times.present_end_ns,
              .displayed = times.display_ns,
              .delta = times.delta_ns,
              .input = times.input_ns};
  for (std::size_t stage = 0; stage < frame.stages.size(); ++stage) {
    const tactus_stage_times& from = times.stages[stage];
    frame.stages[stage] = {from.begin_ns, from.end_ns, from.work_ns};
  }
  if (known(times.display_ns)) frame.fate = Fate::kDisplayed;
  if (times.discarded != 0) frame.fate = Fate::kDiscarded;
  return frame;
}

}  // namespace tactus
