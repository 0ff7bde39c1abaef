#include "tools/whatif/sample.hpp"

#include <algorithm>

#include "tools/analysis/statistics.hpp"

namespace tactus::whatif {
namespace {

constexpr std::size_t kStretches = 6;
constexpr std::size_t kStretchFrames = 400;
constexpr double kSteadySpread = 0.03;

std::vector<Frame> take_stretches(const std::vector<Frame>& frames) {
  if (frames.size() <= kStretches * kStretchFrames) return frames;
  std::vector<Frame> taken;
  const std::size_t part = frames.size() / kStretches;
  for (std::size_t stretch = 0; stretch < kStretches; ++stretch) {
    const Frame* first = &frames[stretch * part + (part - kStretchFrames) / 2];
    taken.insert(taken.end(), first, first + kStretchFrames);
    taken[stretch * kStretchFrames].after_gap = true;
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

std::optional<double> Sample::steady_frame_time() const {
  return analysis::steady(series.frame_time, kSteadySpread);
}

std::optional<Figures> figures_of(const analysis::Series& series) {
  const double latency = analysis::mean_size(series.latency).value_or(0);
  const double interval = analysis::mean_size(series.display_interval).value_or(0);
  if (latency <= 0 || interval <= 0) return std::nullopt;
  return Figures{latency, 1e3 / interval};
}

}  // namespace tactus::whatif
