#pragma once

#include <tactus/pacer.h>

#include <cstdint>
#include <string>
#include <vector>

#include "library/record/frame.hpp"
#include "library/record/telemetry.hpp"

namespace tactus {

/// What a stage waited for.
enum class WaitCause : std::uint8_t {
  kPacer,
  kFrameCap,
  kGame,
  kRender,
  kSubmit,
  kGpu,
  kOcclusionQueries,
  kBackBuffer,  ///< Freed by a flip.
  kPresent,     ///< The present call blocked until a flip.
  kDisplay,     ///< Too many frames were in flight.
};

/// A wait is never counted as work. It ends at the moment that its cause releases it.
struct Wait {
  Ns begin = 0;
  Ns end = 0;
  std::uint32_t frame = 0;        ///< Index into Run::frames.
  std::uint32_t cause_frame = 0;  ///< The frame whose stage or flip released it.
  tactus_stage stage = TACTUS_STAGE_GAME;
  WaitCause cause = WaitCause::kPacer;
};

/// A scanout that is not a plain flip. Only the simulator sees these.
struct Scanout {
  enum Kind : std::uint8_t { kTear, kRepeat };

  Ns time = 0;
  std::uint32_t frame = 0;
  float position = 0;  ///< Of a tear: 0 is the top of the screen and 1 the bottom.
  Kind kind = kTear;
};

/// The frames of one swap chain, in the order presented, and what is known about their origin.
struct Run {
  std::string name;            ///< Its mode or its program.
  std::string origin;          ///< "simulated", "virtual display", "PresentMon 2.x", ...
  std::string latency_source;  ///< What Frame::start and Frame::displayed were measured from.
  std::string delta_source;    ///< Likewise Frame::delta.
  tactus_display_kind display_kind = TACTUS_DISPLAY_AUTO;  ///< _AUTO if the source does not say.
  double refresh_period_ns = 0;                            ///< 0 if the source does not say.
  std::vector<Frame> frames;
  std::vector<Wait> waits;  ///< Empty if the source cannot see them.
  std::vector<Scanout> scanouts;
  Telemetry telemetry;
  /// What shows that frames were generated, for a source that does not label them.
  std::string generation_evidence;

  /// Rows are samples at an interval, not consecutive frames: only frame_time means anything.
  bool sampled = false;
  /// Each sample is the mean over its interval, and not the last frame before it.
  bool samples_are_means = false;
  /// The platform shows nothing without its compositor, so that is no fault.
  bool always_composed = false;
  /// CPU stage times are wall time, so an upper bound on the work.
  bool cpu_time_includes_waits = false;
  std::size_t skipped_rows = 0;    ///< Damaged rows in the file that this run came from.
  std::vector<std::string> notes;  ///< For the user: skipped rows, other swap chains.
  Ns time_zero = kUnknown;  ///< The instant that times are counted from, if not the first frame's.
  double max_fps = 0;       ///< The frame cap, if the source knows of one.
  int swap_interval = 0;    ///< Vblanks asked for each frame; 0 if the source does not say.
  bool repeats_a_test = false;  ///< It is one of several passes that its file holds.
};

}  // namespace tactus
