#include "tools/report/compare/measures.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::report {
namespace {

using analysis::LatencyKind;
using analysis::Metrics;
using Value = std::optional<double>;

constexpr double kStandardErrors = 2;  // Chance stays within this many, 19 times in 20.
constexpr double kSameRate = 0.01;     // Rendered and displayed rates this close are one figure.

template <auto Member>
Value value_at(const Entry& entry) {
  return entry.metrics.*Member;
}

Value mean_of(const std::optional<analysis::Summary>& summary) {
  return summary ? Value(summary->mean) : std::nullopt;
}

template <auto Member>
Value mean_at(const Entry& entry) {
  return mean_of(entry.metrics.*Member);
}

template <Sensor Which>
Value mean_reading(const Entry& entry) {
  return mean_of(entry.metrics.sensor(Which));
}

Value rate_with_generated(const Entry& entry) {
  const Metrics& metrics = entry.metrics;
  return metrics.with_generated_fps ? metrics.with_generated_fps : metrics.presented_fps;
}

Value low_rate(const Entry& entry) {
  const auto& lows = entry.metrics.low_1pct_fps;
  return lows ? Value(lows->percentile) : std::nullopt;
}

Value low_rate_on_screen(const Entry& entry) {
  const auto& flips = entry.metrics.display_interval_ms;
  return flips && flips->p99 > 0 ? Value(1e3 / flips->p99) : std::nullopt;
}

/// The sum of each hitch's lost time, raised to a power. One that the queue hid loses nothing.
double sum_of_losses(const Entry& entry, double power) {
  double sum = 0;
  for (const analysis::Hitch& hitch : *entry.metrics.hitches) {
    const double lost_ms = hitch.length_ms - hitch.usual_ms;
    if (hitch.seen().value_or(true) && lost_ms > 0) sum += std::pow(lost_ms, power);
  }
  return sum;
}

Value time_lost(const Entry& entry) {
  if (!entry.diagnosed() || !entry.metrics.hitches) return std::nullopt;
  return sum_of_losses(entry, 1) / *entry.metrics.duration_s;
}

double rate_noise(const Entry& entry) {
  const auto& times = entry.metrics.frame_time_ms;
  if (!times || times->mean <= 0) return 0;
  const double error = times->deviation / times->mean / std::sqrt(times->count);
  return kStandardErrors * error * 1e3 / times->mean;
}

/// By chance, a few more or fewer frames than 1% are slow. With vsync that can halve the low.
double low_noise_in(const Entry& entry, const analysis::Column& times) {
  const double spread = kStandardErrors * std::sqrt(0.01 * 0.99 / entry.metrics.frames);
  const double fast = analysis::typical(times, std::max(0.5, 0.99 - spread)).value_or(0);
  const double slow = analysis::typical(times, std::min(1.0, 0.99 + spread)).value_or(0);
  return fast > 0 ? 1e3 / fast - 1e3 / slow : 0;
}

double low_noise_on_screen(const Entry& entry) {
  return low_noise_in(entry, entry.series.display_interval);
}

double low_noise(const Entry& entry) {
  return entry.metrics.judged_by_flips() ? low_noise_on_screen(entry)
                                         : low_noise_in(entry, entry.series.frame_time);
}

/// As if hitches came at random.
double time_lost_noise(const Entry& entry) {
  return kStandardErrors * std::sqrt(sum_of_losses(entry, 2)) / *entry.metrics.duration_s;
}

bool lacks_flips(const Entry* entry) {
  return !entry->metrics.displayed_fps;
}

bool rendered_rate_tells_more(RunList runs) {
  return std::ranges::any_of(runs, [](const Entry* entry) {
    const Metrics& metrics = entry->metrics;
    return lacks_flips(entry) ||
           std::abs(*metrics.presented_fps / *metrics.displayed_fps - 1) > kSameRate;
  });
}

/// A fixed display that shows every frame evens out their starts, so only its flips show a low.
bool vblanks_show_every_frame(RunList runs) {
  const auto on_vblanks = [](const Entry* entry) {
    return entry->metrics.refresh.fixed() && entry->metrics.presented_fps &&
           low_rate_on_screen(*entry);
  };
  return std::ranges::all_of(runs, on_vblanks) && !rendered_rate_tells_more(runs);
}

bool generate_without_flips(RunList runs) {
  const auto generates = [](const Entry* run) {
    return run->metrics.with_generated_fps.has_value();
  };
  return std::ranges::any_of(runs, lacks_flips) && std::ranges::any_of(runs, generates);
}

/// With generated frames, a run's low is of the images shown only if it has display times.
bool frame_times_show_the_low(RunList runs) {
  const auto counts_shown_images = [](const Entry* run) { return run->metrics.judged_by_flips(); };
  const auto counts_only_rendered = [](const Entry* run) {
    return run->metrics.generated_frames > 0 && !run->metrics.judged_by_flips();
  };
  const bool unlike = std::ranges::any_of(runs, counts_shown_images) &&
                      std::ranges::any_of(runs, counts_only_rendered);
  return !unlike && !vblanks_show_every_frame(runs);
}

template <LatencyKind Kind>
bool share_latency(RunList runs) {
  return shared_latency(runs) == Kind;
}

bool share_animation_source(RunList runs) {
  return share_a_source(runs, animation_source_of);
}

// The frame rate has half of the weight, since it is the figure that is quoted.
constexpr Judging kRate{true, 8, 1, 0, 3, rate_noise};
constexpr Judging kLow{true, 3, 2, 0, 8, low_noise};
constexpr Judging kLowOnScreen{true, 3, 2, 0, 8, low_noise_on_screen};
constexpr Judging kLatency{false, 3, 1, 0.2, 5};
constexpr Judging kAnimation{false, 1, 3, 0.5, 20};
constexpr Judging kHitches{false, 1, 3, 1, 20, time_lost_noise};

constexpr Measure kMeasures[] = {
    {"displayed_fps", "displayed fps", "", 1, value_at<&Metrics::displayed_fps>, kRate},
    {"with_generated_fps", "fps with generated frames", "", 1, rate_with_generated, kRate,
     generate_without_flips},
    {"presented_fps", "rendered fps", "", 1, value_at<&Metrics::presented_fps>, kRate,
     rendered_rate_tells_more},
    {"low_1pct_fps", "1% low fps", "", 1, low_rate, kLow, frame_times_show_the_low},
    {"displayed_low_1pct_fps", "displayed 1% low fps", "", 1, low_rate_on_screen, kLowOnScreen,
     vblanks_show_every_frame},
    {"pc_latency_ms", "PC latency", "ms", 1, mean_reading<Sensor::kPcLatency>, kLatency},
    {"latency_ms", "latency", "ms", 1, mean_at<&Metrics::latency_ms>, kLatency,
     share_latency<LatencyKind::kFrame>},
    {"animation_error_ms", "animation error", "ms", 2, mean_at<&Metrics::animation_error_ms>,
     kAnimation, share_animation_source},
    {"hitch_ms_per_s", "time lost to hitches", "ms/s", 1, time_lost, kHitches},
    {"gpu_load_percent", "GPU load", "%", 0, mean_reading<Sensor::kGpuLoad>},
    {"gpu_power_w", "GPU power", "W", 1, mean_reading<Sensor::kGpuPower>},
};

}  // namespace

