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

constexpr bool is_valid_fps(double fps) {
  return fps >= kLowestFps && fps <= kHighestFps;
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
