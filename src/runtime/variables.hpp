#pragma once

// What `tactus run` and the libraries that it loads into a program agree on.

#include <cstdlib>
#include <string>
#include <string_view>

namespace tactus::runtime {

inline constexpr const char* kEnableVariable = "TACTUS";
inline constexpr const char* kDisableVariable = "TACTUS_DISABLE";
inline constexpr const char* kFpsVariable = "TACTUS_FPS";
inline constexpr const char* kReflexVariable = "TACTUS_REFLEX";
inline constexpr const char* kObserveVariable = "TACTUS_OBSERVE";
inline constexpr const char* kResilienceVariable = "TACTUS_RESILIENCE";
/// What config.toml gives for the variables of the cap, resilience and observing, in lines of
/// GAME/VARIABLE=VALUE. GAME is a profile_name(), or empty for every game.
inline constexpr const char* kProfilesVariable = "TACTUS_PROFILES";
/// What `tactus run` found wrong, to be repeated in the summary for a player who has no terminal.
inline constexpr const char* kProblemsVariable = "TACTUS_PROBLEMS";
/// The folder for the HUD's lines. Each is in a file named PID-LINE.
inline constexpr const char* kHudVariable = "TACTUS_HUD_FOLDER";
inline constexpr const char* kHudLines[] = {"Latency", "Shown", "Limit"};
inline constexpr const char* kLogVariable = "TACTUS_LOG";
/// The version_of() the earlier recording that the log may replace.
inline constexpr const char* kLogReplacesVariable = "TACTUS_LOG_REPLACES";
/// A file that holds what `tactus run` should print if the program ends without a word from us.
inline constexpr const char* kLastWordsVariable = "TACTUS_LAST_WORDS";

inline constexpr const char* kPreloadName = "libtactus_runtime.so";
/// The preloaded library's `bool ()`, which a program's own Tactus calls to be the only one. It
/// returns false if that library is already at work.
inline constexpr const char* kGiveWayFunction = "tactus_runtime_give_way";
inline constexpr const char* kSummaryName = "last-run.txt";

inline constexpr double kLowestFps = 1;
inline constexpr double kHighestFps = 100'000;

/// 0 is no cap.
constexpr bool is_valid_cap(double fps) {
  return fps == 0 || (fps >= kLowestFps && fps <= kHighestFps);
}

constexpr bool is_valid_resilience(double resilience) {
  return resilience >= 0 && resilience <= 1;
}

/// What is compared of a program's name: no folder, no capitals and no ".exe".
inline std::string profile_name(std::string_view program) {
  std::string name(program.substr(program.find_last_of("/\\") + 1));
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return name.ends_with(".exe") ? name.substr(0, name.size() - 4) : name;
}

/// Empty if it is not set.
inline std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// An XDG base directory, such as ("XDG_STATE_HOME", "/.local/state"); empty if there is none.
inline std::string base_directory(const char* name, const char* under_home) {
  if (variable(name).starts_with('/')) return std::string(variable(name));
  return variable("HOME").starts_with('/') ? std::string(variable("HOME")) + under_home : "";
}

/// Where summaries are kept; empty if there is no such place.
inline std::string state_folder() {
  const std::string base = base_directory("XDG_STATE_HOME", "/.local/state");
  return base.empty() ? base : base + "/tactus";
}

/// Where files go that need not outlast a login; empty if there is no such place.
inline std::string runtime_folder() {
  const std::string base(variable("XDG_RUNTIME_DIR"));
  return base.starts_with('/') ? base + "/tactus" : "";
}

}  // namespace tactus::runtime
