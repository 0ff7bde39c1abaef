#pragma once

#include <string>
#include <vector>

namespace tactus::report {

/// A name less the date and time that capture tools add to it.
std::string without_time_stamp(const std::string& name);

/// A name less its time stamp and a stated run number, such as "run3" or "(2)".
std::string without_repeat_marks(const std::string& name);

/// The setting that each name in one folder stands for: what is left without its repeat marks, and
/// without a last number that only counts, as in "high-1" and "high-2" but not "cap-30" and
/// "cap-60".
std::vector<std::string> settings_of(std::vector<std::string> names);

/// Drops the words that all of the names begin and end with, if any name is long or `always`.
std::vector<std::string> cut_to_differences(std::vector<std::string> names, bool always = false);

/// Drops the folders that all of the paths begin and end with.
std::vector<std::string> cut_to_differing_folders(std::vector<std::string> paths);

/// Absolute, with no "." or "..", and no slash at its end. Links are not followed, since a link's
/// own name may be what names a group.
std::string full_path(const std::string& path);

/// Sorts "run2" before "run10".
std::string natural_sort_key(const std::string& name);

}  // namespace tactus::report
