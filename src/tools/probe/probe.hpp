#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/findings.hpp"
#include "tools/probe/cadence.hpp"
#include "tools/windows/plain_loop.hpp"

namespace tactus::probe {

/// A display's true refresh, against what it advertises.
struct Probe {
  tactus_source source = TACTUS_SOURCE_NONE;
  std::optional<double> advertised_hz;
  Cadence cadence;
  std::vector<analysis::Finding> findings;

  [[nodiscard]] double measured_hz() const { return 1e9 / cadence.period_ns; }
};

/// From an unpaced loop. Throws if too few of its frames were displayed.
Probe probe_display(const adapters::PlainLoop& loop);

std::string to_text(const Probe& probe);
std::string to_json(const Probe& probe);

}  // namespace tactus::probe
