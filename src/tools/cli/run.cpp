#include <memory>

#include "runtime/variables.hpp"
#include "tools/cli/between.hpp"
#include "tools/cli/verbs.hpp"
#include "tools/launch/launch.hpp"

namespace tactus::cli {
namespace {

std::vector<std::string> command_in(std::vector<std::string> words) {
  const bool marked = !words.empty() && words.front() == "--";
  if (marked) words.erase(words.begin());
  if (words.empty()) throw CLI::RequiredError("PROGRAM");
  if (words.front().starts_with("--") && marked) {
    throw CLI::ValidationError(words.front(), "options of run go before the --");
  }
  if (words.front().starts_with('-')) throw CLI::ValidationError(words.front(), "no such option");
  return words;
}

}  // namespace

void add_run(CLI::App& app) {
  const auto options = std::make_shared<launch::Options>();
  CLI::App& verb = *app.add_subcommand("run", "Pace a program that knows nothing of Tactus");
  verb.add_option("--fps", options->fps, "Cap the frame rate; it may be fractional")
      ->check(between(runtime::kLowestFps, runtime::kHighestFps))
      ->type_name("N");
  verb.add_flag("--reflex", options->reflex, "Offer the game Reflex instead of Anti-Lag");
  verb.add_flag("--observe", options->observe,
                "Measure without pacing, to compare later runs with");
  verb.add_option("--log", options->log, "Record every frame as CSV")->type_name("FILE");
  // This takes no word itself, so that the command is left over untouched, with or without a --.
  // A list option would expand arguments like "[a,b]".
  verb.add_option("PROGRAM", "After --, with its arguments; NAME=VALUE may come first")
      ->check([](const std::string&) { return "left over"; });
  verb.validate_positionals()->prefix_command();
  verb.footer(
      "Example: tactus run --fps 72.5 -- vkcube\n"
      "In Steam, set a game's launch options to: tactus run -- %command%\n"
      "The latest summary is kept in ~/.local/state/tactus/last-run.txt.\n"
      "Do not use it in a game with anti-cheat, which could ban the account.");
  verb.callback([options, &verb] {
    options->command = command_in(verb.remaining());
    launch::run(*options);
  });
}

}  // namespace tactus::cli
