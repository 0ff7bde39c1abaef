#include "tools/wheel/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tactus::wheel {

Ns Simulation::advance(const tactus_frame& frame, const Controls& controls,
                       double refresh_period_ns) {
  const Ns delta = choose_delta(frame, controls);
  const double section_ns = refresh_period_ns > 0 ? refresh_period_ns : period_of(kSections);
  position_ = std::fmod(position_ + static_cast<double>(delta) / section_ns, kSections);
  history_.push_back({frame.id, delta});
  if (history_.size() > kHistory) history_.pop_front();
  return delta;
}

/// A paced game takes the pacer's delta time; an unpaced one has the stand-alone smoother.
Ns Simulation::choose_delta(const tactus_frame& frame, const Controls& controls) {
  const Ns previous = std::exchange(previous_start_, frame.start_ns);
  if (!known(previous)) return frame.delta_ns;
  const Ns raw = frame.start_ns - previous;
  const Ns smoothed = smoother_.smooth(raw);  // Always fed, to switch at once.
  if (!controls.smoothed) return raw;
  return controls.paced ? frame.delta_ns : smoothed;
}

void Simulation::read_latencies(tactus_pacer* pacer) {
  constexpr std::size_t kStillExpected = 16;
  const std::size_t first = history_.size() - std::min(history_.size(), kStillExpected);
  for (std::size_t i = first; i < history_.size(); ++i) {
    Sample& sample = history_[i];
    tactus_frame_times times{};
    if (!known(sample.latency) &&
        tactus_pacer_frame_times(pacer, sample.frame, &times) == TACTUS_OK &&
        known(times.display_ns)) {
      sample.latency = times.display_ns - times.start_ns;
    }
  }
}

}  // namespace tactus::wheel
