#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>

#include "tools/analysis/metrics.hpp"
#include "tools/sim/scenario/load.hpp"
#include "tools/sim/simulate.hpp"

namespace tactus::sim {

inline constexpr double kRefreshMs = 1000.0 / 60;

/// The first run of a scenario's text.
inline Settings settings_of(std::string_view toml) {
  return parse_scenario(toml, "test.toml").runs().front();
}

inline Settings shipped(std::string_view scenario, std::string_view run) {
  for (const Settings& settings : parse_scenario(shipped_text(scenario), "shipped").runs()) {
    if (empty_run(settings).name == run) return settings;
  }
  throw std::invalid_argument("no such run");
}

inline analysis::Metrics measured(const Settings& settings) {
  return analysis::measure(simulate(settings).run);
}

inline double latency(const Settings& settings) {
  return measured(settings).latency_ms->mean;
}

inline long waits_for(const tactus::Run& run, WaitCause cause) {
  return std::ranges::count(run.waits, cause, &Wait::cause);
}

}  // namespace tactus::sim
