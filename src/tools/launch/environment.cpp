#include "tools/launch/environment.hpp"

#include <fmt/format.h>

#include <climits>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "runtime/files.hpp"
#include "runtime/variables.hpp"

namespace tactus::launch {
namespace {

using runtime::variable;

/// No program can be started with a variable over 128 KB. This holds some thousands of profiles.
constexpr std::size_t kLongestVariable = 120'000;

void set(const char* name, const std::string& value) {
  setenv(name, value.c_str(), 1);
}

bool lists(std::string_view list, const std::string& entry) {
  return fmt::format(":{}:", list).find(':' + entry + ':') != std::string::npos;
}

void append(const char* name, const std::string& entry) {
  const std::string_view list = variable(name);
  if (!lists(list, entry)) set(name, list.empty() ? entry : fmt::format("{}:{}", list, entry));
}

/// MangoHud calls the driver itself, so a library behind it would see no frame.
void add_preload(const std::string& library) {
  std::string list(variable("LD_PRELOAD"));
  const std::size_t overlay = list.find("libMangoHud");
  if (overlay == std::string::npos || lists(list, library)) return append("LD_PRELOAD", library);
  set("LD_PRELOAD", list.insert(list.find_last_of(": ", overlay) + 1, library + ':'));
}

/// Steam's container drops Vulkan's own search path, but imports layers from the data folders.
void add_data_folder(const std::string& folder) {
  std::string_view list = variable("XDG_DATA_DIRS");
  if (list.empty()) list = "/usr/local/share:/usr/share";
  if (lists(list, folder) || lists(list, folder + '/') ||
      folder == runtime::base_directory("XDG_DATA_HOME", "/.local/share")) {
    return;
  }
  set("XDG_DATA_DIRS", fmt::format("{}:{}", folder, list));
}

/// Calls `each` with the variable and the value of those that a game can take from its own table.
template <typename Each>
void for_each_live_setting(const Profile& profile, Each each) {
  if (profile.fps) each(runtime::kFpsVariable, fmt::to_string(*profile.fps));
  if (profile.resilience) each(runtime::kResilienceVariable, fmt::to_string(*profile.resilience));
  if (profile.observe) each(runtime::kObserveVariable, *profile.observe ? "1" : "0");
}

}  // namespace

Command export_assignments(Command command) {
  for (; command.size() > 1; command = command.subspan(1)) {
    const std::string& word = command.front();
    const std::size_t end = word.find_first_of("=/");
    if (end == 0 || end == std::string::npos || word[end] != '=') break;
    set(word.substr(0, end).c_str(), word.substr(end + 1));
  }
  return command;
}

void load_layer_from(const std::filesystem::path& prefix) {
  const std::filesystem::path libraries = prefix / "lib/tactus";
  if (!exists(libraries / TACTUS_PLATFORM / runtime::kPreloadName)) {
    throw std::runtime_error(fmt::format(
        "this build has no layer (there is none in {}). To get it, run in Tactus's source folder:\n"
        "  scripts/install-packages scripts/packages/{{demo,layer}}.txt\n"
        "  cmake --preset demo -B build/player -DTACTUS_BUILD_LAYER=ON\n"
        "  cmake --build build/player\n"
        "and then use build/player/bin/tactus.",
        libraries.string()));
  }
  if (prefix.string().find_first_of(":;$") != std::string::npos) {
    throw std::runtime_error(
        fmt::format("nothing can be loaded from {}: move Tactus to a path without ':', ';' or '$'.",
                    prefix.string()));
  }
  add_data_folder(prefix / "share");

  // The dynamic linker fills in $PLATFORM, so each program gets the library that it can load.
  const bool both_kinds = exists(libraries / "i686" / runtime::kPreloadName);
  const std::filesystem::path folder = libraries / (both_kinds ? "$PLATFORM" : TACTUS_PLATFORM);
  if (folder.string().find(' ') == std::string::npos) {
    add_preload(folder / runtime::kPreloadName);
  } else {  // LD_PRELOAD splits at spaces, and the search path does not.
    append("LD_LIBRARY_PATH", folder);
    add_preload(runtime::kPreloadName);
  }
  set(runtime::kEnableVariable, "1");
}

void export_options(const Profile& options) {
  for_each_live_setting(options, set);
  // Launchers change folder.
  if (options.log) {
    set(runtime::kLogVariable, std::filesystem::absolute(*options.log));
    // The earlier recording stays until some process has a frame to put in its place.
    set(runtime::kLogReplacesVariable, runtime::version_of(runtime::File(*options.log, O_RDONLY)));
  }
  if (options.reflex) set(runtime::kReflexVariable, *options.reflex ? "1" : "0");
  if (options.reflex == true) {
    // Proton, and DXVK-NVAPI under plain Wine, show Reflex on another vendor's GPU only if told to.
    for (const char* name :
         {"PROTON_FORCE_NVAPI", "DXVK_ENABLE_NVAPI", "DXVK_NVAPI_ALLOW_OTHER_DRIVERS"}) {
      setenv(name, "1", 0);
    }
  }
}

void export_profiles(const Profiles& profiles, const Profile& chosen) {
  std::string lines;
  const auto add = [&](const std::string& game, const Profile& profile) {
    for_each_live_setting(profile, [&](const char* name, const std::string& value) {
      if (lines.size() < kLongestVariable) lines += fmt::format("\n{}/{}={}", game, name, value);
    });
  };
  add("", chosen);
  for (const auto& [game, profile] : profiles.games) {
    if (game.size() <= NAME_MAX && game.find_first_of(std::string_view("\n\0", 2)) == game.npos)
      add(game, profile);
  }
  if (lines.empty()) {
    unsetenv(runtime::kProfilesVariable);
  } else {
    set(runtime::kProfilesVariable, lines);
  }

  const bool has_reflex_variable = !variable(runtime::kReflexVariable).empty();
  const bool has_log_variable = !variable(runtime::kLogVariable).empty();
  export_options({.reflex = has_reflex_variable ? std::nullopt : chosen.reflex,
                  .log = has_log_variable ? std::nullopt : chosen.log});
}

}  // namespace tactus::launch
