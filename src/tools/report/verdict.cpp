#include "tools/report/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::report {
namespace {

using analysis::Finding;
using analysis::Metrics;

double frame_rate(const Entry& entry) {
  return entry.metrics.displayed_fps.value_or(entry.metrics.presented_fps.value_or(0));
}

std::string describe_rate(const Entry& entry, const std::string& subject) {
  const Metrics& metrics = entry.metrics;
  if (frame_rate(entry) == 0) return subject + " has no known frame rate";
  std::string text = fmt::format("{} {} {:.1f} fps", subject,
                                 metrics.displayed_fps ? "shows" : "presents", frame_rate(entry));
  if (metrics.missed_vblanks) {
    text += fmt::format(" and misses {} of {} vblanks", *metrics.missed_vblanks, *metrics.vblanks);
  }
  return text;
}

/// A figure by which runs can be ranked.
struct Ranking {
  const char* best;
  const char* unit;
  double (*value_of)(const Entry&);  ///< Negative if unknown.
  bool higher_is_better;
  double least_gap;  ///< A smaller difference, or one under 3%, is not worth a headline.
  std::string Run::* source = nullptr;  ///< That the runs must share.
};

template <auto Member>
double mean_of(const Entry& entry) {
  return (entry.metrics.*Member).value_or(analysis::Summary{.mean = -1}).mean;
}

double known_rate(const Entry& entry) {
  return frame_rate(entry) > 0 ? frame_rate(entry) : -1;
}

double low_rate(const Entry& entry) {
  return entry.metrics.low_1pct_fps ? entry.metrics.low_1pct_fps->percentile : -1;
}

constexpr Ranking kRankings[] = {
    {"lowest latency", "ms", mean_of<&Metrics::latency_ms>, false, 0.5, &Run::latency_source},
    {"highest frame rate", "fps", known_rate, true, 0.5},
    {"least animation error", "ms", mean_of<&Metrics::animation_error_ms>, false, 0.1},
    {"highest 1% low", "fps", low_rate, true, 0.5}};

std::optional<Verdict> rank(const std::vector<Entry>& entries, const Ranking& by) {
  const auto comparable = [&](const Entry& entry) {
    return by.value_of(entry) >= 0 &&
           (by.source == nullptr || entry.run.*by.source == entries.front().run.*by.source);
  };
  if (!std::ranges::all_of(entries, comparable)) return std::nullopt;
  const auto [least, most] = std::ranges::minmax_element(entries, {}, by.value_of);
  if (by.value_of(*most) - by.value_of(*least) < std::max(by.least_gap, 0.03 * by.value_of(*most)))
    return std::nullopt;
  const Entry& best = by.higher_is_better ? *most : *least;
  const Entry& worst = by.higher_is_better ? *least : *most;
  return Verdict{
      fmt::format("{0} has the {1}: {2:.1f} {3}, against {4:.1f} {3} for {5}", best.label, by.best,
                  by.value_of(best), by.unit, by.value_of(worst), worst.label),
      fmt::format("{}; {}.", describe_rate(best, best.label), describe_rate(worst, worst.label))};
}

}  // namespace

bool looks_healthy(const Entry& entry) {
  return entry.diagnosed() && std::ranges::none_of(entry.findings, [](const Finding& finding) {
           return finding.fault() || finding.id == "half-rate";
         });
}

Verdict verdict_on(const Entry& entry) {
  const auto faults = std::ranges::count_if(entry.findings, &Finding::fault);
  Verdict verdict{"No pacing fault found", describe_rate(entry, entry.label)};
  if (const auto& latency = entry.metrics.latency_ms)
    verdict.detail += fmt::format(", with {:.1f} ms of latency", latency->mean);
  verdict.detail += '.';
  if (!looks_healthy(entry) && !entry.findings.empty()) {
    verdict.headline = entry.findings.front().title;
  }
  if (faults > 1) verdict.detail += fmt::format(" This is the worst of {} faults.", faults);
  return verdict;
}

Verdict verdict_on(const Document& document) {
  const std::vector<Entry>& entries = document.entries;
  if (entries.empty()) return {"No runs"};
  if (entries.size() == 1) return verdict_on(entries.front());
  for (const Ranking& ranking : kRankings) {
    if (std::optional<Verdict> verdict = rank(entries, ranking)) return std::move(*verdict);
  }
  return {"No run stands out", "The figures that can be compared are close."};
}

std::string blind_spots(const Entry& entry) {
  if (entry.unchecked.empty() || !entry.diagnosed()) return {};
  return fmt::format("The run holds too little to check for {}.", fmt::join(entry.unchecked, ", "));
}

}  // namespace tactus::report
