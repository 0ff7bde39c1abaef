#pragma once

#include <span>

#include "tools/report/document.hpp"
#include "tools/sim/settings.hpp"

namespace tactus::sim {

/// Simulates each run and adds it to the document, with what only the simulator knows: the
/// animation error of each kind of delta time, tears and repeated frames.
void add_simulations(report::Document& document, std::span<const Settings> runs, bool with_waits);

/// Says which of the document's runs, all on this display, is best and why.
void add_choice(report::Document& document, const DisplaySettings& display);

}  // namespace tactus::sim
