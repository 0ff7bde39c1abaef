#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>

#include "library/core/plan/prices.hpp"
#include "tools/capture/capture.hpp"
#include "tools/sim/pipeline.hpp"

namespace tactus::bench {
namespace {

void divide_by_median(std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  const double median = (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
  for (double& value : values) value /= median;
}

}  // namespace

sim::Settings Case::pipeline() const {
  return {.engine = {.kind = sim::EngineKind::kTwoStage},
          .display = {.kind = kind,
                      .refresh_hz = hertz,
                      .hold_refreshes = 0,
                      .waits_for_late_frames = waits_for_late_frames}};
}

tactus_pacer_config Case::config() const {
  tactus_pacer_config config = tactus_pacer_default_config();
  config.display.kind = kind;
  config.display.refresh_period_ns = to_ns(period_of(std::round(hertz)));
  return config;
}

Workload workload_from(const std::filesystem::path& capture) {
  Workload workload{capture.stem().string()};
  const std::vector<Run> runs = capture::read_capture(capture);
  for (const Frame& frame : runs.front().frames) {
    const Ns cpu = frame.stages[TACTUS_STAGE_GAME].work;
    const Ns gpu = frame.stages[TACTUS_STAGE_GPU].work;
    if (!known(cpu) || !known(gpu)) continue;
    workload.cpu.push_back(to_ms(cpu));
    workload.gpu.push_back(to_ms(gpu));
  }
  if (workload.cpu.size() <= kUnscoredFrames + 1) {
    throw std::runtime_error(capture.string() + " has too few frames with CPU and GPU times");
  }
  divide_by_median(workload.cpu);
  divide_by_median(workload.gpu);
  return workload;
}

Workload synthetic_workload(unsigned seed) {
  std::mt19937 random(seed);
  const auto between = [&](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  std::normal_distribution normal;
  const double noise = between(0.01, 0.12);
  const double shared = between(0, 1);
  const double spike_chance = between(0.001, 0.02);
  const double spike_size = between(0.2, 1.2);
  const double pattern = between(0, 0.15);
  const std::size_t pattern_length = 2 + random() % 5;

  Workload workload{"synthetic " + std::to_string(seed)};
  double scene = 0;
  for (std::size_t frame = 0; frame < 6000; ++frame) {
    scene = between(0, 1) < 0.002 ? between(-0.3, 0.3) : 0.998 * scene + 0.008 * normal(random);
    const double cpu = noise * normal(random);
    const double gpu = shared * cpu / 2 + noise / 2 * normal(random);
    const double spike =
        between(0, 1) < spike_chance ? -spike_size * std::log(between(1e-9, 1)) : 0;
    const double extra_pass = frame % pattern_length == 0 ? pattern : 0;
    workload.cpu.push_back(std::exp(scene + cpu) + spike);
    workload.gpu.push_back(std::exp(scene / 2 + gpu) + extra_pass + shared * spike / 4);
  }
  divide_by_median(workload.cpu);
  divide_by_median(workload.gpu);
  return workload;
}

std::vector<Workload> reference_workloads(const std::filesystem::path& captures) {
  std::vector<Workload> workloads;
  for (const auto& file : std::filesystem::directory_iterator(captures / "presentmon-v2")) {
    if (file.path().filename().string().starts_with("gw2-")) {
      workloads.push_back(workload_from(file.path()));
    }
  }
  std::ranges::sort(workloads, {}, &Workload::name);
  return workloads;
}

Run replay(sim::Throttle& throttle, const Case& on, const Workload& workload) {
  sim::Pipeline engine(on.pipeline(), &throttle);
  for (std::size_t i = 0; i < workload.cpu.size(); ++i) {
    engine.step({from_ms(on.cpu_ms * workload.cpu[i]), 0, 0, from_ms(on.gpu_ms * workload.gpu[i])});
  }
  return std::move(engine.run());
}

Score score(std::span<const Frame> frames, const model::DisplaySpec& display) {
  Ns latency = 0;
  Ns work = 0;
  Ns animation_error = 0;
  Ns drift = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Frame& frame = frames[i];
    latency += frame.displayed - frame.start;
    work += display.latch;
    for (const StageTimes& stage : frame.stages) work += known(stage.work) ? stage.work : 0;
    if (i == 0) continue;
    const Ns error = frame.delta - (frame.displayed - frames[i - 1].displayed);
    animation_error += std::abs(error);
    drift += error;
  }
  const auto count = static_cast<double>(frames.size());
  const auto elapsed = static_cast<double>(frames.back().displayed - frames.front().displayed);
  const double vblanks = std::round(elapsed / display.period_ns);
  const bool fixed = display.kind == TACTUS_DISPLAY_FIXED;
  return {.latency_ms = to_ms(latency) / count,
          .wait_ms = to_ms(latency - work) / count,
          .fps = (count - 1) * 1e9 / elapsed,
          .missed_percent = fixed ? 100 * (vblanks - (count - 1)) / vblanks : 0,
          .animation_error_ms = to_ms(animation_error) / (count - 1),
          .drift_ms = to_ms(drift)};
}

Score score(const Run& run, const Case& on) {
  return score(std::span(run.frames).subspan(kUnscoredFrames), on.display());
}

double regret_ms(const Score& paced, const Score& unpaced, tactus_display_kind kind) {
  const double penalty =
      kind == TACTUS_DISPLAY_FIXED
          ? core::kMsPerPercentOfVblanks * (paced.missed_percent - unpaced.missed_percent)
          : core::kMsPerPercentOfFrameRate * 100 * (1 - paced.fps / unpaced.fps);
  return paced.wait_ms + std::max(0.0, penalty);
}

}  // namespace tactus::bench
