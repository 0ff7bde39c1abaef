#include "tools/sim/scenario/scenario.hpp"

#include "fuzz/target.hpp"
#include "tools/sim/simulate.hpp"

// Whatever is accepted must also simulate, if only for a few frames.
void try_input(std::string_view bytes) {
  using namespace tactus::sim;
  std::vector<Settings> runs;
  try {
    runs = parse_scenario(bytes, "fuzz").runs();
  } catch (const ScenarioError&) {
    return;
  }
  Settings& settings = runs.back();
  settings.frames = 30;
  settings.seconds = 0;
  settings.warm_up = 0;
  simulate(settings);
}
