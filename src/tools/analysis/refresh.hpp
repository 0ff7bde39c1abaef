#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "tools/analysis/series.hpp"

namespace tactus::analysis {

/// The display, as the run states it or as its flips show it.
struct Refresh {
  tactus_display_kind kind = TACTUS_DISPLAY_AUTO;  ///< _AUTO if it cannot be told.
  std::optional<double> period_ms;
  const char* source = "";  ///< Of the period, for the user.
  long vblanks_asked = 1;  ///< The most that the run's cap and swap interval put between two flips.

  [[nodiscard]] bool fixed() const { return kind == TACTUS_DISPLAY_FIXED && period_ms; }
  /// Whether the period is only the likeliest of several that fit the flips.
  [[nodiscard]] bool inferred() const { return std::string_view(source).starts_with("inferred"); }

  /// How many vblanks of a fixed display an interval spans.
  [[nodiscard]] long vblanks_in(float interval_ms) const {
    return std::lround(interval_ms / *period_ms);
  }

  /// In the interval before a frame. A vblank that a cap or a swap interval skips is not missed.
  [[nodiscard]] long missed_in(float interval_ms, const Frame& frame) const {
    return std::max(0L,
                    vblanks_in(interval_ms) - std::max<long>(vblanks_asked, frame.vblanks_asked));
  }
};

Refresh find_refresh(const Run& run, const Series& series);

/// Whether flips follow the end of each frame's work at once, and so wait for no display.
bool flips_when_ready(const Run& run);

/// Whether the usual interval between flips varies more than that between vblanks does.
bool flips_are_uneven(const Series& series);

}  // namespace tactus::analysis
