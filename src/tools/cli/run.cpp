#include <memory>

#include "tools/cli/game_options.hpp"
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

/// The option stays empty if it is not given, so that a profile can fill it in.
CLI::Option* add_switch(CLI::App& verb, const char* names, std::optional<bool>& option,
                        const char* description) {
  return verb.add_flag_function(
      names, [&option](std::int64_t count) { option = count > 0; }, description);
}

}  // namespace

void add_run(CLI::App& app) {
  const auto options = std::make_shared<launch::Options>();
  CLI::App& verb = *app.add_subcommand("run", "Pace a program that knows nothing of Tactus");
  launch::Profile& given = options->given;
  add_cap_and_resilience(verb, given.fps, given.resilience);
  add_switch(verb, "--hud,!--no-hud", given.hud,
             "Show the latency and frame rate in the game, with MangoHud");
  add_switch(verb, "--reflex,!--no-reflex", given.reflex,
             "Offer the game Reflex instead of Anti-Lag");
  CLI::Option* observe = add_switch(verb, "--observe", given.observe,
                                    "Measure without pacing, to compare later runs with");
  verb.add_option_function<std::string>(
          "--pacing", [&given](const std::string& word) { given.observe = word == "off"; },
          "Off is the same as --observe")
      ->check(CLI::IsMember({"on", "off"}))
      ->excludes(observe);
  verb.add_option("--log", given.log, "Record every frame as CSV")->type_name("FILE");
  // This takes no word itself, so that the command is left over untouched, with or without a --.
  // A list option would expand arguments like "[a,b]".
  verb.add_option("PROGRAM", "After --, with its arguments; NAME=VALUE may come first")
      ->check([](const std::string&) { return "left over"; });
  verb.validate_positionals()->prefix_command();
  verb.footer(
      "Example: tactus run --fps 72.5 -- vkcube\n"
      "In Steam, set a game's launch options to: tactus run -- %command%\n"
      "Options can be kept for each game in ~/.config/tactus/config.toml.\n"
      "The latest summary is kept in ~/.local/state/tactus/last-run.txt.\n"
      "Do not use it in a game with anti-cheat, which could ban the account.");
  verb.callback([options, &verb] {
    options->command = command_in(verb.remaining());
    launch::run(*options);
  });
}

}  // namespace tactus::cli
