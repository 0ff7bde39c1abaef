#pragma once

#include <tactus/presentation.h>

#include <cstdint>

namespace tactus::adapters::wayland {

/// The flags of wp_presentation_feedback.presented.
enum Flag : std::uint32_t {
  kVsync = 1,
  kHardwareClock = 2,
  kHardwareCompletion = 4,
  kZeroCopy = 8
};

inline tactus_presentation presentation_from(std::uint32_t flags) {
  const auto has = [flags](Flag flag) { return (flags & flag) != 0; };
  tactus_presentation presentation{};
  presentation.time_quality = has(kHardwareClock) ? TACTUS_TIME_HARDWARE : TACTUS_TIME_APPROXIMATE;
  presentation.route = has(kZeroCopy) ? TACTUS_ROUTE_DIRECT : TACTUS_ROUTE_COPIED;
  // A compositor that keeps time in software never sets kVsync, yet its frames do not tear.
  if (has(kVsync)) {
    presentation.sync = TACTUS_SYNC_VBLANK;
  } else if (has(kHardwareClock) && has(kHardwareCompletion)) {
    presentation.sync = TACTUS_SYNC_TORN;
  }
  return presentation;
}

}  // namespace tactus::adapters::wayland
