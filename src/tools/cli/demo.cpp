#include "tools/demo/demo.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <memory>

#include "tools/cli/output.hpp"
#include "tools/cli/scenario_flags.hpp"
#include "tools/cli/verbs.hpp"
#include "tools/sim/scenario/load.hpp"
#include "tools/text/rounding.hpp"

namespace tactus::cli {
namespace {

struct DemoOptions {
  ScenarioFlags flags;
  Output output;
};

/// A bar that grows by appending, so that it reads the same in a terminal and in a log.
Run play_with_progress(const sim::Settings& settings) {
  constexpr int kWidth = 30;
  fmt::print(stderr, "Running {:<9}[", sim::name_of(settings.mode));
  int drawn = 0;
  const auto draw = [&drawn](double done) {
    for (; drawn < done * kWidth; ++drawn) std::fputc('#', stderr);
  };
  Run run = demo::play(settings, draw);
  draw(1);
  std::fputs("]\n", stderr);
  return run;
}

void add_result(report::Document& document) {
  const analysis::Metrics& unpaced = document.entries.front().metrics;
  const analysis::Metrics& paced = document.entries.back().metrics;
  if (!unpaced.displayed_fps || !paced.displayed_fps) return;
  document.sections.push_back(
      {"Result",
       {fmt::format("Pacing took latency from {:.1f} to {:.1f} ms, at {:.1f}% of the unpaced frame "
                    "rate.",
                    rounded(unpaced.latency_ms->mean, 1), rounded(paced.latency_ms->mean, 1),
                    100 * *paced.displayed_fps / *unpaced.displayed_fps)}});
}

void run_demo(const DemoOptions& options) {
  sim::Scenario scenario = sim::parse_scenario(sim::shipped_text("demo"), "demo");
  scenario.description =
      "Real game and render threads, with a timed stand-in for the GPU and a virtual display.";
  report::Document document{.title = "Demo"};
  for (const sim::Settings& run : options.flags.prepare(scenario, "", options.output, document)) {
    document.add(play_with_progress(run));
  }
  add_result(document);
  options.output.emit(std::move(document));
}

}  // namespace

void add_demo(CLI::App& app) {
  const auto options = std::make_shared<DemoOptions>();
  CLI::App& verb = *app.add_subcommand(
      "demo", "Run a real threaded loop, unpaced and then paced, on a virtual display");
  options->flags.add_options(verb);
  options->output.add_options(verb);
  verb.footer("Example: tactus demo --workload capture.csv --refresh 144 --fit");
  verb.callback([options] { run_demo(*options); });
}

}  // namespace tactus::cli
