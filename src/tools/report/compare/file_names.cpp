#include "tools/report/compare/file_names.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <ranges>
#include <regex>
#include <set>

namespace tactus::report {
namespace {

constexpr std::size_t kLongName = 24;   // Characters. Longer names crowd a table's header.
constexpr std::size_t kLongSeries = 5;  // More than a setting usually has versions.
constexpr const char* kSeparators = "-_ .";

/// As in 2024_01_03T120101 (FrameView), 2024-01-03_12-01-01 (MangoHud), 240103-120101 (PresentMon)
/// and 2024-01-03T91212 (CapFrameX).
const std::string kTimeStamp =
    R"((?:20\d\d[-_.]?\d\d[-_.]?\d\d|\d{6})[-_T ](?:\d\d?[-_.:]?){2}\d\d?)";

std::string trimmed(std::string name) {
  name.erase(name.find_last_not_of(kSeparators) + 1);
  return name.erase(0, name.find_first_not_of(kSeparators));
}

/// Whether numbers run from 0 or 1, with perhaps a spoilt run or two thrown away.
bool only_count(const std::set<int>& numbers, bool stand_apart) {
  // Two numbers are more often a switch or a version, as in "vsync-0" or "sync1".
  if (numbers.size() < 3) return stand_apart && numbers == std::set{1, 2};
  return *numbers.begin() <= 1 && *numbers.rbegin() <= std::ssize(numbers) + 2;
}

/// Each word keeps the separators that follow it. No name is left empty.
std::vector<std::string> without_shared_ends(std::vector<std::string> names,
                                             const std::regex& word) {
  if (names.empty()) return names;
  std::vector<std::vector<std::string>> words;
  words.reserve(names.size());
  for (const std::string& name : names) {
    words.emplace_back(std::sregex_token_iterator(name.begin(), name.end(), word),
                       std::sregex_token_iterator());
  }
  const auto all_share = [&](auto word_of) {
    return std::ranges::all_of(words, [&](const auto& own) {
      return own.size() > 1 && word_of(own) == word_of(words[0]);
    });
  };
  while (all_share([](const auto& own) { return own.front(); })) {
    for (auto& own : words) own.erase(own.begin());
  }
  while (all_share([](const auto& own) { return own.back(); })) {
    for (auto& own : words) own.pop_back();
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    names[index].clear();
    for (const std::string& part : words[index]) names[index] += part;
  }
  return names;
}

std::size_t count_distinct(const std::vector<std::string>& names) {
  return std::set(names.begin(), names.end()).size();
}

}  // namespace

std::string without_time_stamp(const std::string& name) {
  static const std::regex stamp("[-_ .]?\\(?" + kTimeStamp + "\\)?");
  return trimmed(std::regex_replace(name, stamp, ""));
}

std::string without_repeat_marks(const std::string& name) {
  static const std::regex number(
      R"((^|[-_ .])(run|pass|take|trial|rep|repeat|iter|iteration|seed)[-_ #]?\d+(?=$|[-_ .])|\(\d\d?\)$)",
      std::regex::icase);
  return trimmed(std::regex_replace(without_time_stamp(name), number, ""));
}

std::vector<std::string> settings_of(std::vector<std::string> names) {
  static const std::regex numbered(R"((|.*\D)(\d{1,3}))");
  std::map<std::string, std::set<int>> numbers;
  std::smatch match;
  for (std::string& name : names) {
    name = without_repeat_marks(name);
    if (std::regex_match(name, match, numbered)) numbers[match[1]].insert(std::stoi(match[2]));
  }
  for (std::string& name : names) {
    if (!std::regex_match(name, match, numbered)) continue;
    const std::string stem = match[1];
    const bool stands_apart = stem.empty() || trimmed(stem) != stem;
    // "fsr1" to "fsr3" are settings. "old1" to "old3" are runs if there is also "new1" to "new3".
    const bool is_a_series = numbers[stem].size() >= kLongSeries ||
                             std::ranges::count(numbers | std::views::values, numbers[stem]) > 1;
    if ((stands_apart || is_a_series) && only_count(numbers[stem], stands_apart))
      name = trimmed(stem);
  }
  return names;
}

std::vector<std::string> cut_to_differences(std::vector<std::string> names, bool always) {
  const std::size_t distinct = count_distinct(names);
  const auto is_long = [](const std::string& name) { return name.size() > kLongName; };
  if (distinct < 2 || !(always || std::ranges::any_of(names, is_long))) return names;

  std::vector<std::string> unstamped = names;
  std::ranges::transform(names, unstamped.begin(), without_time_stamp);
  if (count_distinct(unstamped) == distinct && std::ranges::count(unstamped, "") == 0) {
    names = unstamped;
  }
  // A dot does not end a word, so that a version such as 2.3.1 stays whole.
  static const std::regex word("(?:" + kTimeStamp + "|[^-_ /]+|[-_ /])[-_ /]*");
  std::vector<std::string> cut = without_shared_ends(names, word);
  std::ranges::transform(cut, cut.begin(), trimmed);
  return count_distinct(cut) == distinct && std::ranges::count(cut, "") == 0 ? cut : names;
}

std::vector<std::string> cut_to_differing_folders(std::vector<std::string> paths) {
  static const std::regex folder("[^/]*/");
  for (std::string& path : paths) path += '/';
  paths = without_shared_ends(std::move(paths), folder);
  for (std::string& path : paths) path.pop_back();
  return paths;
}

std::string full_path(const std::string& path) {
  const std::filesystem::path full = std::filesystem::absolute(path).lexically_normal();
  return (full.has_filename() ? full : full.parent_path()).generic_string();
}

std::string natural_sort_key(const std::string& name) {
  constexpr const char* kDigits = "0123456789";
  constexpr std::size_t kPaddedTo = 20;
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of(kDigits, at), name.size()) - at;
    if (digits > 0) key.append(kPaddedTo - std::min(digits, kPaddedTo), '0');
    key.append(name, at, digits + 1);
    at += digits + 1;
  }
  return key;
}

}  // namespace tactus::report
