#include "tools/launch/mangohud.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <ranges>
#include <sstream>
#include <stdexcept>

#include "runtime/variables.hpp"
#include "tools/launch/checks.hpp"

namespace tactus::launch {
namespace {

using runtime::variable;
using MangoOptions = std::map<std::string, std::string>;

constexpr const char* kMangoVariable = "MANGOHUD_CONFIG";
/// What MangoHud's usual layout shows unless it is told not to.
constexpr const char* kUsualRows[] = {"gpu_stats", "cpu_stats", "fps", "frame_timing"};
/// What its option "full" adds to those, as far as every version has it.
constexpr const char* kFullRows[] = {"core_load",      "vram",      "ram",           "battery",
                                     "engine_version", "gpu_name",  "vulkan_driver", "arch",
                                     "wine",           "resolution"};

/// Both of its formats are lists of NAME or NAME=VALUE.
void read_options(std::istream& text, char separator, MangoOptions& options) {
  for (std::string option; std::getline(text, option, separator);) {
    option = option.substr(0, option.find('#'));
    std::erase_if(option, [](unsigned char letter) { return std::isspace(letter); });
    const std::size_t sign = option.find('=');
    options[option.substr(0, sign)] = sign != option.npos ? option.substr(sign + 1) : "1";
  }
}

/// The file that MangoHud will read for this game; empty if there is none.
std::filesystem::path settings_file(Command command) {
  if (!variable("MANGOHUD_CONFIGFILE").empty()) return variable("MANGOHUD_CONFIGFILE");
  const std::filesystem::path folder =
      runtime::base_directory("XDG_CONFIG_HOME", "/.config") + "/MangoHud";
  std::vector<std::filesystem::path> files;
  for (const std::string& word : std::views::reverse(command)) {
    const std::filesystem::path program = word;
    files.push_back(folder / ("wine-" + program.stem().string() + ".conf"));
    if (program.has_parent_path()) files.push_back(program.parent_path() / "MangoHud.conf");
    files.push_back(folder / (program.filename().string() + ".conf"));
  }
  files.push_back(folder / "MangoHud.conf");
  std::error_code absent;
  const auto found =
      std::ranges::find_if(files, [&](const auto& file) { return is_regular_file(file, absent); });
  return found != files.end() ? *found : "";
}

/// MangoHud shows other programs' text only in a layout that lists every row. So the rows that the
/// player has been getting without asking must be listed too.
std::string rows_to_keep(const MangoOptions& options) {
  const auto is = [&](const char* name, const char* value) {
    return options.contains(name) && options.at(name) == value;
  };
  if (is("legacy_layout", "0") || is("legacy_layout", "false")) return "";
  std::string rows;
  const auto keep = [&](const char* row) {
    rows += options.contains(row) ? "" : fmt::format(",{}", row);
  };
  if (!is("fps_only", "1")) std::ranges::for_each(kUsualRows, keep);
  if (is("full", "1")) std::ranges::for_each(kFullRows, keep);
  return rows;
}

/// Whether the player has settings for it, or would have it on without us.
bool uses_mangohud(Command command) {
  const auto is_its_script = [](const std::string& word) {
    return runtime::profile_name(word) == "mangohud";
  };
  return !variable(kMangoVariable).empty() || variable("MANGOHUD") == "1" ||
         !settings_file(command).empty() || std::ranges::any_of(command, is_its_script);
}

/// MangoHud runs each command in a shell whose parent is the game. These start no further program.
std::string our_rows() {
  std::string rows;
  for (const char* line : runtime::kHudLines) {
    rows +=
        fmt::format(R"(,custom_text={0},exec=read -r text 2>&- <"${1}/$PPID-{0}" && echo "$text")",
                    line, runtime::kHudVariable);
  }
  return rows;
}

}  // namespace

std::vector<std::string> arrange_hud(Command command) {
  try {
    find_program("mangohud");
  } catch (const std::runtime_error&) {
    throw std::runtime_error(
        "there is no HUD, because MangoHud is not installed. Install the package mangohud, "
        "or use `tactus status --watch`.");
  }
  const std::string folder =
      !runtime::runtime_folder().empty() ? runtime::runtime_folder() : runtime::state_folder();
  if (folder.empty()) throw std::runtime_error("there is no HUD, because HOME is not set.");
  setenv(runtime::kHudVariable, (folder + "/hud").c_str(), 1);

  // With its variable set, MangoHud reads no file unless the variable says to.
  const std::string players(!variable(kMangoVariable).empty() ? variable(kMangoVariable)
                                                              : "read_cfg");
  MangoOptions options;
  if (players.find("read_cfg") != players.npos) {
    std::ifstream file(settings_file(command));
    read_options(file, '\n', options);
  }
  std::istringstream listed(players);
  read_options(listed, ',', options);
  // Anyone else gets our rows alone, since each row costs time to draw.
  const std::string their_rows = uses_mangohud(command) ? rows_to_keep(options) : "";
  const std::string all = players + ",legacy_layout=0,no_display=0" + their_rows + our_rows();
  setenv(kMangoVariable, all.c_str(), 1);
  return {"mangohud", "--dlsym"};  // Older versions see few OpenGL games without that option.
}

}  // namespace tactus::launch
