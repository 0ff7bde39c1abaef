#pragma once

#include "tools/report/document.hpp"

namespace tactus::report {

/// Where a run came from, as far as its path and its contents tell.
struct Place {
  std::string folder;   ///< Absolute. Empty if it was not read from a folder.
  std::string name;     ///< Of its file, within that folder.
  std::string setting;  ///< The name less what only tells repeats apart.
  std::string program;  ///< Empty if the capture does not say.
};

/// Its setting is left for the caller, since that depends on the other names in the folder.
Place place_of(const Entry& entry);

bool spans_folders(const std::vector<Place>& places);

/// Gives each run and each group a short label of its own. There is a place for each run.
void assign_labels(Document& document, const std::vector<Place>& places, bool name_the_folders);

}  // namespace tactus::report
