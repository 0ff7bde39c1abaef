#include "tools/analysis/clues.hpp"

#include <algorithm>

namespace tactus::analysis {
namespace {

/// How long the GPU went on with a frame after `from`, and after it had finished the one before.
float gpu_alone(const Run& run, std::size_t index, Ns from) {
  const Frame& own = run.frames[index];
  std::size_t before = index;
  while (before > 0 && index - before < TACTUS_MAX_GENERATED_FRAMES &&
         run.frames[before - 1].generated) {
    --before;
  }
  if (before == 0 || own.after_gap) return kAbsent;
  const Ns previous = run.frames[before - 1].ready();
  if (!known(from) || !known(previous) || !known(own.ready())) return kAbsent;
  return std::max(0.0F, ms_between(std::max(from, previous), own.ready()));
}

}  // namespace

Finding Tally::point_to(Finding finding) && {
  if (frames.empty()) return finding;
  finding.frames = {first(), last()};
  finding.worst_frame = worst;
  finding.faulty_frames = std::move(frames);
  return finding;
}

Clues::Clues(const Run& measured, const Series& columns, const Metrics& figures)
    : run(measured),
      series(columns),
      metrics(figures),
      frame_time(typical(series.frame_time).value_or(0)),
      cpu(typical(series.cpu)),
      gpu(median([&](std::size_t frame) { return gpu_time(frame); })) {
  if (metrics.frame_time_ms) frame_time = metrics.frame_time_ms->p50;
  if (metrics.generated_frames > 0) {
    const auto all = static_cast<double>(metrics.frames);
    images = std::round(all / std::max(1.0, all - static_cast<double>(metrics.generated_frames)));
  }
  on_screen = std::max(frame_time, metrics.display_interval_ms.value_or(Summary()).p50);
  if (const auto& load = metrics.sensor(Sensor::kGpuLoad)) gpu_load = load->p50;
}

float Clues::gpu_time(std::size_t frame) const {
  if (present(series.gpu[frame])) return series.gpu[frame];
  return gpu_alone(run, frame, run.frames[frame].present_begin);
}

float Clues::gpu_backlog(std::size_t frame) const {
  const Frame& own = run.frames[frame];
  return gpu_alone(run, frame, std::max(own.present_begin, own.present_end));
}

bool Clues::presents_may_be_a_generators() const {
  if (!run.cpu_time_includes_waits || metrics.generated_frames > 0) return false;
  // The game's own markers put a frame's start far before the previous present.
  constexpr double kFramesUnseen = 3.5;
  const auto& marked = metrics.sensor(Sensor::kPcLatency);
  if (marked && metrics.latency_ms &&
      marked->p50 > metrics.latency_ms->p50 + std::max(kFramesUnseen * frame_time, 20.0)) {
    return true;
  }
  const auto wait = [&](std::size_t frame) {
    return ms_between(run.frames[frame].present_begin, run.frames[frame].ready());
  };
  // A saturated GPU cannot finish a game's frame so soon after its present.
  if (gpu_load >= 100 * kSaturated && !gpu_work_known() &&
      median(wait).value_or(frame_time) < frame_time / 4) {
    return true;
  }
  // The GPU's work is long done at all presents but one in each group.
  const auto gpu_share = [&](std::size_t frame) {
    return gpu_work_known() ? series.gpu[frame] : wait(frame);
  };
  const auto change = [&](std::size_t apart) {
    const auto between = [&](std::size_t frame) {
      return frame < apart ? kAbsent : std::abs(gpu_share(frame) - gpu_share(frame - apart));
    };
    return typical(series.size(), between, 0.8).value_or(0);
  };
  const double next = change(1);
  if (next < std::min(1.0, frame_time / 5) || typical(series.size(), gpu_share, 0.25) > next / 2)
    return false;
  return std::ranges::any_of(std::array{2, 3, 4},
                             [&](int group) { return 3 * change(group) < next; });
}

std::optional<double> Clues::median(const std::function<float(std::size_t)>& of_frame) const {
  return typical(series.size(), of_frame);
}

}  // namespace tactus::analysis
