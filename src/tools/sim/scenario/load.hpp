#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/sim/scenario/scenario.hpp"

namespace tactus::sim {

struct ShippedScenario {
  std::string_view name;
  std::string_view text;
};

/// The files in scenarios/, built into the program.
std::span<const ShippedScenario> shipped_scenarios();

/// Throws ScenarioError, listing the names, if there is none of this name.
std::string_view shipped_text(std::string_view name);

/// Reads a file or, if there is none, the shipped scenario of that name. A capture's path is taken
/// from the file's folder.
Scenario load_scenario(const std::string& file_or_name);

/// Reads each run's capture into its workload, and returns what the user should know about them.
/// `inspect` is shown each capture once, in the order of the runs.
std::vector<std::string> load_captures(std::span<Settings> runs,
                                       const std::function<void(const Run&)>& inspect = {});

}  // namespace tactus::sim
