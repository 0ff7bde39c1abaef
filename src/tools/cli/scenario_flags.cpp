#include "tools/cli/scenario_flags.hpp"

#include <fmt/format.h>

#include "tools/sim/scenario/load.hpp"
#include "tools/sim/simulate.hpp"

namespace tactus::cli {

void ScenarioFlags::add_options(CLI::App& verb) {
  CLI::Option* workload =
      verb.add_option("--workload", capture_, "Replay a capture's CPU and GPU times")
          ->type_name("CAPTURE");
  verb.add_option("--process", process_, "The program to take from the capture")
      ->type_name("NAME")
      ->needs(workload);
  verb.add_flag_callback(
      "--fit", [this] { set("--fit", "workload.fit = true"); },
      "Scale the work so that nearly every frame fits in a refresh");
  add_number(verb, "--refresh", "display.refresh_hz", "The refresh rate; 60 by default")
      ->type_name("HZ");
  add_number(verb, "--seconds", "seconds", "How long each run is measured for");
}

CLI::Option* ScenarioFlags::add_number(CLI::App& verb, const std::string& flag,
                                       const std::string& key, const std::string& help) {
  const auto assign = [=, this](double value) { set(flag, fmt::format("{} = {}", key, value)); };
  return verb.add_option_function<double>(flag, assign, help)->type_name("N");
}

void ScenarioFlags::set(const std::string& flag, const std::string& assignment) {
  assignments_.push_back({flag, assignment});
}

std::vector<sim::Settings> ScenarioFlags::prepare(sim::Scenario scenario,
                                                  const std::string& scenario_file,
                                                  const Output& output,
                                                  report::Document& document) const {
  std::vector<std::string> paragraphs;
  if (replaces_workload_ || !capture_.empty()) {
    scenario.set({.capture = capture_, .process = process_});
  }
  try {
    for (const Assignment& assignment : assignments_) {
      scenario.set(assignment.text, assignment.flag);
    }
  } catch (const sim::ScenarioError& error) {
    throw CLI::ValidationError(error.what());
  }

  std::vector<sim::Settings> runs = scenario.runs();
  std::vector<std::string> inputs = {scenario_file};
  for (const sim::Settings& run : runs) inputs.push_back(run.workload.capture.string());
  std::erase(inputs, "");
  output.check(inputs);

  if (!scenario.description.empty()) paragraphs.push_back(scenario.description);
  if (scenario.variations.empty()) {
    paragraphs.push_back(fmt::format("It runs {}.", sim::describe(scenario.base)));
  }
  for (std::string& note : sim::load_captures(runs)) paragraphs.push_back(std::move(note));
  if (!paragraphs.empty()) document.sections.push_back({"Scenario", paragraphs});
  return runs;
}

}  // namespace tactus::cli
