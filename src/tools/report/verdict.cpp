#include "tools/report/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tools/report/compare/groups.hpp"
#include "tools/report/compare/standings.hpp"
#include "tools/report/comparison.hpp"

namespace tactus::report {
namespace {

using analysis::Finding;
using Words = std::vector<std::string>;

constexpr std::size_t kMostNamed = 4;  // Groups in a sentence. The table names the rest.

/// "a, b and c".
std::string listed(Words words) {
  if (words.size() > kMostNamed + 1) {
    words[kMostNamed] = fmt::format("{} others", words.size() - kMostNamed);
    words.resize(kMostNamed + 1);
  }
  if (words.size() == 1) return words[0];
  return fmt::format("{} and {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

std::string describe_run(const Entry& entry) {
  const analysis::Metrics& metrics = entry.metrics;
  const auto rate = metrics.displayed_fps ? metrics.displayed_fps : metrics.presented_fps;
  if (!rate) return entry.label + " has no known frame rate.";
  std::string text =
      fmt::format("{} {} {} fps", entry.label, metrics.displayed_fps ? "shows" : "presents",
                  format_figure(rate, 1));
  if (metrics.judged_by_flips()) {
    text += fmt::format(" ({} rendered)", format_figure(metrics.presented_fps, 1));
  } else if (metrics.with_generated_fps) {
    text +=
        fmt::format(" ({} with generated frames)", format_figure(metrics.with_generated_fps, 1));
  }
  if (metrics.missed_vblanks) {
    text += fmt::format(" and misses {} of {} vblanks", *metrics.missed_vblanks, *metrics.vblanks);
  }
  if (const auto& whole = metrics.sensor(Sensor::kPcLatency)) {
    text += fmt::format(", with {} ms of PC latency", format_figure(whole->mean, 1));
  } else if (metrics.latency_ms) {
    text += fmt::format(", with {} ms of latency", format_figure(metrics.latency_ms->mean, 1));
  }
  return text + '.';
}

/// Of repeated runs with nothing to compare them with: the fault that most of them lead with.
Verdict verdict_on_repeats(const Document& document, const Standings& standings) {
  std::map<std::string, std::size_t> faults;
  for (const Entry& entry : document.entries) {
    if (!looks_healthy(entry)) ++faults[verdict_on(entry).headline];
  }
  const std::size_t runs = document.entries.size();
  Verdict verdict{fmt::format("No pacing fault found in {} runs", runs)};
  if (!faults.empty()) {
    const auto most =
        std::ranges::max_element(faults, {}, [](const auto& fault) { return fault.second; });
    verdict.headline = fmt::format("{}, in {} of {} runs", most->first, most->second, runs);
  }
  Words figures;
  for (const StandingsRow& row : standings.rows) {
    const Measure& measure = *row.measure;
    if (!measure.judging) continue;
    figures.push_back(fmt::format("{} {}{}{}", measure.name, row.cells[0].value_text,
                                  *measure.unit == '\0' ? "" : " ", measure.unit));
  }
  if (!figures.empty()) {
    verdict.detail = fmt::format("{}: {}.", document.groups[0].label, fmt::join(figures, ", "));
  }
  return verdict;
}

/// "Better: latency -38.0%. Worse: displayed fps -28.0%."
std::string describe_contrast(const Contrast& contrast) {
  if (contrast.outcome == Outcome::kUnknown) return "They have no figure in common.";
  const auto figures = [&](Outcome outcome, bool sure) {
    Words words;
    for (const Difference& difference : contrast.differences) {
      if (difference.outcome != outcome || (difference.baseline == 0 && difference.value == 0))
        continue;
      const bool beyond_margin =
          std::abs(difference.value - difference.baseline) > difference.margin;
      if (beyond_margin != sure) continue;
      words.push_back(fmt::format("{} {}", difference.measure->name, change_text(difference)));
    }
    return fmt::to_string(fmt::join(words, ", "));
  };
  Words sentences;
  for (const auto& [outcome, sure, heading] : {std::tuple{Outcome::kBetter, true, "Better"},
                                               {Outcome::kWorse, true, "Worse"},
                                               {Outcome::kWithinNoise, true, "Too small to notice"},
                                               {Outcome::kWithinNoise, false, "Within noise"}}) {
    const std::string words = figures(outcome, sure);
    if (!words.empty()) sentences.push_back(fmt::format("{}: {}.", heading, words));
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

/// The verb and what follows it, for one group or for several.
std::string predicate(Outcome outcome, bool several) {
  if (outcome == Outcome::kTradeOff) return several ? "are trade-offs" : "is a trade-off";
  if (outcome == Outcome::kUnknown) return "cannot be compared";
  return fmt::format("{} {}", several ? "are" : "is", name_of(outcome));
}

Verdict verdict_on_pair(const Group& group, const Group& baseline, const Contrast& contrast) {
  constexpr std::array kLinks = {"than", "against", "of", "than", "with"};  // By Outcome.
  return {fmt::format("{} {} {} {}", group.label, predicate(contrast.outcome, false),
                      kLinks[static_cast<std::size_t>(contrast.outcome)], baseline.label),
          describe_contrast(contrast)};
}

/// The group that is better than each of the others, if there is one.
const Group* find_winner(const Document& document) {
  const auto beats_all = [&](const Group& group) {
    return std::ranges::all_of(document.groups, [&](const Group& other) {
      return &other == &group || contrast(document, group, other).outcome == Outcome::kBetter;
    });
  };
  const auto winner = std::ranges::find_if(document.groups, beats_all);
  return winner == document.groups.end() ? nullptr : &*winner;
}

Verdict verdict_on_many(const Document& document, const Standings& standings) {
  std::map<Outcome, Words> by_outcome;
  Words baselines;
  for (std::size_t group = 0; group < document.groups.size(); ++group) {
    const std::optional<Contrast>& contrast = standings.contrasts[group];
    const std::string& label = document.groups[group].label;
    if (contrast) by_outcome[contrast->outcome].push_back(label);
    if (is_baseline(document, group)) baselines.push_back(label);
  }
  Words counts;
  Words names;
  for (const auto& [outcome, labels] : by_outcome) {
    const std::string what = predicate(outcome, labels.size() > 1);
    counts.push_back(fmt::format("{} {}", labels.size(), what));
    names.push_back(fmt::format("{} {}", listed(labels), what));
  }
  if (const auto& [outcome, labels] = *by_outcome.begin();
      counts.size() == 1 && labels.size() > 1) {
    counts[0] = labels.size() == 2 ? "both " + predicate(outcome, true) : "all " + counts[0];
  }
  const bool one_baseline = baselines.size() == 1;
  const std::string against = one_baseline ? baselines[0] : "their baselines";
  Verdict verdict{fmt::format("Against {}, {}", against, listed(counts)),
                  fmt::format("{}.", fmt::join(names, "; "))};
  const bool all_compared =
      one_baseline &&
      std::ranges::count(document.groups, std::optional<std::size_t>(), &Group::baseline) == 1;
  if (const Group* winner = all_compared ? find_winner(document) : nullptr) {
    verdict.headline = fmt::format("{} is the best of {}", winner->label, document.groups.size());
    verdict.detail = fmt::format("Against {}, {}", against, verdict.detail);
  }
  return verdict;
}

std::string critical_sentences(const Document& document) {
  std::map<std::string, Words> by_fault;
  for (const Group& group : document.groups) {
    for (const Finding* fault : critical_faults(runs_of(document, group))) {
      by_fault[fault->id].push_back(group.label);
    }
  }
  std::string text;
  for (const auto& [id, labels] : by_fault) {
    text += fmt::format(" Critical in {}: {}.", listed(labels), id);
  }
  return text;
}

}  // namespace

bool looks_healthy(const Entry& entry) {
  return entry.diagnosed() && std::ranges::none_of(entry.findings, [](const Finding& finding) {
           return finding.fault() || finding.id == "half-rate";
         });
}

Verdict verdict_on(const Entry& entry) {
  const auto faults = std::ranges::count_if(entry.findings, &Finding::fault);
  Verdict verdict{"No pacing fault found", describe_run(entry)};
  if (!looks_healthy(entry) && !entry.findings.empty()) {
    verdict.headline = entry.findings.front().title;
  }
  if (faults > 1) verdict.detail += fmt::format(" This is the worst of {} faults.", faults);
  return verdict;
}

Verdict verdict_on(const Document& document) {
  if (document.groups.empty()) return {"No runs"};
  if (document.entries.size() == 1) return verdict_on(document.entries.front());
  const Standings standings(document);
  const std::vector<Group>& groups = document.groups;
  Verdict verdict;
  if (document.choice) {
    verdict = *document.choice;
  } else if (groups.size() == 1) {
    return verdict_on_repeats(document, standings);
  } else if (groups.size() == 2) {
    const std::size_t other = groups[0].baseline ? 0 : 1;
    verdict = verdict_on_pair(groups[other], groups[1 - other], *standings.contrasts[other]);
  } else {
    verdict = verdict_on_many(document, standings);
  }
  verdict.detail += critical_sentences(document);
  return verdict;
}

Json to_json(const Verdict& verdict) {
  return {{"headline", verdict.headline}, {"detail", verdict.detail}};
}

std::string blind_spots(const Entry& entry) {
  if (entry.unchecked.empty() || !entry.diagnosed()) return {};
  return fmt::format("The run holds too little to check for {}.", fmt::join(entry.unchecked, ", "));
}

}  // namespace tactus::report
