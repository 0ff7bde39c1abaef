#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

#include "tools/cli/output.hpp"
#include "tools/sim/scenario/scenario.hpp"

namespace tactus::cli {

/// Flags that change a scenario. Each stands for one of its keys, and is checked as that key is.
class ScenarioFlags {
 public:
  /// Adds those that `demo` and `simulate` share. This object must last as long as the verb does.
  void add_options(CLI::App& verb);

  /// Adds a flag that sets a key to a number.
  CLI::Option* add_number(CLI::App& verb, const std::string& flag, const std::string& key,
                          const std::string& help);

  /// For a flag's callback: `assignment` is a line of TOML.
  void set(const std::string& flag, const std::string& assignment);

  /// For a flag's callback: the scenario's own workload is dropped, noise and hitches too.
  void replace_workload() { replaces_workload_ = true; }

  /// The scenario's runs under these flags, with their captures read. It checks `output` against
  /// every input first, and adds a section that says what runs.
  [[nodiscard]] std::vector<sim::Settings> prepare(sim::Scenario scenario,
                                                   const std::string& scenario_file,
                                                   const Output& output,
                                                   report::Document& document) const;

 private:
  struct Assignment {
    std::string flag;
    std::string text;
  };

  std::string capture_;
  std::string process_;
  bool replaces_workload_ = false;
  std::vector<Assignment> assignments_;
};

}  // namespace tactus::cli
