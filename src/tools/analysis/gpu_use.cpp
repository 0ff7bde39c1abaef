#include "tools/analysis/gpu_use.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::analysis {
namespace {

// As shares of 1.
constexpr double kNearlySaturated = 0.9;  // Enough if frames also queue for the GPU.
constexpr double kRoomByLoad = 0.85;      // Load is polled, and a GPU can stall on itself.
constexpr double kRoomByBusyTime = 0.92;
constexpr double kRoomByBacklog = 0.5;  // A backlog leaves out the work done before the present.
constexpr double kIdleLoad = 0.05;      // The sensor may be another GPU's.
constexpr double kImpossiblyBusy = 2;   // Presents come in bursts, so their median is no frame.
constexpr double kFarFromSaturated = 0.7;

bool shows_room(const GpuUse& use, const Clues& clues) {
  if (use.load) {
    // A GPU that is saturated for a quarter of the run is not cleared by the rest.
    const bool often_full =
        typical(clues.run.telemetry[Sensor::kGpuLoad], 0.75) >= 100 * kSaturated;
    return *use.load < kRoomByLoad && !often_full && use.busy.value_or(0) < kRoomByBusyTime;
  }
  // A generator presents when the work is already done, so its presents clear nothing.
  if (clues.presents_may_be_a_generators()) return false;
  if (use.busy) return *use.busy < kRoomByBusyTime;
  const auto slower =
      typical(clues.series.size(), [&](std::size_t frame) { return clues.gpu_time(frame); }, 0.75);
  return slower && *slower < kRoomByBacklog * clues.frame_time &&
         clues.metrics.generated_frames == 0;
}

std::string describe(const GpuUse& use, const Clues& clues) {
  std::vector<std::string> facts;
  if (use.load) facts.push_back(fmt::format("is at {:.0f}% load", 100 * *use.load));
  if (use.busy || (!use.load && clues.gpu)) {
    facts.push_back(fmt::format("{} {:.1f} ms of a typical {:.1f} ms frame",
                                use.busy ? "works for" : "has work queued for", *clues.gpu,
                                clues.frame_time));
  }
  return facts.empty() ? "" : fmt::format("The GPU {}.", fmt::join(facts, " and "));
}

}  // namespace

GpuUse::GpuUse(const Clues& clues)
    : backlog(
          clues.median([&](std::size_t frame) { return clues.gpu_backlog(frame); }).value_or(0) /
          clues.frame_time) {
  if (clues.gpu_work_known() && clues.gpu) busy = *clues.gpu / clues.frame_time;
  if (busy > kImpossiblyBusy) busy.reset();
  saturated = busy >= kSaturated;
  if (clues.gpu_load > 100 * kIdleLoad) {
    load = *clues.gpu_load / 100;
    const double mean = clues.metrics.sensor(Sensor::kGpuLoad)->mean / 100;
    saturated = saturated || std::max(*load, mean) >= kSaturated ||
                (*load >= kNearlySaturated && backlog >= kSaturated);
    contradictory = saturated && busy && std::min(*load, *busy) < kFarFromSaturated;
  }
  has_room = !saturated && shows_room(*this, clues);
  evidence = describe(*this, clues);
}

double share_of_time_saturated(const Clues& clues) {
  const Column& loads = clues.run.telemetry[Sensor::kGpuLoad];
  double saturated_ms = 0;
  double all_ms = 0;
  for (std::size_t frame = 0; frame < clues.series.size(); ++frame) {
    const float time = clues.series.frame_time[frame];
    if (!present(time)) continue;
    const bool by_load = frame < loads.size() && loads[frame] >= 100 * kSaturated;
    const bool by_work = clues.gpu_work_known() && clues.gpu_time(frame) >= kSaturated * time;
    saturated_ms += by_load || by_work ? time : 0;
    all_ms += time;
  }
  return all_ms > 0 ? saturated_ms / all_ms : 0;
}

}  // namespace tactus::analysis
