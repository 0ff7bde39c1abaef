#include "generated.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "tools/sim/pipeline.hpp"

namespace tactus::bench {
namespace {

/// Our model of FSR 3's presenting thread. It never holds the game. It keeps each present after the
/// one before by half of the mean of the last ten frame times, less a margin.
class FsrRule final : public sim::Throttle {
 public:
  Ns next_start(Ns now) override { return now; }
  tactus_frame begin_frame(Ns now) override {
    return {.id = ++frames_, .start_ns = now, .delta_ns = 1};
  }
  void report(const sim::Report& /*report*/) override {}

  Ns next_present(std::uint64_t /*frame_id*/, std::uint32_t image, Ns now) override {
    if (image == 0) note_frame(now);
    return last_present_ = std::max(now, last_present_ + spacing_);
  }

 private:
  void note_frame(Ns now) {
    constexpr std::size_t kAveragedFrames = 10;
    constexpr double kMarginNs = 100'000;
    constexpr double kDeviationShare = 0.1;
    if (known(last_frame_)) times_.push_back(static_cast<double>(now - last_frame_));
    last_frame_ = now;
    if (times_.size() > kAveragedFrames) times_.pop_front();
    if (times_.size() < kAveragedFrames) return;
    const double mean = std::reduce(times_.begin(), times_.end()) / kAveragedFrames;
    double variance = 0;
    for (const double time : times_) variance += std::pow(time - mean, 2) / kAveragedFrames;
    spacing_ = to_ns(mean / 2 - kDeviationShare * std::sqrt(variance) - kMarginNs);
  }

  std::uint64_t frames_ = 0;
  std::deque<double> times_;
  Ns last_frame_ = kUnknown;
  Ns last_present_ = 0;
  Ns spacing_ = 0;
};

constexpr std::array kGeneratingCases{
    Case{"Fixed, 120 Hz", TACTUS_DISPLAY_FIXED, 120, 3, 7},
    Case{"Variable, at its 144 Hz ceiling", TACTUS_DISPLAY_VARIABLE, 144, 3, 6},
    Case{"Variable, GPU-bound under 240 Hz", TACTUS_DISPLAY_VARIABLE, 240, 4, 18}};

struct Shown {
  double latency_ms = 0;
  double rendered_fps = 0;
  double unevenness_ms = 0;  ///< The mean change from one interval between flips to the next.
};

void add_run(sim::Throttle& throttle, const Case& on, const Workload& workload, double weight,
             Shown& total) {
  sim::Settings settings = on.pipeline();
  settings.engine.generated_frames = 1;
  settings.engine.holds_presents = true;
  sim::Pipeline engine(settings, &throttle);
  std::vector<Ns> flips;
  for (std::size_t i = 0; i < workload.cpu.size(); ++i) {
    const Frame& frame = engine.step(
        {from_ms(on.cpu_ms * workload.cpu[i]), 0, 0, from_ms(on.gpu_ms * workload.gpu[i])});
    if (i >= kUnscoredFrames)
      flips.insert(flips.end(), {engine.generated_flips().back(), frame.displayed});
  }
  const Score scored = score(engine.run(), on);
  total.latency_ms += weight * scored.latency_ms;
  total.rendered_fps += weight * scored.fps;
  for (std::size_t i = 2; i < flips.size(); ++i) {
    const double change = to_ms(std::abs(flips[i] - 2 * flips[i - 1] + flips[i - 2]));
    total.unevenness_ms += weight * change / static_cast<double>(flips.size() - 2);
  }
}

}  // namespace

void print_generated_table(std::span<const Workload> workloads) {
  fmt::print(
      "| Display | Spacing | Latency | Rendered fps | Unevenness |\n|---|---|---|---|---|\n");
  for (const Case& on : kGeneratingCases) {
    Shown theirs;
    Shown ours;
    for (const Workload& workload : workloads) {
      const double weight = 1 / static_cast<double>(workloads.size());
      FsrRule rule;
      add_run(rule, on, workload, weight, theirs);
      tactus_pacer_config config = on.config();
      config.generated_frames = 1;
      sim::PacerThrottle pacer(config);
      add_run(pacer, on, workload, weight, ours);
    }
    for (const auto& [name, shown] :
         {std::pair("FSR 3's rule", theirs), std::pair("Tactus", ours)}) {
      fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.2f} |\n", on.name, name, shown.latency_ms,
                 shown.rendered_fps, shown.unevenness_ms);
    }
  }
}

}  // namespace tactus::bench
