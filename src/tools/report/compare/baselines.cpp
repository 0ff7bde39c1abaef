// Which group each is compared with.

#include <algorithm>

#include "tools/report/compare/file_names.hpp"
#include "tools/report/compare/groups.hpp"
#include "tools/report/compare/labels.hpp"

namespace tactus::report {
namespace {

bool is_at_or_under(const std::string& path, const std::string& folder) {
  return (path + '/').starts_with(folder.ends_with('/') ? folder : folder + '/');
}

/// A label wins over a path that happens to have the same name.
std::vector<std::size_t> groups_named(const Document& document, const std::string& name) {
  const auto matching = [&](const auto& matches) {
    std::vector<std::size_t> found;
    for (std::size_t group = 0; group < document.groups.size(); ++group) {
      if (matches(document.groups[group])) found.push_back(group);
    }
    return found;
  };
  auto found = matching([&](const Group& group) { return group.label == name; });
  if (!found.empty() || name.empty()) return found;
  found = matching([&](const Group& group) { return is_at_or_under(group.label, name); });
  if (!found.empty()) return found;
  return matching([&](const Group& group) {
    return std::ranges::any_of(group.runs, [&](std::size_t run) {
      const std::string& file = document.entries[run].file;
      return !file.empty() && is_at_or_under(full_path(file), full_path(name));
    });
  });
}

std::ptrdiff_t shared_ending(const std::string& one, const std::string& other) {
  return std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin();
}

}  // namespace

bool set_baseline(Document& document, const std::string& name) {
  std::vector<Group>& groups = document.groups;
  std::vector<std::size_t> baselines = groups_named(document, name);
  if (baselines.empty()) return false;
  if (baselines.size() == groups.size()) baselines.resize(1);

  std::vector<std::string> programs;
  for (Group& group : groups) {
    programs.push_back(place_of(document.entries[group.runs[0]]).program);
    group.baseline.reset();
  }
  // Different programs are compared only where there is nothing better to compare.
  bool like_with_like = false;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    like_with_like |= std::ranges::count(baselines, group) == 0 && !programs[group].empty() &&
                      std::ranges::count(programs, programs[group]) > 1;
  }
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (std::ranges::count(baselines, group) > 0) continue;
    // So "new/doom/4k" is compared with "old/doom/4k", and not with "old/quake/1080p".
    const auto likeness = [&](std::size_t other) {
      return std::pair(programs[other] == programs[group],
                       shared_ending(groups[other].label, groups[group].label));
    };
    const std::size_t likest = std::ranges::max(baselines, {}, likeness);
    if (like_with_like && programs[likest] != programs[group] && !programs[group].empty()) {
      baselines.push_back(group);  // The first of another game is the baseline for that game.
    } else {
      groups[group].baseline = likest;
    }
  }
  return true;
}

bool is_baseline(const Document& document, std::size_t group) {
  return std::ranges::count(document.groups, std::optional(group), &Group::baseline) > 0;
}

}  // namespace tactus::report