bool Measure::compares(RunList runs) const {
  const auto holds_it = [this](const Entry* entry) { return value_of(*entry).has_value(); };
  return std::ranges::all_of(runs, holds_it) && (suits == nullptr || suits(runs));
}

std::span<const Measure> measures() {
  return kMeasures;
}

std::string latency_source_of(const Entry& entry) {
  return entry.metrics.latency_basis;
}

std::string animation_source_of(const Entry& entry) {
  // Runs that one command has just made were all measured in the same way.
  const bool stated = !entry.file.empty() && !entry.run.delta_source.empty();
  return stated ? entry.run.delta_source : "not stated";
}

bool share_a_source(RunList runs, std::string (*source_of)(const Entry&)) {
  return std::ranges::all_of(runs, [&](const Entry* entry) {
    return !source_of(*entry).empty() && source_of(*entry) == source_of(*runs[0]);
  });
}

std::optional<LatencyKind> shared_latency(RunList runs) {
  std::vector<const Metrics*> metrics;
  metrics.reserve(runs.size());
  for (const Entry* entry : runs) metrics.push_back(&entry->metrics);
  return analysis::shared_latency(metrics);
}

std::vector<const Entry*> runs_of(const Document& document) {
  std::vector<const Entry*> runs;
  runs.reserve(document.entries.size());
  for (const Entry& entry : document.entries) runs.push_back(&entry);
  return runs;
}

std::vector<const Entry*> runs_of(const Document& document, const Group& group,
                                  const Group& other) {
  std::vector<const Entry*> runs;
  runs.reserve(group.runs.size() + other.runs.size());
  for (const std::size_t run : group.runs) runs.push_back(&document.entries[run]);
  for (const std::size_t run : other.runs) runs.push_back(&document.entries[run]);
  return runs;
}

}  // namespace tactus::report
