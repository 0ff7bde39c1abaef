// Records the demo's real loop unpaced, asks the what-if what pacing would give, and then paces the
// loop to see. Arguments are captures to use as workloads, after the built-in one.

#include "tools/whatif/whatif.hpp"

#include <fmt/format.h>

#include <cmath>
#include <exception>

#include "tools/analysis/metrics.hpp"
#include "tools/demo/demo.hpp"
#include "tools/sim/scenario/load.hpp"

namespace tactus::bench {
namespace {

constexpr double kMostError = 0.15;

bool predicts(const std::filesystem::path& capture) {
  sim::Scenario scenario = sim::parse_scenario(sim::shipped_text("demo"), "demo");
  if (!capture.empty()) scenario.set({.capture = capture});
  std::vector<sim::Settings> runs = scenario.runs();
  sim::load_captures(runs);
  const auto play = [](const sim::Settings& settings) {
    return demo::play(settings, [](double) {});
  };

  const Run unpaced = play(runs.front());
  const whatif::WhatIf result =
      whatif::estimate(unpaced, unpaced.display_kind, unpaced.refresh_period_ns);
  fmt::print("{}\n", capture.empty() ? "built-in" : capture.filename().string());
  if (!result.declined.empty()) {
    fmt::print("  declined: {}\n", result.declined);
    return false;
  }
  const double predicted = result.estimates.back().figures.latency_ms;
  const double real = analysis::measure(play(runs.back())).latency_ms->mean;
  fmt::print(
      "  unpaced {:.1f} ms, reproduced {:.1f}; adaptive {:.1f} ms, predicted {:.1f} ({:+.1f}%)\n",
      result.recorded->latency_ms, result.reproduced->latency_ms, real, predicted,
      100 * (predicted / real - 1));
  return std::abs(predicted / real - 1) <= kMostError;
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
  try {
    bool holds = tactus::bench::predicts({});
    for (int index = 1; index < argc; ++index) holds &= tactus::bench::predicts(argv[index]);
    return holds ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
