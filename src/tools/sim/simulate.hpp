#pragma once

#include <string>

#include "library/record/run.hpp"
#include "tools/sim/deltas.hpp"
#include "tools/sim/settings.hpp"

namespace tactus::sim {

struct Simulation {
  Run run;
  Deltas deltas;
};

/// Runs the pipeline model in virtual time. The same settings always give the same frames.
Simulation simulate(const Settings& settings, bool with_waits = true);

/// What an engine with these settings tells the pacer.
tactus_pacer_config pacer_config(const Settings& settings);

/// A run with no frames yet, which says what it will hold.
Run empty_run(const Settings& settings);

/// The engine and the display in a phrase, for the user.
std::string describe(const Settings& settings);

/// How many frames a run records; for one that lasts `seconds`, about how many.
int planned_frames(const Settings& settings);

}  // namespace tactus::sim
