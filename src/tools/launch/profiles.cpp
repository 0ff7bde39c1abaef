#include "tools/launch/profiles.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "runtime/variables.hpp"
#include "tools/capture/input.hpp"
#include "tools/capture/text.hpp"
#include "tools/text/printable.hpp"

namespace tactus::launch {
namespace {

constexpr int kProfilesFormatVersion = 1;
constexpr int kLargestFileMegabytes = 1;
constexpr int kMostDots = 32;  // Each nests a table, and the parser has no limit on that.
constexpr std::size_t kMostProblems = 10;  // More would bury the game's summary.

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

/// Of a line, in lower case: a key, or the beginning of a table's heading.
std::string first_word(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return lower_case(line.substr(0, line.find_first_of(" \t=:")));
}

// Each of these returns false, and leaves the option alone, if the value is not valid.

bool read_number(const toml::node& value, bool (*is_valid)(double), std::optional<double>& option) {
  std::optional<double> number = value.value<double>();
  if (const auto text = value.value<std::string_view>()) {  // A number in quotes.
    double read = 0;
    const auto [end, error] = std::from_chars(text->begin(), text->end(), read);
    if (error == std::errc() && end == text->end()) number = read;
  }
  if (!number || !is_valid(*number)) return false;
  option = number;
  return true;
}

bool read_switch(const toml::node& value, std::optional<bool>& option) {
  const std::string word = lower_case(value.value_or(""));
  if (!value.is_boolean() && word != "on" && word != "off") return false;
  option = value.is_boolean() ? value.value_or(false) : word == "on";
  return true;
}

bool read_pacing(const toml::node& value, Profile& profile) {
  std::optional<bool> pacing;
  if (read_switch(value, pacing)) profile.observe = pacing == false;
  return pacing.has_value();
}

bool read_log(const toml::node& value, Profile& profile) {
  std::string path = value.value_or("");
  if (path.starts_with("~/")) path.replace(0, 1, runtime::variable("HOME"));
  if (path.starts_with('/')) profile.log = path;
  return path.starts_with('/');
}

struct Key {
  std::string_view name;
  const char* choices;
  bool (*read)(const toml::node& value, Profile& profile);
};

constexpr Key kKeys[] = {
    {"fps", "a number from 1 to 100000, such as 59.94, or 0 for no cap",
     [](const auto& value, auto& to) { return read_number(value, runtime::is_valid_cap, to.fps); }},
    {"resilience", "a number from 0 to 1",
     [](const auto& value, auto& to) {
       return read_number(value, runtime::is_valid_resilience, to.resilience);
     }},
    {"pacing", R"("on" or "off", with the quotes)", read_pacing},
    {"observe", "true or false, in lower case",
     [](const auto& value, auto& to) { return read_switch(value, to.observe); }},
    {"reflex", "true or false, in lower case",
     [](const auto& value, auto& to) { return read_switch(value, to.reflex); }},
    {"hud", "true or false, in lower case",
     [](const auto& value, auto& to) { return read_switch(value, to.hud); }},
    {"log", R"(a path in quotes that begins with "/" or "~/")", read_log}};

class ProfileReader {
 public:
  explicit ProfileReader(const std::filesystem::path& path) : path_(path) {}

  Profiles read() {
    try {
      auto file = capture::open_file(path_);
      read_top(parse_good_lines(capture::Text(file).all(kLargestFileMegabytes)));
    } catch (const std::exception& error) {
      profiles_.problems.push_back(fmt::format("{} was ignored: {}", path_, error.what()));
    }
    return profiles_;
  }

 private:
  void note_line(std::size_t line, const std::string& problem) {
    if (profiles_.problems.size() == kMostProblems) return;
    profiles_.problems.push_back(fmt::format("{}, line {}: {}", path_, line, problem));
  }

  void note(const toml::source_region& where, const std::string& problem) {
    note_line(where.begin.line, problem);
  }

