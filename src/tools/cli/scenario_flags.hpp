#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

#include "tools/cli/output.hpp"
#include "tools/sim/scenario/scenario.hpp"

namespace tactus::cli {

/// What to do with the model that fits the first run's capture.
enum class FittedModel : std::uint8_t {
  kIgnore,
  kCompare,  ///< Say whether the scenario's own engine and display reproduce the capture.
  kAdopt,    ///< Start from it, except where flags choose another engine or display; then compare.
};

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
                                                   const Output& output, report::Document& document,
                                                   FittedModel model = FittedModel::kIgnore) const;

 private:
  struct Assignment {
    std::string flag;
    std::string text;
  };

  void apply(sim::Scenario& scenario) const;
  [[nodiscard]] bool sets_any(std::initializer_list<std::string_view> keys) const;
  /// Says what it took.
  std::string adopt(const sim::Settings& fitted, sim::Settings& settings) const;

  std::string capture_;
  std::string process_;
  bool replaces_workload_ = false;
  std::vector<Assignment> assignments_;
};

}  // namespace tactus::cli
