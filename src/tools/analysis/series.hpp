#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include "library/record/run.hpp"

namespace tactus::analysis {

/// One value for each frame of a run, in milliseconds; kAbsent where it is not known.
using Column = std::vector<float>;

inline constexpr float kAbsent = std::numeric_limits<float>::quiet_NaN();

inline bool present(float value) {
  return !std::isnan(value);
}

inline float ms_or_absent(Ns duration) {
  return known(duration) ? static_cast<float>(to_ms(duration)) : kAbsent;
}

inline float ms_between(Ns from, Ns to) {
  return known(from) && known(to) ? ms_or_absent(to - from) : kAbsent;
}

/// How a frame reached the screen, or did not.
struct Route {
  Fate fate;
  Presentation presentation;
  Sync sync;
};

/// What every metric, finding and chart is made from: far quicker to scan than the frames.
struct Series {
  Ns origin = 0;               ///< The instant at which time_s is 0.
  std::vector<double> time_s;  ///< Since Run::time_zero or the first frame; never decreases.
  Column frame_time;           ///< Of rendered frames only.
  Column display_interval;     ///< Since the previous displayed frame.
  Column latency;
  Column animation_error;
  Column cpu;  ///< The work of the slowest CPU stage.
  Column gpu;
  Column ready_to_display;
  std::vector<Route> routes;

  [[nodiscard]] std::size_t size() const { return time_s.size(); }
};

Series derive_series(const Run& run);

}  // namespace tactus::analysis
