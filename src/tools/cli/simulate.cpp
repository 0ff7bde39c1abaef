#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <memory>

#include "tools/cli/output.hpp"
#include "tools/cli/scenario_flags.hpp"
#include "tools/cli/verbs.hpp"
#include "tools/sim/scenario/comparison.hpp"
#include "tools/sim/scenario/load.hpp"

namespace tactus::cli {
namespace {

struct SimulateOptions {
  std::string scenario;
  std::vector<std::string> modes;
  bool list = false;
  std::string show;
  ScenarioFlags flags;
  Output output;
};

/// The numbers of a value such as "300:90", or a usage error that shows its form.
std::vector<double> split_numbers(const std::string& flag, const std::string& value,
                                  const std::string& form, char separator) {
  const std::vector<std::string> parts = CLI::detail::split(value, separator);
  std::vector<double> numbers(parts.size());
  bool valid = std::ssize(parts) == std::ranges::count(form, separator) + 1;
  for (std::size_t index = 0; valid && index < parts.size(); ++index) {
    valid = CLI::detail::lexical_cast(CLI::detail::trim_copy(parts[index]), numbers[index]);
  }
  if (!valid) throw CLI::ValidationError(flag, fmt::format("expected {}, not {:?}", form, value));
  return numbers;
}

/// Quotes a path or a word, as in display.kind=variable, which a shell has stripped of its quotes.
std::string with_word_quoted(const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw CLI::ValidationError("--set", "expected KEY=VALUE");
  const std::string value = CLI::detail::trim_copy(assignment.substr(equals + 1));
  const bool path = value.starts_with('/') || value.starts_with("./") || value.starts_with("../");
  const bool word = path || (std::isalpha(static_cast<unsigned char>(value[0])) != 0 &&
                             value != "true" && value != "false");
  return word ? fmt::format("{}='{}'", assignment.substr(0, equals), value) : assignment;
}

void add_workload_options(CLI::App& verb, ScenarioFlags& flags) {
  const auto work = [&flags](const std::string& value) {
    const std::vector<double> ms = split_numbers("--work", value, "GAME,RENDER,SUBMIT,GPU", ',');
    flags.replace_workload();
    flags.set(
        "--work",
        fmt::format("workload = {{game_ms = {}, render_ms = {}, submit_ms = {}, gpu_ms = {}}}",
                    ms[0], ms[1], ms[2], ms[3]));
  };
  verb.add_option_function<std::string>("--work", work, "Each stage's work, in ms")
      ->type_name("GAME,RENDER,SUBMIT,GPU")
      ->excludes("--workload");
  const auto hitches = [&flags](const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      const std::vector<double> hitch = split_numbers("--hitch", value, "FRAME:MS", ':');
      flags.set("--hitch",
                fmt::format("workload.hitch = {{frame = {}, ms = {}}}", hitch[0], hitch[1]));
    }
  };
  verb.add_option_function<std::vector<std::string>>(
          "--hitch", hitches, "Add to one frame's game work; frames count from 0")
      ->type_name("FRAME:MS")
      ->allow_extra_args(false);
  flags.add_number(verb, "--noise", "workload.noise", "How much work varies, as a fraction");
  flags.add_number(verb, "--seed", "workload.seed", "The seed of the noise");
  flags.add_number(verb, "--gpu-scale", "workload.gpu_scale", "Multiply the GPU's work");
}

void add_setting_options(CLI::App& verb, ScenarioFlags& flags) {
  const auto add_word = [&](const std::string& flag, const char* key, auto names,
                            const char* help) {
    const auto assign = [&flags, flag, key](const std::string& word) {
      flags.set(flag, fmt::format("{} = {:?}", key, word));
    };
    verb.add_option_function<std::string>(flag, assign, help)
        ->type_name(fmt::format("{}", fmt::join(names, "|")));
  };
  flags.add_number(verb, "--frames", "frames", "Frames in each run")->excludes("--seconds");
  flags.add_number(verb, "--max-fps", "engine.max_fps", "Cap the frame rate");
  flags.add_number(verb, "--generated", "engine.generated_frames",
                   "Images generated for each frame");
  flags.add_number(verb, "--swap-interval", "engine.swap_interval", "Refreshes for each image");
  verb.add_flag_callback(
      "--compositor", [&flags] { flags.set("--compositor", "display.compositor = true"); },
      "Show frames through a compositor");
  add_word("--display", "display.kind", sim::kDisplayNames, "Vsync, variable refresh or vsync off");
  add_word("--engine", "engine.kind", sim::kEngineNames, "The pipeline; unreal by default");
  add_word("--delta", "delta", sim::kDeltaNames, "The delta time that frames simulate");
  const auto set = [&flags](const std::vector<std::string>& assignments) {
    for (const std::string& text : assignments) flags.set("--set", with_word_quoted(text));
  };
  verb.add_option_function<std::vector<std::string>>(
          "--set", set, "Set any key of a scenario, such as engine.buffers=2")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void list_scenarios() {
  for (const auto& [name, text] : sim::shipped_scenarios()) {
    fmt::print("{:<18}{}\n", name, sim::parse_scenario(text, std::string(name)).description);
  }
}

void simulate(const SimulateOptions& options) {
  if (options.list) return list_scenarios();
  if (!options.show.empty()) return fmt::print("{}", sim::shipped_text(options.show));

  sim::Scenario scenario;
  if (options.scenario.empty()) {
    scenario.base.workload.noise = 0.1;
  } else {
    scenario = sim::load_scenario(options.scenario);
  }
  if (!options.modes.empty()) {
    scenario.variations.clear();
    scenario.modes.clear();
  }
  for (const std::string& name : options.modes) {
    const auto* found = std::ranges::find(sim::kModeNames, name);
    scenario.modes.push_back(static_cast<sim::Mode>(found - sim::kModeNames.begin()));
  }

  report::Document document{.title = options.scenario.empty() ? "Simulation" : options.scenario};
  const std::vector<sim::Settings> runs =
      options.flags.prepare(scenario, options.scenario, options.output, document,
                            options.scenario.empty() ? FittedModel::kAdopt : FittedModel::kCompare);
  sim::add_simulations(document, runs, options.output.wants_waits());
  if (scenario.variations.empty()) sim::add_choice(document, runs.front().display);
  options.output.emit(std::move(document));
}

}  // namespace

void add_simulate(CLI::App& app) {
  const auto options = std::make_shared<SimulateOptions>();
  CLI::App& verb = *app.add_subcommand("simulate", "Run a model of an engine's pipeline");
  verb.add_option("SCENARIO", options->scenario, "A TOML file, or a shipped scenario's name");
  const std::vector<std::string> modes(sim::kModeNames.begin(), sim::kModeNames.end());
  verb.add_option("--mode", options->modes, "Run this mode; by default all are compared")
      ->transform(CLI::IsMember(modes, CLI::ignore_case))
      ->delimiter(',')
      ->allow_extra_args(false);
  options->flags.add_options(verb);
  add_workload_options(verb, options->flags);
  add_setting_options(verb, options->flags);
  verb.add_flag("--list", options->list, "List the shipped scenarios");
  verb.add_option("--show", options->show, "Print a shipped scenario, to start your own from")
      ->type_name("NAME");
  options->output.add_options(verb);
  verb.footer("Example: tactus simulate --work 4,5,2,12 --refresh 120 --trace trace.json");
  verb.callback([options] { simulate(*options); });
}

}  // namespace tactus::cli
