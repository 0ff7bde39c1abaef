#include "report/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::report {
namespace {

using analysis::Finding;
using analysis::Metrics;

double frame_rate(const Entry& entry) {
  return entry.metrics.displayed_fps.value_or(entry.metrics.presented_fps.value_or(0));
}

std::string describe_rate(const Entry& entry) {
  const Metrics& metrics = entry.metrics;
  if (frame_rate(entry) == 0) return "The frame rate is unknown";
  std::string text = fmt::format("It {} {:.1f} fps", metrics.displayed_fps ? "shows" : "presents",
                                 frame_rate(entry));
  if (metrics.refresh.fixed())
    text += fmt::format(" on a {:.2f} Hz display", 1e3 / *metrics.refresh.period_ms);
  if (metrics.latency_ms)
    text += fmt::format(", with {:.1f} ms of latency", metrics.latency_ms->mean);
  return text;
}

Verdict compare_latency(const std::vector<Entry>& entries) {
  const auto latency = [](const Entry& entry) { return entry.metrics.latency_ms->mean; };
  const auto [lowest, highest] = std::ranges::minmax_element(entries, {}, latency);
  const Entry& best = *lowest;
  const Entry& worst = *highest;
  Verdict verdict{
      fmt::format("{} has the lowest latency: {:.1f} ms, against {:.1f} ms for {}", best.label,
                  latency(best), latency(worst), worst.label),
      fmt::format("It shows {:.1f} fps against {:.1f}", frame_rate(best), frame_rate(worst))};
  if (best.metrics.missed_vblanks && worst.metrics.missed_vblanks) {
    verdict.detail += fmt::format(", and misses {} of its vblanks against {}",
                                  *best.metrics.missed_vblanks, *worst.metrics.missed_vblanks);
  }
  verdict.detail += '.';
  return verdict;
}

Verdict compare_rates(const std::vector<Entry>& entries) {
  const auto [worst, best] = std::ranges::minmax_element(entries, {}, frame_rate);
  if (frame_rate(*worst) == 0)
    return {"These runs cannot be ranked",
            fmt::format("The frame rate of {} is unknown.", worst->label)};
  Verdict verdict{fmt::format("{} has the highest frame rate: {:.1f} fps, against {:.1f} for {}",
                              best->label, frame_rate(*best), frame_rate(*worst), worst->label)};
  if (best->metrics.low_1pct_fps && worst->metrics.low_1pct_fps) {
    verdict.detail = fmt::format("Its 1% low, as a percentile, is {:.1f} fps against {:.1f}.",
                                 best->metrics.low_1pct_fps->percentile,
                                 worst->metrics.low_1pct_fps->percentile);
  }
  return verdict;
}

}  // namespace

Verdict verdict_on(const Entry& entry) {
  const auto faults = std::ranges::count_if(entry.findings, &Finding::fault);
  Verdict verdict{"No pacing fault found", describe_rate(entry) + '.'};
  if ((faults > 0 || !entry.diagnosed()) && !entry.findings.empty())
    verdict.headline = entry.findings.front().title;
  if (faults > 1) verdict.detail += fmt::format(" This is the worst of {} faults.", faults);
  return verdict;
}

Verdict verdict_on(const Document& document) {
  const std::vector<Entry>& entries = document.entries;
  if (entries.empty()) return {"No runs"};
  if (entries.size() == 1) return verdict_on(entries.front());
  const bool comparable = std::ranges::all_of(entries, [&](const Entry& entry) {
    return entry.metrics.latency_ms &&
           entry.run.latency_source == entries.front().run.latency_source;
  });
  return comparable ? compare_latency(entries) : compare_rates(entries);
}

std::string blind_spots(const Entry& entry) {
  if (entry.unchecked.empty() || !entry.diagnosed()) return {};
  return fmt::format("The run holds too little to check for {}.", fmt::join(entry.unchecked, ", "));
}

}  // namespace tactus::report
