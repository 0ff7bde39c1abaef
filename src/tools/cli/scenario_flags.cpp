#include "tools/cli/scenario_flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/sim/scenario/load.hpp"
#include "tools/sim/simulate.hpp"
#include "tools/whatif/capture_model.hpp"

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

void ScenarioFlags::apply(sim::Scenario& scenario) const {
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
}

bool ScenarioFlags::sets_any(std::initializer_list<std::string_view> keys) const {
  return std::ranges::any_of(assignments_, [&](const Assignment& assignment) {
    const auto in_text = [&](std::string_view key) {
      return assignment.text.find(key) < assignment.text.find_first_of("'\"");
    };
    return std::ranges::any_of(keys, in_text);
  });
}

std::string ScenarioFlags::adopt(const sim::Settings& fitted, sim::Settings& settings) const {
  std::vector<std::string_view> parts;
  if (!sets_any({"engine.kind", "buffers", "occlusion_queries", "one_frame_thread_lag"})) {
    settings.engine = fitted.engine;
    parts.emplace_back("engine");
  }
  if (!sets_any({"display.", "workload.fit"})) {
    settings.display = fitted.display;
    parts.emplace_back("display");
  }
  if (parts.empty()) return {};
  return fmt::format(" The {} {} fitted to the capture.", fmt::join(parts, " and the "),
                     parts.size() == 1 ? "is" : "are");
}

std::vector<sim::Settings> ScenarioFlags::prepare(sim::Scenario scenario,
                                                  const std::string& scenario_file,
                                                  const Output& output, report::Document& document,
                                                  FittedModel model) const {
  sim::Scenario changed = scenario;
  apply(changed);
  std::vector<sim::Settings> runs = changed.runs();
  std::vector<std::string> inputs = {scenario_file};
  for (const sim::Settings& run : runs) inputs.push_back(run.workload.capture.string());
  std::erase(inputs, "");
  output.check(inputs);

  std::optional<whatif::CaptureModel> capture;
  const bool compares = model != FittedModel::kIgnore && !runs.front().workload.capture.empty();
  const std::vector<std::string> notes = sim::load_captures(runs, [&](const Run& run) {
    if (compares && !capture) capture.emplace(run);
  });
  std::string adopted;
  if (model == FittedModel::kAdopt && capture && capture->fitted() != nullptr) {
    adopted = adopt(*capture->fitted(), scenario.base);
    changed = scenario;
    apply(changed);
    changed.base.workload.captured = runs.front().workload.captured;
    runs = changed.runs();
  }

  std::vector<std::string> paragraphs;
  if (!changed.description.empty()) paragraphs.push_back(changed.description);
  if (changed.variations.empty()) {
    paragraphs.push_back(fmt::format("It runs {}.{}", sim::describe(changed.base), adopted));
  }
  if (capture) paragraphs.push_back(capture->check(runs.front()));
  paragraphs.insert(paragraphs.end(), notes.begin(), notes.end());
  if (!paragraphs.empty()) document.sections.push_back({"Scenario", paragraphs});
  return runs;
}

}  // namespace tactus::cli
