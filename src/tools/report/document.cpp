#include "tools/report/document.hpp"

#include <fmt/format.h>

#include <set>

#include "tools/report/compare/groups.hpp"
#include "tools/report/compare/measures.hpp"

namespace tactus::report {

Entry::Entry(Run measured_run, std::string source_file)
    : run(std::move(measured_run)),
      file(std::move(source_file)),
      label(run.name),
      series(analysis::derive_series(run)),
      metrics(analysis::measure(run, series)),
      findings(analysis::diagnose(run, series, metrics)),
      unchecked(analysis::unchecked_findings(series, metrics, findings)) {}

Entry& Document::add(Run run, std::string file) {
  entries.emplace_back(std::move(run), std::move(file));
  group_runs(*this);
  return entries.back();
}

std::vector<std::string> Document::cautions() const {
  std::vector<std::string> cautions;
  const auto check_sources = [&](const char* figure, auto summary, auto source_of) {
    std::vector<const Entry*> runs = runs_of(*this);
    std::erase_if(runs, [&](const Entry* entry) { return !(entry->metrics.*summary); });
    if (runs.size() < 2 || share_a_source(runs, source_of)) return;
    std::set<std::string> sources;
    std::vector<std::string> listed;
    for (const Entry* entry : runs) {
      const std::string source = source_of(*entry);
      if (!sources.insert(source).second) continue;
      listed.push_back(fmt::format("{}: {}", entry->label,
                                   source.empty() ? "not all of the game's own latency" : source));
    }
    cautions.push_back(fmt::format("{} comes from unlike sources, which are not compared ({}).",
                                   figure, fmt::join(listed, "; ")));
  };
  if (!shared_latency(runs_of(*this))) {
    check_sources("Latency", &analysis::Metrics::latency_ms, latency_source_of);
  }
  check_sources("Animation error", &analysis::Metrics::animation_error_ms, animation_source_of);
  for (const Group& group : groups) {
    if (have_like_rates(entries, group.runs)) continue;
    cautions.push_back(
        fmt::format("The frame rates of {} differ widely from run to run. If they are not runs of "
                    "one setting, use --group-by file.",
                    group.label));
  }
  return cautions;
}

}  // namespace tactus::report