  /// Leaves out each line that is not TOML, so that one slip does not cost every game its settings.
  toml::table parse_good_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) lines.push_back(capture::take_line(text));
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string_view code = lines[line].substr(0, lines[line].find('#'));
      if (std::ranges::count(code, '.') > kMostDots) drop_line(lines, line, "it has too many dots");
    }
    for (std::size_t tries = 0; tries < kMostProblems; ++tries) {
      try {
        return toml::parse(fmt::format("{}\n", fmt::join(lines, "\n")));
      } catch (const toml::parse_error& error) {
        const std::size_t line =
            std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
        drop_line(lines, line - 1, error.description());
      }
    }
    throw std::runtime_error("too much of it is not TOML.");
  }

  void drop_line(std::vector<std::string_view>& lines, std::size_t line, std::string_view reason) {
    const std::string word = first_word(lines[line]);
    const Key* key = std::ranges::find(kKeys, word, &Key::name);
    std::string problem = fmt::format("it was ignored: {}.", reason);
    if (key != std::end(kKeys) && reason.find("redefine") == reason.npos) {
      problem = fmt::format("{} was ignored. Give {}.", key->name, key->choices);
    }
    const bool is_table = word.starts_with('[');
    if (is_table)
      problem = fmt::format(
          R"(this table was ignored: {}. Write [games."NAME"], once for each game.)", reason);
    note_line(line + 1, problem);
    // A table's keys must not fall to the table above it.
    lines[line] = "";
    for (++line; is_table && line < lines.size(); ++line) {
      if (first_word(lines[line]).starts_with('[')) break;
      lines[line] = "";
    }
  }

  void read_top(const toml::table& top) {
    for (const auto& [key, value] : top) {
      const std::string name = lower_case(key);
      if (name == "version") {
        if (value.value<int>() == kProfilesFormatVersion) continue;
        note(key.source(),
             fmt::format("this Tactus reads version {}, and uses the keys that it knows.",
                         kProfilesFormatVersion));
      } else if (name == "games" && value.is_table()) {
        for (const auto& [game, table] : *value.as_table()) read_game(std::string(game), table);
      } else if (value.is_table()) {
        note(key.source(), fmt::format(R"(the table [{}] was ignored. A game's is [games."NAME"].)",
                                       printable(key)));
      } else {
        read_key(key, value, profiles_.defaults);
      }
    }
  }

  /// Without quotes, [games.Game.exe] is a table within a table.
  void read_game(const std::string& name, const toml::node& table) {  // NOLINT(misc-no-recursion)
    if (!table.is_table()) {
      return note(table.source(),
                  fmt::format(R"({} was ignored. Put it at the top, or under [games."NAME"].)",
                              printable(name)));
    }
    for (const auto& [key, value] : *table.as_table()) {
      if (value.is_table()) {
        read_game(fmt::format("{}.{}", name, key.str()), value);
      } else {
        read_key(key, value, profiles_.games[runtime::profile_name(name)]);
      }
    }
  }

  void read_key(const toml::key& key, const toml::node& value, Profile& profile) {
    const Key* known = std::ranges::find(kKeys, lower_case(key), &Key::name);
    if (known == std::end(kKeys)) {
      std::vector<std::string_view> names;
      for (const Key& each : kKeys) names.push_back(each.name);
      note(key.source(), fmt::format("the key {} was ignored. The keys are {}.", printable(key),
                                     fmt::join(names, ", ")));
    } else if (!known->read(value, profile)) {
      note(key.source(), fmt::format("{} was ignored. Give {}.", known->name, known->choices));
    }
  }

  std::string path_;
  Profiles profiles_;
};

}  // namespace

Profile Profile::over(const Profile& other) const {
  const auto first = [](const auto& ours, const auto& theirs) { return ours ? ours : theirs; };
  return {first(fps, other.fps),         first(resilience, other.resilience),
          first(observe, other.observe), first(reflex, other.reflex),
          first(hud, other.hud),         first(log, other.log)};
}

Profile Profiles::for_command(std::span<const std::string> command) const {
  for (const std::string& word : std::views::reverse(command)) {
    const auto game = games.find(runtime::profile_name(word));
    if (game != games.end()) return game->second.over(defaults);
  }
  return defaults;
}

std::filesystem::path profiles_path() {
  const std::string base = runtime::base_directory("XDG_CONFIG_HOME", "/.config");
  return base.empty() ? base : base + "/tactus/config.toml";
}

Profiles read_profiles(const std::filesystem::path& path) {
  std::error_code absent;
  if (!exists(path, absent)) return {};
  // Opening a pipe would keep the game from starting.
  if (!is_regular_file(path, absent))
    return {.problems = {path.string() + " was ignored: it is not a file."}};
  return ProfileReader(path).read();
}

}  // namespace tactus::launch
