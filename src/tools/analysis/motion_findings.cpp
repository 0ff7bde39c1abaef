// Motion that stops or lurches.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <string_view>

#include "tools/analysis/clues.hpp"

namespace tactus::analysis {
namespace {

constexpr const char* kJitterRemedy =
    "Take delta time from each frame's predicted display time, or smooth it, and start frames on "
    "the display's cadence. If the game smooths its delta time already, only a capture that "
    "records it can show that.";

constexpr const char* kGeneratorRemedy =
    "Generated images are not being spaced evenly. Hold the rendered rate steady with a cap, and "
    "use variable refresh or a rate that divides the display's.";

/// A game whose delta time is its last frame time errs by the change in frame time.
float error_of(const Clues& clues, std::size_t frame) {
  const Series& series = clues.series;
  const auto change_in = [&](const Column& column) {
    if (!present(column[frame])) return kAbsent;
    const std::size_t furthest = std::min<std::size_t>(frame, TACTUS_MAX_GENERATED_FRAMES + 1);
    for (std::size_t back = 1; back <= furthest; ++back) {
      if (present(column[frame - back]) || !clues.run.frames[frame - back].generated) {
        return std::abs(column[frame] - column[frame - back]);
      }
    }
    return kAbsent;
  };
  const float error = std::abs(series.animation_error[frame]);
  if (clues.metrics.judged_by_flips()) {
    return std::fmax(change_in(series.display_interval),
                     clues.run.cpu_time_includes_waits ? kAbsent : error);
  }
  return clues.metrics.animation_error_ms ? error : change_in(series.frame_time);
}

/// The screen keeps its rhythm, but delta time jumps and then falls short while the queue refills.
Diagnosis jitter_from_absorbed_hitches(const Clues& clues) {
  Tally lurches;
  float worst = 0;
  for (const Hitch& hitch : *clues.metrics.hitches) {
    if (hitch.seen() != false) continue;
    float error = 0;
    for (std::size_t frame = hitch.first; frame < std::min(hitch.last + 2, clues.series.size());
         ++frame) {
      error = std::fmax(error, std::abs(clues.series.animation_error[frame]));
    }
    if (error > std::max(clues.on_screen, 15.0)) lurches.add(hitch.frame, error);
    worst = std::max(worst, error);
  }
  if (lurches.count() == 0) return std::nullopt;
  Finding finding{
      .id = "jitter",
      .severity = Severity::kWarning,
      .title = "Animation lurches although no frame is dropped",
      .summary = fmt::format(
          "The queue hid {} from the display, but not from delta time: animation "
          "jumped by up to {:.1f} ms and then crawled while the queue refilled.",
          lurches.count() == 1 ? "a hitch" : fmt::format("{} hitches", lurches.count()), worst),
      .remedy = kJitterRemedy,
      .evidence = {{"absorbed_hitches", lurches.count()}, {"worst_error_ms", worst}}};
  return std::move(lurches).point_to(std::move(finding));
}

std::string describe_worst(const Clues& clues, const Hitch& worst) {
  std::string text = fmt::format("took {:.1f} ms instead of {:.1f}, at {:.1f} s", worst.length_ms,
                                 worst.usual_ms, clues.series.time_s[worst.frame]);
  if (worst.seen() == true) {
    text += fmt::format(", and froze the screen for {:.1f} ms", *worst.frozen_ms);
  }
  return text;
}

/// Starting a capture can hold up the screen, as the tool's own overlay goes, while the game's
/// frames come as usual. Only a run that was read from a file has a time zero.
bool is_capture_start(const Clues& clues, const Hitch& hitch) {
  constexpr std::size_t kFirstFrames = 8;  // Rendered ones.
  constexpr double kFirstSeconds = 0.5;
  if (!known(clues.run.time_zero) || clues.series.time_s[hitch.first] > kFirstSeconds) return false;
  if (static_cast<double>(hitch.first) >= kFirstFrames * clues.images) return false;
  const auto times = clues.series.frame_time.begin();
  return hitch.seen() == true && *hitch.stage == 0 &&
         std::none_of(times, times + static_cast<std::ptrdiff_t>(hitch.last) + 1,
                      [&](float time) { return time > 1.5 * clues.frame_time; });
}

const char* hitch_remedy(const std::vector<Hitch>& found) {
  // By time lost, so that many slight hitches do not outvote the few that matter.
  const auto on = [&](std::string_view stage) {
    double balance = 0;
    for (const Hitch& hitch : found) {
      balance += (hitch.length_ms - hitch.usual_ms) * (hitch.stage == stage ? 1 : -1);
    }
    return balance > 0;
  };
  if (on("cpu")) {
    return "Most of the time went on the CPU. Profile those moments for shader compilation, "
           "loading, "
           "garbage collection or a lock, and spread that work over frames or threads.";
  }
  if (on("gpu")) {
    return "Most of the time went on the GPU. Look at those moments for uploads, running out of "
           "video "
           "memory, or a pass that runs only now and then, and spread that work over frames.";
  }
  if (on("present")) {
    return "Most of the time went in the present call, so look beyond the game's own work: the "
           "driver, an "
           "overlay, video memory being paged, or another program on the GPU.";
  }
  return "Profile those moments: shader compilation, loading and other programs are the usual "
         "causes. More slack or a deeper queue hides short hitches, at the cost of latency.";
}

}  // namespace

Diagnosis jitter(const Clues& clues) {
  const bool by_flips = clues.metrics.judged_by_flips();
  const double usual_ms = by_flips ? clues.metrics.display_interval_ms->p50 : clues.on_screen;
  const double visible_ms = std::max(2.0, 0.15 * usual_ms);
  const std::vector<Hitch>& found = *clues.metrics.hitches;
  auto hitch = found.begin();
  std::size_t judged = 0;
  double sum = 0;
  Tally uneven = clues.tally([&](std::size_t frame) {
    while (hitch != found.end() && hitch->last + 1 < frame) ++hitch;
    const float error = error_of(clues, frame);
    if (!present(error) || (hitch != found.end() && hitch->first <= frame)) return 0.0F;
    ++judged;
    sum += error;
    return error > visible_ms ? error : 0.0F;
  });
  const double percent = uneven.percent_of(judged);
  if (percent < 25 || uneven.count() < 8) return jitter_from_absorbed_hitches(clues);

  const double mean = sum / static_cast<double>(judged);
  Finding finding{
      .id = "jitter",
      .severity = mean > 0.5 * usual_ms ? Severity::kCritical : Severity::kWarning,
      .title = "Motion is uneven from frame to frame",
      .summary = fmt::format(
          "Hitches aside, {} by more than {:.1f} ms in {:.0f}% of frames. The mean is {:.1f} ms, "
          "on frames of {:.1f} ms.",
          by_flips ? "the time between flips differs from the one before"
          : clues.metrics.animation_error_ms
              ? "the time simulated differs from the time between displayed frames"
              : "frame time differs from that of the frame before",
          visible_ms, percent, mean, usual_ms),
      .remedy = by_flips ? kGeneratorRemedy : kJitterRemedy,
      .evidence = {
          {"percent_of_frames", percent}, {"threshold_ms", visible_ms}, {"mean_error_ms", mean}}};
  return std::move(uneven).point_to(std::move(finding));
}

Diagnosis capture_start(const Clues& clues) {
  const std::vector<Hitch>& found = *clues.metrics.hitches;
  if (found.empty() || !is_capture_start(clues, found.front())) return std::nullopt;
  const Hitch& freeze = found.front();
  const double from_s = std::ceil(2 * (clues.series.time_s[freeze.last] + 0.25)) / 2;
  return Finding{.id = "capture-start",
                 .frames = {freeze.first, freeze.last},
                 .title = "The screen froze as the capture began",
                 .summary = fmt::format(
                     "One picture stayed for {:.1f} ms in the capture's first frames, while "
                     "the game's frame times stayed flat. Starting a capture can cause that.",
                     freeze.length_ms),
                 .remedy = fmt::format("Leave it out of the figures with --from {}.", from_s),
                 .evidence = {{"length_ms", freeze.length_ms}, {"from_s", from_s}},
                 .faulty_frames = {static_cast<std::uint32_t>(freeze.frame)},
                 .worst_frame = freeze.frame};
}

Diagnosis hitches(const Clues& clues) {
  std::vector<Hitch> found = *clues.metrics.hitches;
  std::erase_if(found, [&](const Hitch& hitch) { return is_capture_start(clues, hitch); });
  if (found.empty()) return std::nullopt;
  const Hitch& worst = *std::ranges::max_element(found, {}, &Hitch::length_ms);
  const auto count = static_cast<double>(found.size());
  const auto absorbed =
      static_cast<std::size_t>(std::ranges::count(found, std::optional(false), &Hitch::seen));
  const double lost_ms =
      std::accumulate(found.begin(), found.end(), 0.0, [](double sum, const Hitch& hitch) {
        return hitch.seen() == false ? sum : sum + hitch.length_ms - hitch.usual_ms;
      });
  const double seconds = *clues.metrics.duration_s;

  Finding finding{
      .id = "hitches",
      .severity =
          lost_ms > std::max(250.0, 10 * seconds) ? Severity::kCritical : Severity::kWarning,
      .frames = {found.front().first, found.back().last},
      .title = found.size() == 1 ? "A hitch interrupts the game" : "Hitches interrupt the game",
      .remedy = hitch_remedy(found),
      .evidence = {{"count", count},
                   {"per_minute", 60 * count / seconds},
                   {"longest_ms", worst.length_ms},
                   {"lost_ms", lost_ms}}};
  finding.worst_frame = worst.frame;
  for (const Hitch& hitch : found)
    finding.faulty_frames.push_back(static_cast<std::uint32_t>(hitch.frame));
  finding.summary = found.size() == 1
                        ? fmt::format("One frame {}.", describe_worst(clues, worst))
                        : fmt::format("There are {} in {:.1f} s. The worst {}.", found.size(),
                                      seconds, describe_worst(clues, worst));
  if (absorbed == found.size()) {
    finding.severity = Severity::kInfo;
    finding.title =
        found.size() == 1 ? "The queue absorbed a hitch" : "The queue absorbed every hitch";
    finding.summary += " No frame was dropped.";
  } else if (absorbed > 0) {
    finding.summary += fmt::format(" The queue absorbed {} of them.", absorbed);
  }
  return finding;
}

}  // namespace tactus::analysis
