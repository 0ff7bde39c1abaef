#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "tools/sim/settings.hpp"

namespace tactus::sim {

/// The message is for the user: it names the line or the flag, and the valid choices.
class ScenarioError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr std::size_t kMaxScenarioBytes = 256 * 1024;

/// Runs to compare: one set of settings in several modes, or named variations on it.
struct Scenario {
  std::string description;
  Settings base;
  std::vector<Mode> modes;  ///< With no variations either, every mode that suits the display.
  std::vector<Settings> variations;

  /// Applies `key = value` to every run. `flag` stands for it in a ScenarioError.
  void set(std::string_view assignment, const std::string& flag);

  /// Replaces the workload of every run.
  void set(const WorkloadSettings& workload);

  [[nodiscard]] std::vector<Settings> runs() const;
};

/// Reads TOML in UTF-8 and touches no file. `name` stands for it in a ScenarioError.
Scenario parse_scenario(std::string_view text, const std::string& name);

}  // namespace tactus::sim
