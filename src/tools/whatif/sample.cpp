#include "tools/whatif/sample.hpp"

#include <algorithm>
#include <span>

#include "tools/analysis/statistics.hpp"

namespace tactus::whatif {
namespace {

constexpr std::size_t kStretches = 24;
constexpr std::size_t kStretchFrames = 100;
constexpr std::size_t kMostCandidates = 960;  // Stretches to choose from, which bounds the cost.
constexpr std::size_t kFewestFrames = 60;
constexpr double kSteadySpread = 0.03;

struct Stretch {
  std::size_t first = 0;
  double frame_ms = 0;  ///< The mean.
};

/// Stretches from one end of the run to the other, fastest first.
std::vector<Stretch> candidates_of(const std::vector<Frame>& frames) {
  const std::size_t count = std::min(frames.size() / kStretchFrames, kMostCandidates);
  std::vector<Stretch> stretches;
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t first = index * (frames.size() - kStretchFrames) / (count - 1);
    analysis::Column intervals;
    for (std::size_t at = first + 1; at < first + kStretchFrames; ++at) {
      if (frames[at].after_gap) continue;
      intervals.push_back(analysis::ms_between(frames[at - 1].instant(), frames[at].instant()));
    }
    stretches.push_back({first, analysis::mean_size(intervals).value_or(0)});
  }
  std::ranges::stable_sort(stretches, {}, &Stretch::frame_ms);
  return stretches;
}

/// Takes one stretch from each band of frame rates, so that every kind of scene has its share. From
/// the slowest band down, each choice makes up for the error of those before it.
std::vector<Frame> take_stretches(const std::vector<Frame>& frames) {
  if (frames.size() <= 2 * kStretches * kStretchFrames) return frames;
  const std::vector<Stretch> candidates = candidates_of(frames);
  std::vector<std::size_t> firsts;
  double owed_ms = 0;
  for (std::size_t band = kStretches; band-- > 0;) {
    const std::size_t begin = band * candidates.size() / kStretches;
    const std::size_t end = (band + 1) * candidates.size() / kStretches;
    const auto members = std::span(candidates).subspan(begin, end - begin);
    for (const Stretch& stretch : members) {
      owed_ms += stretch.frame_ms * kStretches / static_cast<double>(candidates.size());
    }
    const Stretch& nearest = *std::ranges::min_element(
        members, {}, [&](const Stretch& stretch) { return std::abs(stretch.frame_ms - owed_ms); });
    owed_ms -= nearest.frame_ms;
    firsts.push_back(nearest.first);
  }
  std::ranges::sort(firsts);
  std::vector<Frame> taken;
  for (const std::size_t first : firsts) {
    taken.insert(taken.end(), &frames[first], &frames[first] + kStretchFrames);
    taken[taken.size() - kStretchFrames].after_gap = true;
  }
  return taken;
}

}  // namespace

Sample::Sample(const Run& whole)
    : run{.frames = take_stretches(whole.frames),
          .cpu_time_includes_waits = whole.cpu_time_includes_waits},
      series(analysis::derive_series(run)) {}

double Sample::share(bool (*test)(const Frame&)) const {
  return static_cast<double>(std::ranges::count_if(run.frames, test)) /
         static_cast<double>(std::max<std::size_t>(run.frames.size(), 1));
}

std::shared_ptr<const std::vector<sim::Work>> Sample::work() const {
  return std::make_shared<const std::vector<sim::Work>>(sim::work_of(run));
}

std::optional<double> Sample::steady_frame_time() const {
  return analysis::steady(series.frame_time, kSteadySpread);
}

std::optional<Figures> figures_of(const analysis::Series& series) {
  const double latency = analysis::mean_size(series.latency).value_or(0);
  const double interval = analysis::mean_size(series.display_interval).value_or(0);
  if (latency <= 0 || interval <= 0) return std::nullopt;
  return Figures{latency, 1e3 / interval};
}

const char* what_is_missing(const Sample& sample, const std::optional<Figures>& recorded) {
  if (sample.share([](const Frame& frame) { return frame.generated; }) > 0) {
    return "The capture has generated frames, which the model does not.";
  }
  if (sample.share([](const Frame& frame) { return sim::work_of(frame).has_value(); }) < 0.9) {
    return "The capture does not hold each frame's CPU and GPU work.";
  }
  if (analysis::mean_size(sample.series.gpu).value_or(0) <= 0) {
    return "The capture does not hold each frame's GPU work.";
  }
  if (!recorded) {
    return "The capture does not say when frames started and were displayed, so a model cannot be "
           "checked against it. To replay its work on an engine of your choice, use tactus "
           "simulate --workload.";
  }
  return sample.run.frames.size() < kFewestFrames ? "The capture is too short to fit a model to."
                                                  : nullptr;
}

}  // namespace tactus::whatif
