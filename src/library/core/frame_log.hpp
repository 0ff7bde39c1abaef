#pragma once

#include <array>

#include "library/core/logged_frame.hpp"
#include "library/core/span_union.hpp"
#include "library/core/tuning.hpp"

namespace tactus::core {

/// The latest frames and what has been reported of them. A frame is "finished" once no more reports
/// are expected for it. Each add_ call returns the frame, or null if the report makes no sense.
class FrameLog {
 public:
  /// Returns false if it makes no sense.
  bool announce_extra_work(std::size_t stage, Ns extra);
  [[nodiscard]] const std::array<Ns, kStages>& next_announced_work() const {
    return next_announced_work_;
  }

  LoggedFrame& begin(Ns start);

  LoggedFrame* add_span(FrameId id, std::size_t stage, Ns begin, Ns end, bool ends_stage);
  /// Stands in for a stage that the engine does not report, until it does.
  LoggedFrame* add_inferred_stage(FrameId id, std::size_t stage, Ns begin, Ns end);
  LoggedFrame* add_present_call(FrameId id, Ns begin, Ns end);
  LoggedFrame* add_presentation(const tactus_presentation& presentation);
  LoggedFrame* add_generated(const tactus_presentation& presentation);
  LoggedFrame* add_input(FrameId id, Ns time);
  /// Null unless it is held.
  LoggedFrame* find(FrameId id) { return holds(id) ? &frames_[id % kCapacity] : nullptr; }

  /// The next frame in order, if it is finished; else null.
  LoggedFrame* take_finished();
  [[nodiscard]] FrameId newest_finished() const { return newest_finished_; }

  /// Plans no longer wait for the frames begun so far. Their reports are still logged.
  void abandon_in_flight();

  [[nodiscard]] bool holds(FrameId id) const {
    return id >= 1 && id <= newest_ && newest_ - id < kCapacity;
  }
  [[nodiscard]] const LoggedFrame& operator[](FrameId id) const { return frames_[id % kCapacity]; }
  [[nodiscard]] FrameId newest() const { return newest_; }
  /// The newest frame with this kind of report, or 0.
  [[nodiscard]] FrameId newest_with(std::size_t kind) const { return newest_with_[kind]; }
  /// Whether the engine is making this kind of report.
  [[nodiscard]] bool arriving(std::size_t kind) const { return recent(newest_with_[kind]); }
  [[nodiscard]] bool recent(FrameId id) const {
    return id != 0 && newest_ - id <= tuning::reports::kAwaitedFrames;
  }
  /// When the frame before this one was displayed; kUnknown if that is not known.
  [[nodiscard]] Ns displayed_before(FrameId id) const {
    return holds(id - 1) ? (*this)[id - 1].present.displayed : kUnknown;
  }

 private:
  static constexpr FrameId kCapacity = tuning::reports::kLoggedFrames;

  [[nodiscard]] bool awaits_reports(const LoggedFrame& frame) const;
  LoggedFrame* frame_if_plausible(FrameId id, Ns begin, Ns end);
  LoggedFrame* mark_reported(LoggedFrame* frame, std::size_t kind);

  FrameId newest_ = 0;
  FrameId newest_displayed_ = 0;
  FrameId newest_discarded_ = 0;
  FrameId newest_finished_ = 0;
  FrameId newest_abandoned_ = 0;
  std::array<Ns, kStages> next_announced_work_{};
  std::array<FrameId, kReportKinds> newest_with_{};
  std::array<LoggedFrame, kCapacity> frames_;
  std::array<std::array<SpanUnion, kStages>, kCapacity> spans_;
};

}  // namespace tactus::core
