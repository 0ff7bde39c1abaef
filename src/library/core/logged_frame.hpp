#pragma once

#include <tactus/stats.h>

#include <array>
#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::core {

using FrameId = std::uint64_t;

inline constexpr std::size_t kStages = TACTUS_STAGE_COUNT;
inline constexpr std::size_t kGpu = TACTUS_STAGE_GPU;

/// The kinds of report that a frame can get: one for each stage, then these.
inline constexpr std::size_t kPresentCall = kStages;
inline constexpr std::size_t kPresentation = kStages + 1;  ///< It was displayed or discarded.
inline constexpr std::size_t kReportKinds = kStages + 2;

struct StageLog {
  Ns begin = kUnknown;
  Ns end = kUnknown;
  Ns work = kUnknown;
  Ns last_span_begin = kUnknown;
};

/// One image's way from the present call to the screen, with what the window system said of it.
struct Present {
  Ns call_begin = kUnknown;
  Ns call_end = kUnknown;
  Ns displayed = kUnknown;
  std::uint64_t vblank_count = 0;
  tactus_present_mode mode = TACTUS_PRESENT_MODE_UNKNOWN;
  tactus_sync sync = TACTUS_SYNC_UNKNOWN;
  tactus_route route = TACTUS_ROUTE_UNKNOWN;
  tactus_time_quality time_quality = TACTUS_TIME_UNKNOWN;
  bool on_grid = false;  ///< Its display time fitted the vsync clock.
};

/// When a frame's images should be shown, and what we have said about presenting them.
struct ImagePlan {
  std::uint32_t generated = 0;
  Ns interval = 0;                ///< From one image to the next.
  Ns predicted_first = kUnknown;  ///< The first one's flip.
  Ns target = kUnknown;           ///< Its flip, if it is to be held for that.
  Ns latest_release = kNever;     ///< Holding it beyond this would delay the next frame.
  Ns soonest_ready = kUnknown;
  Ns first_release = kUnknown;  ///< When the program was told that it may present the first,
  bool first_was_held = false;
  Ns last_flip = kUnknown;  ///< and when the last should then be shown.

  [[nodiscard]] Ns first_to_last() const { return generated * interval; }
};

/// Everything that was decided for one frame, and reported of it.
struct LoggedFrame {
  FrameId id = 0;
  Ns start = kUnknown;
  Ns held = 0;        ///< From the engine's first asking for it until its start.
  Ns held_by_us = 0;  ///< The part of that which we asked for, with the timer's lateness.
  tactus_reason reason = TACTUS_REASON_UNKNOWN;
  bool probes_refresh = false;  ///< It started early to see whether the display has become faster.
  Ns delta = 0;
  Ns predicted_display = kUnknown;
  std::array<StageLog, kStages> stages;
  std::array<Ns, kStages> announced_work{};  ///< By tactus_expect_extra_work.
  Present present;                           ///< Of the image that it rendered.
  ImagePlan images;
  std::array<Ns, TACTUS_MAX_GENERATED_FRAMES> generated_flips{kUnknown, kUnknown, kUnknown,
                                                              kUnknown, kUnknown};
  Ns input = kUnknown;  ///< If it read its input again after its start.
  std::uint32_t vblanks_per_image = 0;
  Ns animation_error = kUnknown;
  std::uint32_t missed_vblanks = 0;
  std::uint8_t reported_kinds = 0;   ///< A bit for each kind of report.
  std::uint8_t inferred_stages = 0;  ///< A bit for each stage that was worked out from others.

  [[nodiscard]] bool has(std::size_t kind) const { return ((reported_kinds >> kind) & 1U) != 0; }
  [[nodiscard]] bool inferred(std::size_t stage) const {
    return ((inferred_stages >> stage) & 1U) != 0;
  }
  [[nodiscard]] bool discarded() const { return has(kPresentation) && !known(present.displayed); }
  /// When its last known stage ended, or else its start.
  [[nodiscard]] Ns ready() const;
  /// Of its first image, as reported or as the rendered one's implies; kUnknown without that.
  [[nodiscard]] Ns first_flip() const;
  [[nodiscard]] tactus_frame_times times() const;
};

}  // namespace tactus::core
