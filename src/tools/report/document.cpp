#include "tools/report/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "tools/text/printable.hpp"

namespace tactus::report {
namespace {

std::string by_name(const Entry& entry) {
  return entry.run.name;
}

std::string by_file(const Entry& entry) {
  return entry.file.empty() ? entry.run.name : file_label(entry.file);
}

std::string by_folder(const Entry& entry) {
  return (std::filesystem::path(entry.file).parent_path().filename() / by_file(entry)).string();
}

std::string by_file_and_name(const Entry& entry) {
  return by_file(entry) + ": " + entry.run.name;
}

/// All go by the first of these that tells the most apart, and twins then get a number.
void assign_labels(std::vector<Entry>& entries) {
  std::size_t most = 0;
  for (const auto label_of : {by_name, by_file, by_folder, by_file_and_name}) {
    std::set<std::string> labels;
    for (const Entry& entry : entries) labels.insert(label_of(entry));
    if (labels.size() <= most) continue;
    most = labels.size();
    for (Entry& entry : entries) entry.label = label_of(entry);
  }
  std::map<std::string, int> uses;
  for (const Entry& entry : entries) ++uses[entry.label];
  for (std::size_t index = 0; index < entries.size(); ++index) {
    std::string& label = entries[index].label;
    if (uses[label] > 1) label += fmt::format(" ({})", index + 1);
  }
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

void Document::add(std::vector<Run> runs, const std::string& file) {
  for (Run& run : runs) entries.emplace_back(std::move(run), file);
  assign_labels(entries);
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
