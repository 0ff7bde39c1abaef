#include "report/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace tactus::report {
namespace {

/// Runs of the same name go by their files, and failing that by number.
void assign_labels(std::vector<Entry>& entries) {
  const auto relabel_twins = [&](auto&& better_label) {
    std::multiset<std::string> labels;
    for (const Entry& entry : entries) labels.insert(entry.label);
    for (std::size_t index = 0; index < entries.size(); ++index) {
      Entry& entry = entries[index];
      if (labels.count(entry.label) > 1) entry.label = better_label(entry, index);
    }
  };
  for (Entry& entry : entries) entry.label = entry.run.name;
  relabel_twins([](const Entry& entry, std::size_t) {
    return entry.file.empty() ? entry.label : std::filesystem::path(entry.file).stem().string();
  });
  relabel_twins([](const Entry& entry, std::size_t index) {
    return fmt::format("{} ({})", entry.label, index + 1);
  });
}

}  // namespace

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
  assign_labels(entries);
  return entries.back();
}

std::vector<std::string> Document::cautions() const {
  std::vector<std::string> cautions;
  // Runs that one command has just made were all measured in the same way.
  if (std::ranges::all_of(entries, &std::string::empty, &Entry::file)) return cautions;
  const auto compare = [&](const char* figure, auto summary, auto source) {
    std::set<std::string> sources;
    std::vector<std::string> listed;
    for (const Entry& entry : entries) {
      if (!(entry.metrics.*summary) || !sources.insert(entry.run.*source).second) continue;
      listed.push_back(fmt::format("{}: {}", entry.label, entry.run.*source));
    }
    if (sources.size() < 2) return;
    cautions.push_back(fmt::format("{} comes from unlike sources, so compare it with care ({}).",
                                   figure, fmt::join(listed, "; ")));
  };
  compare("Latency", &analysis::Metrics::latency_ms, &Run::latency_source);
  compare("Animation error", &analysis::Metrics::animation_error_ms, &Run::delta_source);
  return cautions;
}

}  // namespace tactus::report
