#include "tools/report/compare/contrast.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tactus::report {
namespace {

using analysis::Finding;

/// How often groups of one setting may be called different, over all figures and all comparisons
/// together. It is under the promised 5%, as runs are not quite normally distributed.
constexpr double kFalseVerdictChance = 0.03;
/// For the interval of a figure that is only shown.
constexpr double kShownIntervalChance = 0.05;
/// Fewer runs than this say too little of their own group's spread.
constexpr double kRunsForOwnSpread = 4;
/// With fewer runs than this between them, Student's t would call nearly any change noise.
constexpr std::size_t kRunsToMeasureNoise = 4;

Noise noise_of(RunList both) {
  const auto simulated = [](const Entry* entry) {
    return entry->file.empty() && entry->run.origin == "simulated";
  };
  if (std::ranges::all_of(both, simulated)) return Noise::kNone;
  return both.size() < kRunsToMeasureNoise ? Noise::kAssumed : Noise::kMeasured;
}

/// Of the mean of these runs.
double sampling_noise(const Judging& judging, RunList runs) {
  if (judging.sampling_noise == nullptr) return 0;
  double squares = 0;
  for (const Entry* entry : runs) squares += std::pow(judging.sampling_noise(*entry), 2);
  return std::sqrt(squares) / static_cast<double>(runs.size());
}

double margin_between(const Measure& measure, RunList runs, RunList baseline, Noise noise,
                      double chance) {
  if (noise == Noise::kNone) return 0;
  const Sample one = *sample_of(measure, runs);
  const Sample other = *sample_of(measure, baseline);
  if (std::min(one.count(), other.count()) >= kRunsForOwnSpread) {
    return welch_margin(one, other, chance);
  }
  // Two or three runs can agree by luck, so the margin is at least what each run's frames allow.
  const Judging judging = measure.judging.value_or(Judging());
  const double sampling =
      std::hypot(sampling_noise(judging, runs), sampling_noise(judging, baseline));
  if (noise == Noise::kMeasured) return std::max(sampling, pooled_margin(one, other, chance));
  const double assumed = std::hypot(one.mean(), other.mean()) * judging.assumed_noise_percent / 100;
  // Where one side has two runs, they may show that the assumption is too kind.
  const double seen = 3 * std::sqrt(one.variance() + other.variance());
  return std::max(std::hypot(assumed, sampling), seen);
}

Outcome judge(const Difference& difference, const Judging& judging) {
  const double change = difference.value - difference.baseline;
  const double least = std::max(
      {difference.margin, judging.least_change, difference.baseline * judging.least_percent / 100});
  if (std::abs(change) <= least) return Outcome::kWithinNoise;
  return (change > 0) == judging.higher_is_better ? Outcome::kBetter : Outcome::kWorse;
}

bool has_own_critical_fault(RunList runs, RunList others) {
  const std::vector<const Finding*> shared = critical_faults(others);
  return std::ranges::any_of(critical_faults(runs), [&](const Finding* finding) {
    return std::ranges::count(shared, finding->id, &Finding::id) == 0;
  });
}

Outcome overall(const std::vector<Difference>& differences, RunList runs, RunList baseline) {
  const auto any = [&](Outcome outcome) {
    return std::ranges::count(differences, std::optional(outcome), &Difference::outcome) > 0;
  };
  const bool gains = any(Outcome::kBetter);
  const bool loses = any(Outcome::kWorse);
  if (!gains && !loses)
    return any(Outcome::kWithinNoise) ? Outcome::kWithinNoise : Outcome::kUnknown;
  // No gain makes up for a critical fault that the other side is free of.
  if (!loses && !has_own_critical_fault(runs, baseline)) return Outcome::kBetter;
  if (!gains && !has_own_critical_fault(baseline, runs)) return Outcome::kWorse;
  return Outcome::kTradeOff;
}

}  // namespace

std::optional<double> Difference::percent(double amount) const {
  const double least = measure->judging.value_or(Judging()).least_change;
  return baseline > least ? std::optional(100 * amount / baseline) : std::nullopt;
}

const Difference* Contrast::by(const Measure& measure) const {
  const auto found = std::ranges::find(differences, &measure, &Difference::measure);
  return found == differences.end() ? nullptr : &*found;
}

Contrast contrast(const Document& document, const Group& group, const Group& baseline) {
  const std::vector<const Entry*> runs = runs_of(document, group);
  const std::vector<const Entry*> base = runs_of(document, baseline);
  std::vector<const Entry*> both = runs_of(document, group, baseline);

  Contrast result{.noise = noise_of(both)};
  double weights = 0;
  for (const Measure& measure : measures()) {
    if (!measure.compares(both)) continue;
    result.differences.push_back(
        {&measure, sample_of(measure, base)->mean(), sample_of(measure, runs)->mean()});
    if (measure.judging) weights += measure.judging->weight;
  }
  // Bonferroni's rule: the chances of each figure in each comparison add up to the whole.
  const auto comparisons = std::ranges::count_if(
      document.groups, [](const Group& other) { return other.baseline.has_value(); });
  const double own_chance = kFalseVerdictChance / std::max<double>(1, comparisons);
  for (Difference& difference : result.differences) {
    const std::optional<Judging>& judging = difference.measure->judging;
    const double chance = judging ? own_chance * judging->weight / weights : kShownIntervalChance;
    difference.margin = margin_between(*difference.measure, runs, base, result.noise, chance);
    if (judging) difference.outcome = judge(difference, *judging);
  }
  result.outcome = overall(result.differences, runs, base);
  return result;
}

std::optional<Sample> sample_of(const Measure& measure, RunList runs) {
  Sample sample;
  for (const Entry* entry : runs) {
    const std::optional<double> value = measure.value_of(*entry);
    if (!value) return std::nullopt;
    sample.values.push_back(*value);
  }
  return sample;
}

std::vector<const Finding*> critical_faults(RunList runs) {
  std::map<std::string, std::size_t> counts;
  std::vector<const Finding*> faults;
  for (const Entry* entry : runs) {
    for (const Finding& finding : entry->findings) {
      if (finding.severity != analysis::Severity::kCritical) continue;
      if (++counts[finding.id] == runs.size() / 2 + 1) faults.push_back(&finding);
    }
  }
  return faults;
}

}  // namespace tactus::report
