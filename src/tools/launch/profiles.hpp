#pragma once

// The player's config.toml.

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tactus::launch {

/// What one place says of each option: the command line, a game's table, or the file's defaults.
struct Profile {
  std::optional<double> fps;
  std::optional<double> resilience;
  std::optional<bool> observe;
  std::optional<bool> reflex;
  std::optional<bool> hud;
  std::optional<std::string> log;

  /// This one, with what it leaves out taken from the other.
  [[nodiscard]] Profile over(const Profile& other) const;
};

struct Profiles {
  Profile defaults;
  std::map<std::string, Profile> games;  ///< By runtime::profile_name.
  std::vector<std::string> problems;     ///< A sentence for each thing that was skipped.

  /// The defaults, under the table of the last word that has one. In Steam's commands the game
  /// comes after its wrappers.
  [[nodiscard]] Profile for_command(std::span<const std::string> command) const;
};

/// Empty if the user has no home.
std::filesystem::path profiles_path();
/// Never throws for anything in the file, and a missing one is no problem.
Profiles read_profiles(const std::filesystem::path& path);

}  // namespace tactus::launch
