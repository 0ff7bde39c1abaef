#include "tools/analysis/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/analysis/background.hpp"
#include "tools/analysis/clues.hpp"

namespace tactus::analysis {
namespace {

constexpr std::size_t kFewestFrames = 15;

Finding sampled_log(const Run& run, const Series& series) {
  constexpr double kBurstMs = 1;  // A generator's presents follow each other sooner than this.
  const bool may_catch_bursts = !run.samples_are_means && typical(series.frame_time) < kBurstMs;
  return {.id = "sampled-log",
          .frames = {0, series.size() - 1},
          .title = "The log holds samples, not every frame",
          .summary =
              fmt::format("Its {} rows give the average frame rate, but lows and hitches "
                          "hide between them.{}",
                          series.size(),
                          may_catch_bursts ? " If the game generates frames, these samples caught "
                                             "its bursts of presents, and the rate is far too high."
                                           : ""),
          .remedy = run.origin == "MangoHud"
                        ? "Record again with log_interval=0 in MangoHud's configuration."
                        : "Record every frame, with PresentMon, FrameView, CapFrameX or MangoHud."};
}

Finding short_capture(const Series& series) {
  return {.id = "short-capture",
          .frames = {0, series.size() - 1},
          .title = "Too few frames to diagnose",
          .summary = fmt::format("A diagnosis needs at least {} timed frames.", kFewestFrames),
          .remedy = "Record 20 seconds or more of the scene that troubles you."};
}

}  // namespace

bool can_diagnose(const Metrics& metrics) {
  return metrics.frame_time_ms && metrics.frame_time_ms->count >= kFewestFrames &&
         metrics.frame_time_ms->p50 > 0;
}

std::vector<Finding> diagnose(const Run& run, const Series& series, const Metrics& metrics) {
  if (run.frames.empty()) return {};
  if (!run.sampled && !can_diagnose(metrics)) return {short_capture(series)};

  const Clues clues(run, series, metrics);
  std::vector<Finding> findings;
  const auto keep = [&](Diagnosis diagnosis) {
    if (diagnosis) findings.push_back(std::move(*diagnosis));
  };
  if (run.sampled) {
    keep(sampled_log(run, series));
    keep(bottleneck(clues));
    return findings;
  }

  std::vector<std::future<Diagnosis>> pending;
  for (const auto diagnosis : {full_queue, hitches, jitter, wasted_frames, composed, tearing}) {
    pending.push_back(
        in_background(series.size(), [diagnosis, &clues] { return diagnosis(clues); }));
  }
  for (const auto diagnosis :
       {half_rate, rate_mismatch, bottleneck, frame_generation, capture_start}) {
    keep(diagnosis(clues));
  }
  for (std::future<Diagnosis>& diagnosis : pending) keep(diagnosis.get());
  std::ranges::stable_sort(findings, std::greater(), &Finding::severity);
  return findings;
}

std::vector<std::string> unchecked_findings(const Series& series, const Metrics& metrics,
                                            const std::vector<Finding>& findings) {
  const bool watched = metrics.display_interval_ms.has_value();
  const bool rate_known = watched || metrics.refresh.period_ms;
  const bool limit_known = metrics.limit.cause != Limit::kUnknown;
  const bool path_known = std::ranges::any_of(series.routes, [](const Route& route) {
    return route.presentation != Presentation::kNotKnown;
  });
  const std::initializer_list<std::pair<std::string, bool>> checks = {
      {"half-rate", rate_known},
      {"rate-mismatch", rate_known},
      {"full-queue", watched},
      {"composed", path_known},
      {"jitter", true},
      {"hitches", true},
      {"tearing", metrics.refresh.kind != TACTUS_DISPLAY_AUTO},
      {"wasted-frames", metrics.discarded_frames.has_value()},
      {"cpu-bound", limit_known},
      {"gpu-bound", limit_known}};
  std::vector<std::string> ids;
  for (const auto& [id, possible] : checks) {
    if (possible && can_diagnose(metrics)) continue;
    if (std::ranges::count(findings, id, &Finding::id) == 0) ids.push_back(id);
  }
  return ids;
}

}  // namespace tactus::analysis
