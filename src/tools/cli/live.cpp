// The verbs for a game that is running.

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <thread>

#include "runtime/plain_text.hpp"
#include "tools/cli/game_options.hpp"
#include "tools/cli/verbs.hpp"
#include "tools/live/comparison.hpp"
#include "tools/live/status.hpp"

namespace tactus::cli {
namespace {

constexpr std::chrono::milliseconds kWatchInterval(500);
constexpr const char* kClearScreen = "\x1b[H\x1b[J";

struct LiveOptions {
  std::string game;
  bool json = false;
  bool watch = false;
  std::string pacing;
  std::optional<double> fps;
  std::optional<double> resilience;
  int seconds = 20;
};

void add_game_option(CLI::App& verb, LiveOptions& options, const char* description) {
  verb.add_option("GAME", options.game, description);
}

void show_status(const LiveOptions& options) {
  const bool redraws = options.watch && !options.json && isatty(STDOUT_FILENO) != 0;
  for (;; std::this_thread::sleep_for(kWatchInterval)) {
    const std::vector<live::Game> games = live::find_games(options.game);
    std::string text = options.json ? live::status_json(games) : live::status_text(games);
    if (text.empty()) text = "tactus: " + live::no_game_message(options.game) + '\n';
    fmt::print("{}{}", redraws ? kClearScreen : "", text);
    if (std::fflush(stdout) != 0 || !options.watch) return;
  }
}

void change_settings(const LiveOptions& options) {
  const std::vector<live::Game> games = live::require_games(options.game);
  live::Message request;
  request.set_number("max_fps", options.fps);
  request.set_number("resilience", options.resilience);
  if (!options.pacing.empty()) request["pacing"] = options.pacing;
  if (options.pacing == "toggle") {  // A launcher and its game should stay in step.
    const auto is_paced = [](const live::Game& game) { return game.answer.text("pacing") == "on"; };
    request["pacing"] = std::ranges::any_of(games, is_paced) ? "off" : "on";
  }
  const std::vector<live::Game> changed = live::ask(games, request);
  if (changed.empty()) throw std::runtime_error(live::no_game_message(options.game));
  for (const live::Game& game : changed) {
    fmt::print("{}", live::settings_line(game));
    const std::string obstacle = runtime::without_controls(game.answer.text("obstacle"));
    if (!obstacle.empty()) fmt::print("  {}.\n", obstacle);
  }
}

void compare_spells(const LiveOptions& options) {
  std::vector<live::Game> games = live::require_games(options.game);
  const auto is_idle = [](const live::Game& game) { return game.answer.number("seconds") == 0; };
  if (!std::ranges::all_of(games, is_idle)) std::erase_if(games, is_idle);
  if (games.size() > 1) {
    std::string list;
    for (const live::Game& game : games)
      list += fmt::format("\n  {} (process {})", game.name(), game.pid);
    throw std::runtime_error("several games are running; give the name or process id of one:" +
                             list);
  }
  const live::Game& game = games.front();
  if (const std::string obstacle = game.answer.text("obstacle"); !obstacle.empty()) {
    throw std::runtime_error(
        fmt::format("there is nothing to compare in {}. {}.", game.name(), obstacle));
  }
  const int pairs = options.seconds / live::kSecondsOfAPair;
  fmt::print(stderr, "Measuring {} for {} seconds. Go back to it, and stay in one scene.\n",
             game.name(), pairs * live::kSecondsOfAPair);
  const live::Measurement measurement = live::measure(game, pairs);
  fmt::print("{}", options.json ? live::comparison_json(game, measurement)
                                : live::comparison_text(measurement));
}

}  // namespace

void add_status(CLI::App& app) {
  const auto options = std::make_shared<LiveOptions>();
  CLI::App& verb =
      *app.add_subcommand("status", "Show the latency and frame rate of running games");
  add_game_option(verb, *options, "A name or process id; all by default");
  verb.add_flag("--watch", options->watch, "Keep showing them, twice a second, until Ctrl+C");
  verb.add_flag("--json", options->json, "Print JSON, one line each time");
  verb.footer("Example: tactus status --watch");
  verb.callback([options] { show_status(*options); });
}

void add_set(CLI::App& app) {
  const auto options = std::make_shared<LiveOptions>();
  CLI::App& verb = *app.add_subcommand("set", "Change the pacing or the cap of running games");
  add_game_option(verb, *options, "A name or process id; all by default");
  verb.add_option("--pacing", options->pacing, "With it off, Tactus only measures and caps")
      ->check(CLI::IsMember({"on", "off", "toggle"}));
  add_cap_and_resilience(verb, options->fps, options->resilience);
  verb.footer(
      "Example: tactus set --pacing toggle\n"
      "A change lasts until the game ends. To keep it, put it in ~/.config/tactus/config.toml.");
  verb.callback([options] {
    if (options->pacing.empty() && !options->fps && !options->resilience) {
      throw CLI::RequiredError("--pacing, --fps or --resilience");
    }
    change_settings(*options);
  });
}

void add_compare(CLI::App& app) {
  const auto options = std::make_shared<LiveOptions>();
  CLI::App& verb = *app.add_subcommand("compare", "Measure whether pacing helps a running game");
  add_game_option(verb, *options, "A name or process id, if several are running");
  verb.add_option("--seconds", options->seconds, "How long to measure for; longer is surer")
      ->check(CLI::Range(3 * live::kSecondsOfAPair, 3600))
      ->capture_default_str();
  verb.add_flag("--json", options->json, "Print JSON");
  verb.footer("Example: tactus compare\nTo compare captures, use tactus analyze.");
  verb.callback([options] { compare_spells(*options); });
}

}  // namespace tactus::cli
