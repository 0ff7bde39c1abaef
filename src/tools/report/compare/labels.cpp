#include "tools/report/compare/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "tools/report/compare/file_names.hpp"
#include "tools/text/printable.hpp"

namespace tactus::report {
namespace {

using Labels = std::vector<std::string>;

std::size_t distinct_labels(const Labels& labels) {
  return std::set(labels.begin(), labels.end()).size();
}

Labels with_twins_numbered(Labels labels) {
  std::map<std::string, int> uses;
  for (const std::string& label : labels) ++uses[label];
  for (std::size_t index = 0; index < labels.size(); ++index) {
    if (uses[labels[index]] > 1) labels[index] += fmt::format(" ({})", index + 1);
  }
  return labels;
}

std::string joined(const std::string& first, const char* separator, const std::string& second) {
  return first.empty() || second.empty() ? first + second : first + separator + second;
}

Labels folder_labels(const std::vector<Place>& places) {
  Labels folders;
  for (const Place& place : places) {
    if (!place.folder.empty()) folders.push_back(place.folder);
  }
  folders = cut_to_differences(cut_to_differing_folders(folders));
  Labels labels;
  std::size_t next = 0;
  for (const Place& place : places) labels.push_back(place.folder.empty() ? "" : folders[next++]);
  return labels;
}

/// All go by the first of program, file, folder and file, or file and program that tells the most
/// apart.
Labels run_labels(const std::vector<Entry>& entries, const std::vector<Place>& places) {
  Labels by_name;
  Labels by_file;
  for (std::size_t run = 0; run < entries.size(); ++run) {
    by_name.push_back(entries[run].run.name);
    by_file.push_back(places[run].name);
  }
  if (std::ranges::all_of(entries, &std::string::empty, &Entry::file)) return by_name;
  if (std::ranges::all_of(places, &std::string::empty, &Place::program)) {
    by_name = cut_to_differences(by_name);  // They are the files' names too.
  }
  by_file = cut_to_differences(by_file);
  Labels by_folder = folder_labels(places);
  Labels by_both;
  for (std::size_t run = 0; run < entries.size(); ++run) {
    by_folder[run] = joined(by_folder[run], "/", by_file[run]);
    by_both.push_back(joined(by_file[run], ": ", by_name[run]));
  }
  return std::ranges::max({by_name, by_file, by_folder, by_both}, {}, distinct_labels);
}

/// The folder, then the setting and the program where those are needed to tell groups apart.
Labels group_labels(const std::vector<Group>& groups, const std::vector<Place>& places) {
  std::vector<Place> firsts;
  std::map<std::string, std::vector<std::size_t>> by_folder;
  for (const Group& group : groups) {
    by_folder[places[group.runs[0]].folder].push_back(firsts.size());
    firsts.push_back(places[group.runs[0]]);
  }
  Labels labels = folder_labels(firsts);
  for (const auto& [folder, neighbours] : by_folder) {
    Labels settings;
    Labels programs;
    for (const std::size_t group : neighbours) {
      settings.push_back(firsts[group].setting);
      programs.push_back(firsts[group].program);
    }
    settings = cut_to_differences(settings);
    for (std::size_t at = 0; at < neighbours.size(); ++at) {
      std::string own = distinct_labels(settings) > 1 || folder.empty() ? settings[at] : "";
      if (distinct_labels(settings) < neighbours.size() && distinct_labels(programs) > 1) {
        own = joined(own, ": ", programs[at]);
      }
      std::string& label = labels[neighbours[at]];
      label = by_folder.size() > 1 || own.empty() ? joined(label, "/", own) : own;
    }
  }
  return labels;
}

/// Each run goes by its group, and then by what differs between that group's files.
Labels labels_within(const std::vector<Group>& groups, const std::vector<Place>& places) {
  Labels labels(places.size());
  for (const Group& group : groups) {
    Labels names;
    for (const std::size_t run : group.runs) names.push_back(places[run].name);
    const bool one_file = distinct_labels(names) == 1;
    names = cut_to_differences(names, true);
    for (std::size_t at = 0; at < names.size(); ++at) {
      const std::string own = one_file ? std::to_string(at + 1) : names[at];
      labels[group.runs[at]] = names.size() == 1 ? group.label : joined(group.label, "/", own);
    }
  }
  return labels;
}

}  // namespace

Place place_of(const Entry& entry) {
  if (entry.file.empty()) return {.name = entry.run.name};
  Place place{.name = file_label(entry.file)};
  // A capture that names no program is named after its file.
  if (entry.run.name != place.name && entry.run.name != without_time_stamp(place.name)) {
    place.program = entry.run.name;
  }
  if (!is_piped(entry.file)) {
    place.folder =
        printable(std::filesystem::path(full_path(entry.file)).parent_path().generic_string());
  }
  return place;
}

bool spans_folders(const std::vector<Place>& places) {
  std::set<std::string_view> folders;
  for (const Place& place : places) folders.insert(place.folder);
  return folders.size() - folders.count("") > 1;
}

void assign_labels(Document& document, const std::vector<Place>& places, bool name_the_folders) {
  std::vector<Group>& groups = document.groups;
  const bool by_group =
      groups.size() < places.size() || (name_the_folders && spans_folders(places));
  Labels of_runs;
  if (by_group) {
    const Labels labels = with_twins_numbered(group_labels(groups, places));
    for (std::size_t group = 0; group < groups.size(); ++group) groups[group].label = labels[group];
    of_runs = labels_within(groups, places);
  } else {
    of_runs = run_labels(document.entries, places);
  }
  of_runs = with_twins_numbered(of_runs);
  for (std::size_t run = 0; run < places.size(); ++run) {
    document.entries[run].label = of_runs[run];
    if (!by_group) groups[run].label = of_runs[run];
  }
}

}  // namespace tactus::report
