#pragma once

#include <random>
#include <vector>

#include "library/record/run.hpp"
#include "tools/sim/simulate.hpp"

namespace tactus::test {

/// What a plain column of frame times is read as.
inline Run run_of_frame_times(const std::vector<double>& times_ms) {
  Run run{.name = "plain"};
  for (const double time : times_ms) run.frames.push_back({.frame_time = from_ms(time)});
  return run;
}

/// Frames that appear at these intervals, each 5 ms after its start and with a matching delta.
inline Run run_of_flips(const std::vector<double>& intervals_ms) {
  Run run{.name = "flips"};
  double now = 100;
  for (const double interval : intervals_ms) {
    now += interval;
    run.frames.push_back({.start = from_ms(now - 5),
                          .displayed = from_ms(now),
                          .delta = from_ms(interval),
                          .fate = Fate::kDisplayed});
  }
  return run;
}

/// Values spread evenly within `spread` of `middle`.
inline std::vector<double> noisy(std::size_t count, double middle, double spread,
                                 unsigned seed = 1) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> pick(middle - spread, middle + spread);
  std::vector<double> values(count);
  for (double& value : values) value = pick(random);
  return values;
}

/// A light game with noisy work, at 60 Hz.
inline sim::Settings light_game(sim::Mode mode) {
  sim::Settings settings{.mode = mode, .frames = 1200};
  settings.workload.costs.stage_ms = {3.0, 2.0, 1.0, 4.0};
  settings.workload.noise = 0.08;
  return settings;
}

/// A simulation as a capture would hold it: with no word on the display, and no waits.
inline Run captured(const sim::Settings& settings) {
  Run run = sim::simulate(settings, false).run;
  run.display_kind = TACTUS_DISPLAY_AUTO;
  run.refresh_period_ns = 0;
  return run;
}

}  // namespace tactus::test
