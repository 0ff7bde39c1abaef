#include <memory>

#include "cli/verbs.hpp"
#include "launch/launch.hpp"
#include "layer/variables.hpp"

namespace tactus::cli {

void add_run(CLI::App& app) {
  const auto options = std::make_shared<launch::Options>();
  options->command.resize(1);
  CLI::App& verb = *app.add_subcommand("run", "Pace a program that knows nothing of Tactus");
  verb.add_option("--fps", options->fps, "Cap the frame rate; it may be fractional")
      ->type_name("N");
  verb.add_flag("--reflex", options->reflex, "Offer the game Reflex instead of Anti-Lag");
  verb.add_flag("--observe", options->observe, "Measure without pacing");
  verb.add_option("--log", options->log, "Record every frame as CSV")->type_name("FILE");
  // Its arguments are taken as they are: a list option would expand those like "[a,b]".
  verb.add_option("PROGRAM", options->command.front(), "After --, with its arguments")->required();
  verb.prefix_command();
  verb.footer(
      "Example: tactus run --fps 72.5 -- vkcube\n"
      "In Steam, set a game's launch options to: tactus run -- %command%");
  verb.callback([options, &verb] {
    if (options->fps && !layer::is_valid_fps(*options->fps)) {
      throw CLI::ValidationError("--fps", "must be a number from 1 to 100000");
    }
    const std::vector<std::string> rest = verb.remaining();
    if (!rest.empty()) {
      if (rest.front() != "--") {
        throw CLI::ValidationError(rest.front(), "is no option of run; put -- before the program");
      }
      options->command.insert(options->command.end(), rest.begin() + 1, rest.end());
    }
    launch::run(*options);
  });
}

}  // namespace tactus::cli
