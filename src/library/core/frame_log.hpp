#pragma once

#include <tactus/stats.h>

#include <array>
#include <cstdint>

#include "library/base/time.hpp"
#include "library/core/span_union.hpp"

namespace tactus::core {

using FrameId = std::uint64_t;

inline constexpr std::size_t kStages = TACTUS_STAGE_COUNT;
inline constexpr std::size_t kGpu = TACTUS_STAGE_GPU;

/// The kinds of report that a frame can get: one for each stage, then these.
inline constexpr std::size_t kPresent = kStages;
inline constexpr std::size_t kFate = kStages + 1;
inline constexpr std::size_t kReportKinds = kStages + 2;

/// The longest a frame may take, from its start to any instant reported for it.
inline constexpr Ns kLongestFrame = 10 * kSecond;

struct StageLog {
  Ns begin = kUnknown;
  Ns end = kUnknown;
  Ns work = kUnknown;
  Ns resumed = kUnknown;  ///< When its last span began.
};

struct LoggedFrame {
  FrameId id = 0;
  Ns start = kUnknown;
  Ns held = 0;
  Ns delta = 0;
  Ns predicted_display = kUnknown;
  std::array<StageLog, kStages> stages;
  std::array<Ns, kStages> extra_work{};  ///< As announced by the engine.
  Ns present_begin = kUnknown;
  Ns present_end = kUnknown;
  Ns displayed = kUnknown;
  Ns animation_error = kUnknown;
  std::uint32_t missed_vblanks = 0;
  std::uint8_t reported = 0;  ///< A bit for each kind of report.
  std::uint8_t inferred = 0;  ///< A bit for each stage that was only worked out from others.
  bool on_grid = false;       ///< Its display time fitted the vsync clock.

  [[nodiscard]] bool has(std::size_t kind) const { return ((reported >> kind) & 1U) != 0; }
  [[nodiscard]] bool discarded() const { return has(kFate) && !known(displayed); }
  [[nodiscard]] bool guessed(std::size_t stage) const { return ((inferred >> stage) & 1U) != 0; }
  /// When the last stage that was reported ended, or else its start.
  [[nodiscard]] Ns ready() const;
  [[nodiscard]] tactus_frame_times times() const;
};

/// The latest frames and what has been reported of them. Each add_ call returns the frame, or null
/// if the report makes no sense.
class FrameLog {
 public:
  static constexpr FrameId kCapacity = 128;
  /// A report is awaited for this many frames, and a kind of report missing as long has stopped.
  static constexpr FrameId kPatience = 24;

  /// Returns false if it makes no sense.
  bool announce_extra_work(std::size_t stage, Ns extra);
  [[nodiscard]] const std::array<Ns, kStages>& next_extra_work() const { return next_extra_work_; }

  LoggedFrame& begin(Ns start);

  LoggedFrame* add_span(FrameId id, std::size_t stage, Ns begin, Ns end, bool last);
  /// Stands in for a stage that the engine does not report, until it does.
  LoggedFrame* infer_stage(FrameId id, std::size_t stage, Ns begin, Ns end);
  LoggedFrame* add_present(FrameId id, Ns begin, Ns end);
  LoggedFrame* add_displayed(FrameId id, Ns time);
  LoggedFrame* add_discarded(FrameId id);

  /// The next frame, in order, for which no more reports are expected; or null.
  LoggedFrame* settle();
  /// The next frame in order, whatever it lacks; or null.
  LoggedFrame* settle_now();

  /// Plans no longer wait for the frames begun so far. Their reports are still logged.
  void abandon_in_flight();

  [[nodiscard]] bool holds(FrameId id) const {
    return id >= 1 && id <= newest_ && newest_ - id < kCapacity;
  }
  [[nodiscard]] const LoggedFrame& operator[](FrameId id) const { return frames_[id % kCapacity]; }
  [[nodiscard]] FrameId newest() const { return newest_; }
  /// The newest frame with this kind of report, or 0.
  [[nodiscard]] FrameId newest_with(std::size_t kind) const { return newest_with_[kind]; }
  [[nodiscard]] bool arriving(std::size_t kind) const { return recent(newest_with_[kind]); }
  [[nodiscard]] bool recent(FrameId id) const { return id != 0 && newest_ - id <= kPatience; }
  /// Whether the swap chain has lately been seen to discard frames, as a mailbox does.
  [[nodiscard]] bool discards() const {
    return newest_discarded_ != 0 && newest_ - newest_discarded_ < kDiscardMemory;
  }

 private:
  static constexpr FrameId kDiscardMemory = 1000;

  LoggedFrame* plausible(FrameId id, Ns begin, Ns end);
  LoggedFrame* mark(LoggedFrame* frame, std::size_t kind);

  FrameId newest_ = 0;
  FrameId newest_displayed_ = 0;
  FrameId newest_discarded_ = 0;
  FrameId settled_ = 0;
  FrameId abandoned_ = 0;
  std::array<Ns, kStages> next_extra_work_{};
  std::array<FrameId, kReportKinds> newest_with_{};
  std::array<LoggedFrame, kCapacity> frames_;
  std::array<std::array<SpanUnion, kStages>, kCapacity> spans_;
};

}  // namespace tactus::core
