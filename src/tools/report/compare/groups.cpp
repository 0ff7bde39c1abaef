#include "tools/report/compare/groups.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "tools/report/compare/file_names.hpp"
#include "tools/report/compare/labels.hpp"
#include "tools/text/printable.hpp"

namespace tactus::report {
namespace {

namespace fs = std::filesystem;

using Runs = std::vector<std::size_t>;

/// The fastest run's frame rate over the slowest's. Repeats of a benchmark differ by a few percent.
constexpr double kWidestRepeats = 1.25;

/// In "high/run1/frames.csv" the folder "run1" is part of the run's name, and "high" is its group.
/// A folder that the user named is a group whatever it is called.
void lift_out_of_run_folders(std::vector<Place>& places, const std::vector<std::string>& named) {
  std::map<std::string, int> captures;
  for (const Place& place : places) ++captures[place.folder];
  for (const std::string& folder : named) captures.erase(printable(full_path(folder)));
  std::map<std::string, Runs> by_parent;
  for (std::size_t run = 0; run < places.size(); ++run) {
    const std::string& folder = places[run].folder;
    if (!folder.empty() && captures[folder] == 1) {
      by_parent[fs::path(folder).parent_path().generic_string()].push_back(run);
    }
  }
  for (const auto& [parent, runs] : by_parent) {
    std::vector<std::string> folders;
    for (const std::size_t run : runs) {
      folders.push_back(fs::path(places[run].folder).filename().string());
    }
    const std::vector<std::string> settings = settings_of(folders);
    for (std::size_t at = 0; at < runs.size(); ++at) {
      if (std::ranges::count(settings, settings[at]) < 2) continue;
      places[runs[at]].folder = parent;
      places[runs[at]].name = folders[at];
    }
  }
}

/// Sets the setting of each run of one program in one folder.
void find_settings(std::vector<Place>& places, const Runs& runs, const std::vector<Entry>& entries,
                   GroupBy by, bool folders_are_groups) {
  std::vector<std::string> names;
  for (const std::size_t run : runs) names.push_back(places[run].name);
  std::vector<std::string> settings = by == GroupBy::kFile ? names : settings_of(names);
  const bool names_show_repeats = std::set(settings.begin(), settings.end()).size() <
                                  std::set(names.begin(), names.end()).size();
  // Without marks in the names, a folder of like runs is one setting, and any other is several.
  const bool whole_folder =
      by == GroupBy::kFolder || (by == GroupBy::kName && folders_are_groups && runs.size() > 1 &&
                                 !names_show_repeats && have_like_rates(entries, runs));
  for (std::size_t at = 0; at < runs.size(); ++at) {
    const bool alone = std::ranges::count(settings, settings[at]) == 1;
    places[runs[at]].setting = whole_folder ? "" : alone ? names[at] : settings[at];
  }
}

std::vector<Place> find_places(const std::vector<Entry>& entries, const Grouping& grouping) {
  std::vector<Place> places(entries.size());
  std::ranges::transform(entries, places.begin(), place_of);
  if (grouping.by != GroupBy::kFile) lift_out_of_run_folders(places, grouping.folders);
  std::map<std::pair<std::string, std::string>, Runs> by_folder;
  for (std::size_t run = 0; run < places.size(); ++run) {
    by_folder[{places[run].folder, places[run].program}].push_back(run);
  }
  for (const auto& [where, runs] : by_folder) {
    const GroupBy by = where.first.empty() ? GroupBy::kFile : grouping.by;
    find_settings(places, runs, entries, by, spans_folders(places));
  }
  return places;
}

/// A file's other swap chains are no repeats, nor is the same file given twice.
bool may_join(const Group& group, std::size_t run, const std::vector<Entry>& entries) {
  const Entry& entry = entries[run];
  if (entry.run.repeats_a_test && entries[group.runs.back()].file == entry.file) return true;
  return !entry.file.empty() && std::ranges::none_of(group.runs, [&](std::size_t other) {
    return entries[other].file == entry.file;
  });
}

std::vector<Group> gather(const std::vector<Entry>& entries, const std::vector<Place>& places) {
  std::vector<Group> groups;
  for (std::size_t run = 0; run < entries.size(); ++run) {
    const Place& place = places[run];
    const auto group = std::ranges::find_if(groups, [&](const Group& other) {
      const Place& first = places[other.runs[0]];
      // Two pipes have one name, but are no repeats.
      const bool together = place.folder.empty() ? entries[other.runs[0]].file == entries[run].file
                                                 : first.folder == place.folder;
      return together && first.setting == place.setting && first.program == place.program &&
             may_join(other, run, entries);
    });
    if (group == groups.end()) {
      groups.push_back({.runs = {run}});
    } else {
      group->runs.push_back(run);
    }
  }
  return groups;
}

/// Whether what looks like one group is more likely a before and an after. Those often differ in
/// name only by a number or the tool's time stamp.
bool are_meant_for_comparison(const Document& document, const std::vector<Place>& places,
                              const Grouping& grouping) {
  if (grouping.by != GroupBy::kName || document.groups.size() != 1) return false;
  if (!have_like_rates(document.entries, document.groups[0].runs)) return true;
  if (!grouping.folders.empty()) return false;
  return places.size() == 2 || std::ranges::all_of(places, [&](const Place& place) {
           return without_time_stamp(place.name) == without_time_stamp(places[0].name);
         });
}

}  // namespace

bool have_like_rates(const std::vector<Entry>& entries, const std::vector<std::size_t>& runs) {
  std::vector<double> rates;
  for (const std::size_t run : runs) {
    if (const auto rate = entries[run].metrics.presented_fps) rates.push_back(*rate);
  }
  return rates.empty() || std::ranges::max(rates) <= kWidestRepeats * std::ranges::min(rates);
}

void group_runs(Document& document, const Grouping& grouping) {
  if (document.entries.empty()) return;
  std::vector<Place> places = find_places(document.entries, grouping);
  document.groups = gather(document.entries, places);
  if (are_meant_for_comparison(document, places, grouping)) {
    places = find_places(document.entries, {GroupBy::kFile});
    document.groups = gather(document.entries, places);
  }
  assign_labels(document, places, !grouping.folders.empty());
  set_baseline(document, document.groups[0].label);
}

}  // namespace tactus::report
