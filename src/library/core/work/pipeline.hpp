#pragma once

#include <array>

#include "library/core/frame_log.hpp"
#include "library/core/work/work_forecast.hpp"

namespace tactus::core {

/// When a frame should be ready, and when it could be with luck.
struct Ready {
  Ns likely = 0;
  Ns hopeful = 0;
};

/// The frames in flight, carried through the stages, and what the next one is up against.
struct Outlook {
  FrameId first = 1;                                 ///< The frame that `ready` begins with.
  std::array<Ready, FrameLog::kPatience + 1> ready;  ///< Up to the newest frame.

  Ns work = 0;  ///< The next frame's, from start to ready, if it never has to wait.
  Ns luck = 0;  ///< How much less it could take.
  /// The start at which it reaches the busiest later stage just as that stage comes free.
  Ns feed_start = kUnknown;
  double slowest_work = 0;
  Ns slowest_spread = 0;
  std::size_t slowest_stage = 0;
  Ns holds_until = kNever;  ///< After this, the lack of a report would itself be news.

  /// When the next frame is ready if it starts at `start`.
  [[nodiscard]] Ns ready_from(Ns start) const { return std::max(start, feed_start) + work; }
};

/// Outlook::work and Outlook::feed_start, as they turned out.
struct Hindsight {
  Ns work = 0;
  Ns feed_start = kUnknown;
};

/// A model of the engine: stages that each run one frame at a time, overlapped or not, some of
/// them never reported.
class Pipeline {
 public:
  /// A stage has just been reported. `last_asked` is the latest time that the pacer was told.
  void observe(const LoggedFrame& frame, std::size_t stage, Ns last_asked);

  /// Learns how the stages of a finished frame joined up.
  Hindsight learn(const FrameLog& log, const LoggedFrame& frame);

  void project(const FrameLog& log, Ns now, Outlook& outlook);

 private:
  struct Stage {
    WorkForecast work;
    /// From the end of the stage before until this one's work begins, when nothing holds it up.
    /// Unreported work makes it positive, and overlap negative.
    Ns handoff = 0;
    /// How late its reports arrive. It starts pessimistic, so promptness has to be shown.
    Ns report_lag = 2 * kMillisecond;
  };

  using StageEnds = std::array<Ns, kStages>;

  Ready project_frame(const FrameLog& log, const LoggedFrame& frame, Ns now, StageEnds& free,
                      Ns& holds_until);
  void project_next(const FrameLog& log, const StageEnds& free, Outlook& outlook);

  std::array<Stage, kStages> stages_;
};

}  // namespace tactus::core
