#pragma once

#include <cstdint>

#include "tools/report/document.hpp"

namespace tactus::report {

enum class GroupBy : std::uint8_t {
  kName,    ///< Runs of a program in one folder whose names differ only as repeats do.
  kFolder,  ///< All runs of a program in one folder.
  kFile,    ///< Only the runs that one file holds of one test.
};

struct Grouping {
  GroupBy by = GroupBy::kName;
  std::vector<std::string> folders;  ///< Those that the user named.
};

/// Gathers repeated runs into groups, labels the runs and the groups, and takes the first group as
/// the baseline.
void group_runs(Document& document, const Grouping& grouping = {});

/// Takes the groups with this label, or from this file or folder, as the baselines. Each of the
/// rest is compared with the one most like it. Returns false, and changes nothing, if none matches.
bool set_baseline(Document& document, const std::string& name);

/// Whether any group is compared with this one.
bool is_baseline(const Document& document, std::size_t group);

/// Whether these runs' frame rates are close enough to come from one setting.
bool have_like_rates(const std::vector<Entry>& entries, const std::vector<std::size_t>& runs);

}  // namespace tactus::report
