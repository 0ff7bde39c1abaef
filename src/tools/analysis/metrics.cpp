#include "tools/analysis/metrics.hpp"

#include <algorithm>
#include <utility>

#include "tools/analysis/background.hpp"
#include "tools/analysis/clues.hpp"

namespace tactus::analysis {
namespace {

std::optional<double> rate_of(const std::optional<Summary>& intervals) {
  if (!intervals || intervals->mean <= 0) return std::nullopt;
  return 1e3 / intervals->mean;
}

/// Of the durations that are known.
class MeanMs {
 public:
  void add(Ns duration) {
    if (!known(duration)) return;
    sum_ += static_cast<double>(duration);
    ++count_;
  }

  [[nodiscard]] std::optional<double> value() const {
    return count_ > 0 ? std::optional(sum_ / count_ / 1e6) : std::nullopt;
  }

 private:
  double sum_ = 0;
  double count_ = 0;
};

void count_frames(const Run& run, Metrics& metrics) {
  std::array<MeanMs, TACTUS_STAGE_COUNT> work;
  MeanMs until_ready;
  std::size_t discarded = 0;
  bool fate_known = false;
  for (const Frame& frame : run.frames) {
    metrics.generated_frames += frame.generated ? 1 : 0;
    discarded += frame.fate == Fate::kDiscarded ? 1 : 0;
    fate_known |= frame.fate != Fate::kNotKnown;
    for (std::size_t stage = 0; stage < work.size(); ++stage)
      work[stage].add(frame.stages[stage].work);
    if (known(frame.start) && known(frame.ready())) until_ready.add(frame.ready() - frame.start);
  }
  if (fate_known) metrics.discarded_frames = discarded;
  std::ranges::transform(work, metrics.mean_work_ms.begin(), &MeanMs::value);
  metrics.mean_start_to_ready_ms = until_ready.value();
}

void count_vblanks(const Run& run, const Series& series, Metrics& metrics) {
  std::size_t vblanks = 0;
  std::size_t missed = 0;
  for (std::size_t frame = 0; frame < series.size(); ++frame) {
    const float interval = series.display_interval[frame];
    if (!present(interval)) continue;
    vblanks += metrics.refresh.vblanks_in(interval);
    missed += metrics.refresh.missed_in(interval, run.frames[frame]);
  }
  metrics.vblanks = vblanks;
  metrics.missed_vblanks = missed;
}

/// How much of the variation in frame times lasts from one sample to the next, from 0 to 1.
double lasting_share(const std::vector<double>& times) {
  double mean = 0;
  for (const double time : times) mean += std::log(time) / static_cast<double>(times.size());
  double variance = 0;
  double covariance = 0;
  for (double before = 0; const double time : times) {
    const double deviation = std::log(time) - mean;
    variance += deviation * deviation;
    covariance += deviation * std::exchange(before, deviation);
  }
  return variance > 0 ? std::clamp(covariance / variance, 0.0, 1.0) : 1;
}

/// Samples are spread evenly over time, so a slow scene gives more than its share of frames, and it
/// is the rates of scenes that must be averaged. But a sample of one frame is the frame before the
/// one that the timer fell in, so its own length did not get it picked: within a scene, it is the
/// times that must be averaged. Each average counts for its share of the variation.
std::optional<double> sampled_rate(const Column& frame_times, bool samples_are_means) {
  std::vector<double> times;
  std::ranges::copy_if(frame_times, std::back_inserter(times), [](float time) { return time > 0; });
  if (times.empty()) return std::nullopt;
  double mean_time = 0;
  double mean_rate = 0;
  for (const double time : times) {
    mean_time += time / static_cast<double>(times.size());
    mean_rate += 1 / time / static_cast<double>(times.size());
  }
  return 1e3 / std::lerp(mean_time, 1 / mean_rate, samples_are_means ? 1 : lasting_share(times));
}

void measure_samples(const Run& run, const Series& series, Metrics& metrics) {
  metrics.refresh = find_refresh(run, series);
  metrics.presented_fps = sampled_rate(series.frame_time, run.samples_are_means);
  if (series.size() > 1 && series.time_s.back() > series.time_s.front()) {
    metrics.duration_s = series.time_s.back() - series.time_s.front();
  }
}

void measure_frames(const Run& run, const Series& series, Metrics& metrics) {
  const auto distribute = [&](const Column& column) {
    return in_background(column.size(), [&column] { return Distribution(column); });
  };
  auto display_intervals = distribute(series.display_interval);
  auto latencies = distribute(series.latency);
  auto animation_errors = distribute(series.animation_error);

  metrics.refresh = find_refresh(run, series);
  count_frames(run, metrics);
  const Distribution frame_times(series.frame_time);
  metrics.frame_time_ms = frame_times.summary();
  metrics.presented_fps = rate_of(metrics.frame_time_ms);
  const Distribution flips = display_intervals.get();
  metrics.display_interval_ms = flips.summary();
  metrics.displayed_fps = rate_of(metrics.display_interval_ms);

  const Distribution& seen = metrics.judged_by_flips() ? flips : frame_times;
  metrics.low_1pct_fps = seen.lows(100);
  metrics.low_01pct_fps = seen.lows(1000);
  if (const auto& times = metrics.frame_time_ms) {
    metrics.duration_s = times->mean * static_cast<double>(times->count) / 1e3;
    metrics.hitches = find_hitches(run, series, metrics.refresh, metrics.judged_by_flips());
  }
  if (metrics.generated_frames > 0 && metrics.presented_fps) {
    metrics.with_generated_fps = *metrics.presented_fps * static_cast<double>(metrics.frames) /
                                 static_cast<double>(metrics.frames - metrics.generated_frames);
  }
  if (metrics.refresh.fixed() && metrics.display_interval_ms) count_vblanks(run, series, metrics);
  metrics.latency_ms = latencies.get().summary();
  metrics.animation_error_ms = animation_errors.get().summary();
}

}  // namespace

Metrics measure(const Run& run, const Series& series) {
  Metrics metrics;
  metrics.frames = run.frames.size();
  for (std::size_t sensor = 0; sensor < kSensorCount; ++sensor) {
    const Column& readings = run.telemetry.columns[sensor];
    if (!readings.empty()) metrics.telemetry[sensor] = Distribution(readings).summary();
  }
  run.sampled ? measure_samples(run, series, metrics) : measure_frames(run, series, metrics);

  const Clues clues(run, series, metrics);
  metrics.limit = find_limit(clues);
  if (metrics.latency_ms && !clues.presents_may_be_a_generators()) {
    metrics.latency_basis = run.latency_source.empty() ? "start to flip" : run.latency_source;
  }
  return metrics;
}

}  // namespace tactus::analysis
