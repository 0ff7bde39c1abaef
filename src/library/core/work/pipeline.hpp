#pragma once

#include <array>

#include "library/core/frame_log.hpp"
#include "library/core/work/stage_model.hpp"

namespace tactus::core {

/// A time that has not come yet: our best guess at it, and the soonest that it could be if every
/// stage is unusually quick.
struct ExpectedTime {
  Ns likely = 0;
  Ns soonest = 0;
};

/// Where the frames in flight stand, and what the next one needs.
struct Outlook {
  /// When each frame from `first_in_flight` to the newest will be ready to display.
  FrameId first_in_flight = 1;
  std::array<ExpectedTime, tuning::reports::kAwaitedFrames + 1> ready;

  /// From the next frame's start until it is ready, if it never has to wait.
  ExpectedTime work;
  /// The earliest start at which the next frame waits for no later stage; kUnknown if none is
  /// reported.
  Ns unqueued_start = kUnknown;

  /// The stage that limits the frame rate, how long a frame keeps it busy, and our error in that.
  std::size_t slowest_stage = 0;
  double slowest_work = 0;
  Ns slowest_work_error = 0;

  /// How much less sure than usual `work` is, 1 or more. It is raised just after a slow game stage.
  double uncertainty_factor = 1;

  /// After this a report is overdue, which changes the outlook.
  Ns valid_until = kNever;

  /// When the next frame is ready if it starts at `start`.
  [[nodiscard]] Ns ready_if_started(Ns start) const {
    return std::max(start, unqueued_start) + work.likely;
  }
};

/// What a finished frame's Outlook would have been with perfect forecasts.
struct Hindsight {
  Ns work = 0;  ///< 0 if a report was lost.
  Ns unqueued_start = kUnknown;
  std::array<Ns, kStages> busy_time{};  ///< How long it kept the next frame out of each stage.
  /// The longest of those, counting only reported work that came after the stage before had ended.
  Ns certain_busy_time = 0;
};

/// A model of the engine: stages that take frames in order, overlapped or not, some of them never
/// reported.
class Pipeline {
 public:
  /// A stage has just been reported. `now` is the latest time that the pacer was told.
  void observe(const LoggedFrame& frame, std::size_t stage, Ns now);

  /// Learns how the stages of a finished frame joined up.
  Hindsight learn(const FrameLog& log, const LoggedFrame& frame);

  /// Carries the frames in flight through the stages, and then the next one.
  void project(const FrameLog& log, Ns now, Outlook& outlook);

  /// How much earlier than just in time the next frame must start, so that heavy frames after it
  /// can still pass the stages before `end_stage` at one frame each `frame_time`.
  [[nodiscard]] Ns lead_for_heavy_frames(const FrameLog& log, std::size_t end_stage,
                                         double frame_time) const;

  [[nodiscard]] Ns typical_error(std::size_t stage) const {
    return stages_[stage].forecast.typical_error();
  }

 private:
  /// When each stage can take its next frame.
  using FreeTimes = std::array<Ns, kStages>;

  ExpectedTime project_frame(const FrameLog& log, const LoggedFrame& frame, Ns now, FreeTimes& free,
                             Ns& valid_until);
  void project_next_frame(const FrameLog& log, const FreeTimes& free, Outlook& outlook);

  std::array<StageModel, kStages> stages_;
};

}  // namespace tactus::core
