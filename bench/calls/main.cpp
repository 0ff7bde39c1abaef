// Times the pacer's calls for each frame of a simulated game. See docs/benchmark.md.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tactus/tactus.hpp>
#include <utility>

#include "reference.hpp"
#include "tools/sim/pipeline.hpp"

namespace tactus::bench {
namespace {

using sim::Report;

struct Call {
  enum Kind : std::uint8_t { kNextStart, kBeginFrame, kReport } kind;
  Ns now;
  Report report;
};

/// Notes a run's calls, so that they can be timed again without the simulator in between.
class Tape final : public sim::Throttle {
 public:
  explicit Tape(const tactus_pacer_config& config) : pacer_(config) {}

  Ns next_start(Ns now) override {
    calls.push_back({Call::kNextStart, now});
    return pacer_.next_start(now);
  }
  tactus_frame begin_frame(Ns now) override {
    calls.push_back({Call::kBeginFrame, now});
    return pacer_.begin_frame(now);
  }
  void report(const Report& report) override {
    calls.push_back({Call::kReport, 0, report});
    pacer_.report(report);
  }

  std::vector<Call> calls;

 private:
  sim::PacerThrottle pacer_;
};

/// Each frame's cost, one reading of the clock included.
std::vector<Ns> play(const std::vector<Call>& calls, const tactus_pacer_config& config) {
  sim::PacerThrottle pacer(config);
  std::vector<Ns> costs(calls.size());
  std::size_t frames = 0;
  Ns before = tactus_now();
  for (const Call& call : calls) {
    if (call.kind == Call::kNextStart) {
      pacer.next_start(call.now);
    } else if (call.kind == Call::kReport) {
      pacer.report(call.report);
    } else {
      pacer.begin_frame(call.now);
      const Ns after = tactus_now();
      costs[frames++] = after - std::exchange(before, after);
    }
  }
  costs.resize(frames);
  return costs;
}

void measure(const Case& on, sim::EngineKind engine, bool told) {
  tactus_pacer_config config = told ? on.config() : tactus_pacer_default_config();
  sim::Settings settings = on.pipeline();
  settings.engine.kind = engine;
  const bool four_stages = engine == sim::EngineKind::kUnreal;

  Tape tape(config);
  sim::Pipeline pipeline(settings, &tape);
  for (unsigned seed = 1; seed <= 15; ++seed) {
    const Workload workload = synthetic_workload(seed);
    for (std::size_t i = 0; i < workload.cpu.size(); ++i) {
      const Ns cpu = from_ms(on.cpu_ms * workload.cpu[i]);
      const Ns helper = four_stages ? cpu / 3 : 0;
      pipeline.step({cpu, helper, helper, from_ms(on.gpu_ms * workload.gpu[i])});
    }
  }

  std::vector<Ns> costs = play(tape.calls, config);
  const auto frames = static_cast<double>(costs.size());
  std::ranges::sort(costs);
  fmt::print("| {} | {} | {} | {:.1f} | {:.2f} | {:.2f} |\n", on.name, four_stages ? 4 : 2,
             told ? "told" : "found", static_cast<double>(tape.calls.size()) / frames,
             std::accumulate(costs.begin(), costs.end(), 0.0) / frames / 1000,
             static_cast<double>(costs[costs.size() * 999 / 1000]) / 1000);
}

}  // namespace
}  // namespace tactus::bench

int main() try {
  using tactus::sim::EngineKind;
  fmt::print(
      "| Display | Stages | Its kind | Calls a frame | Mean µs a frame | 99.9th percentile |\n");
  fmt::print("|---|---|---|---|---|---|\n");
  for (const auto& on : tactus::bench::kCases) {
    tactus::bench::measure(on, EngineKind::kTwoStage, true);
    tactus::bench::measure(on, EngineKind::kUnreal, false);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
