#pragma once

#include <tactus/pacer.h>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace tactus::api {

/// A cap of 0 is none.
inline double lower_cap(double one, double other) {
  return one > 0 && other > 0 ? std::min(one, other) : std::max(one, other);
}

/// What the runtime and the player lay over a program's settings. The program goes on reading and
/// setting its own, which apply again when an override ends.
struct Overrides {
  bool pacing_off = false;
  double max_fps = 0;  ///< The lower of this and the program's applies.
  std::optional<double> resilience;
  // What the runtime has seen. The program's word, if it gave one, comes first.
  tactus_display_kind display = TACTUS_DISPLAY_AUTO;
  std::uint32_t generated_frames = 0;

  bool operator==(const Overrides&) const = default;

  [[nodiscard]] tactus_pacer_config applied_to(tactus_pacer_config config) const {
    if (pacing_off) config.mode = TACTUS_MODE_OFF;
    config.max_fps = lower_cap(config.max_fps, max_fps);
    config.resilience = resilience.value_or(config.resilience);
    if (config.display.kind == TACTUS_DISPLAY_AUTO) config.display.kind = display;
    if (config.generated_frames == 0) config.generated_frames = generated_frames;
    return config;
  }
};

/// Each must be in its setting's range.
void set_overrides(tactus_pacer& pacer, const Overrides& overrides);
/// The program's settings under the overrides.
tactus_pacer_config config_in_use(tactus_pacer& pacer);

}  // namespace tactus::api
