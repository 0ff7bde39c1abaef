#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "reference.hpp"

namespace tactus::bench {

/// A row of the regret table. Every peer is our own model of its published rule, not its code.
struct Contender {
  std::string name;
  /// Null where the rule does not apply to the display.
  std::function<std::unique_ptr<sim::Throttle>(const Case&)> make;
};

Contender unpaced();
Contender cap_under_refresh(double fraction);
Contender latencyflex_rule();
Contender monado_rule(double margin_ms);
Contender previous_frame_rule(double margin_ms);
Contender dxvk_rule(double fixed_margin_ms, double other_margin_ms);
Contender tactus_adaptive(double resilience);

}  // namespace tactus::bench
