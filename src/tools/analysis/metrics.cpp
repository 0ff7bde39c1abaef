#include "tools/analysis/metrics.hpp"

#include <algorithm>

#include "tools/analysis/background.hpp"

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

/// Samples are spread evenly over time, not over frames, so it is their rates that are averaged.
std::optional<double> sampled_rate(const Column& frame_times) {
  Column rates;
  for (const float time : frame_times) rates.push_back(time > 0 ? 1e3F / time : kAbsent);
  return mean_size(rates);
}

}  // namespace

Metrics measure(const Run& run, const Series& series) {
  Metrics metrics;
  metrics.frames = run.frames.size();
  for (std::size_t sensor = 0; sensor < kSensorCount; ++sensor) {
    const Column& readings = run.telemetry.columns[sensor];
    if (!readings.empty()) metrics.telemetry[sensor] = Distribution(readings).summary();
  }
  if (run.sampled) {
    metrics.refresh = find_refresh(run, series);
    metrics.presented_fps = sampled_rate(series.frame_time);
    return metrics;
  }

  const auto summarize = [&](const Column& column) {
    return in_background(column.size(), [&column] { return Distribution(column).summary(); });
  };
  auto display_intervals = summarize(series.display_interval);
  auto latencies = summarize(series.latency);
  auto animation_errors = summarize(series.animation_error);

  metrics.refresh = find_refresh(run, series);
  count_frames(run, metrics);
  const Distribution frame_times(series.frame_time);
  metrics.frame_time_ms = frame_times.summary();
  metrics.low_1pct_fps = frame_times.lows(100);
  metrics.low_01pct_fps = frame_times.lows(1000);
  metrics.presented_fps = rate_of(metrics.frame_time_ms);
  if (const auto& times = metrics.frame_time_ms) {
    metrics.duration_s = times->mean * static_cast<double>(times->count) / 1e3;
    metrics.hitches = find_hitches(run, series, metrics.refresh);
  }

  metrics.display_interval_ms = display_intervals.get();
  metrics.displayed_fps = rate_of(metrics.display_interval_ms);
  if (metrics.refresh.fixed() && metrics.display_interval_ms) count_vblanks(run, series, metrics);
  metrics.latency_ms = latencies.get();
  metrics.latency_basis = run.latency_source.empty() ? "start to flip" : run.latency_source;
  metrics.animation_error_ms = animation_errors.get();
  return metrics;
}

}  // namespace tactus::analysis
