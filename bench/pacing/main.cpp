// Prints the regret table, and draws the latency-against-misses curves. See docs/benchmark.md.
#include <fmt/format.h>

#include <fstream>

#include "curves.hpp"
#include "generated.hpp"
#include "tools/cli/program.hpp"

namespace tactus::bench {
namespace {

Contender named(std::string name, Contender contender) {
  contender.name = std::move(name);
  return contender;
}

void print_table(const Contest& contest) {
  fmt::print("| Pacer |");
  for (const Case& on : kCases) fmt::print(" {} |", on.name);
  fmt::print(" All | Latency | Missed | Frame rate | Animation error | {} |\n",
             kHeadlessMutter.name);
  fmt::print("|---|---|---|---|---|---|---|---|---|---|---|\n");
  const std::vector contenders{unpaced(),
                               named("Cap 3% under refresh", cap_under_refresh(0.03)),
                               latencyflex_rule(),
                               monado_rule(2),
                               named("Previous frame + 6 ms", previous_frame_rule(6)),
                               dxvk_rule(2, 1),
                               named("DXVK's rule, margins tuned in hindsight", dxvk_rule(5, 0.25)),
                               tactus_adaptive(tactus_pacer_default_config().resilience)};
  for (const Contender& contender : contenders) {
    fmt::print("| {} |", contender.name);
    for (std::size_t display = 0; display < kCases.size(); ++display) {
      const std::optional<Result> result = contest.on(display, contender);
      fmt::print(" {} |", result ? fmt::format("{:.2f}", result->regret_ms) : "");
    }
    if (const std::optional<Result> all = contest.overall(contender)) {
      fmt::print(" {:.2f} | {:.2f} | {:.2f}% | {:.1f}% | {:.2f} |", all->regret_ms, all->latency_ms,
                 all->missed_percent, all->rate_percent, all->animation_error_ms);
    } else {
      fmt::print(" | | | | |");
    }
    fmt::print(" {:.2f} |\n", contest.on(kCases.size(), contender).value_or(Result{}).regret_ms);
  }
}

struct Options {
  std::vector<std::filesystem::path> sources;
  unsigned synthetic = 0;
  std::string picture;
};

void run(const Options& options) {
  const auto& [sources, synthetic, picture] = options;
  std::vector<Workload> workloads;
  for (const auto& source : sources) {
    if (!is_directory(source)) {
      workloads.push_back(workload_from(source));
      continue;
    }
    for (Workload& workload : reference_workloads(source)) workloads.push_back(std::move(workload));
  }
  for (unsigned seed = 1; seed <= synthetic; ++seed) workloads.push_back(synthetic_workload(seed));
  if (workloads.empty()) throw std::runtime_error("there is nothing to replay");

  const Contest contest(workloads);
  print_table(contest);
  fmt::print("\n");
  print_generated_table(workloads);
  if (!picture.empty() && !(std::ofstream(picture) << draw_curves(contest) << std::flush)) {
    throw std::runtime_error("cannot write " + picture);
  }
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
  tactus::bench::Options options;
  return tactus::cli::run_program(
      "bench_pacing", "Scores pacers on the reference pipeline. Every figure is simulated, in ms.",
      argc, argv, [&](CLI::App& app) {
        app.add_option("captures", options.sources,
                       "Captures to replay, or a folder with presentmon-v2/gw2-*.csv");
        app.add_option("--synthetic", options.synthetic,
                       "Also replay this many seeded, made-up games");
        app.add_option("--svg", options.picture, "Draw the latency-against-misses curves");
        app.require_option(1, 0);
        app.callback([&] { tactus::bench::run(options); });
      });
}
