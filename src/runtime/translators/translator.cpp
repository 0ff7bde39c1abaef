#include "runtime/translators/translator.hpp"

#include <strings.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <string>

#include "library/platform/process.hpp"
#include "runtime/variables.hpp"

namespace tactus::runtime {
namespace {

std::string contents_of(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(contents).str();
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\"";
  text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

bool is_a_cap(std::string_view value) {
  return std::strtol(std::string(value).c_str(), nullptr, 10) > 0;
}

/// DXVK opens it as a Windows program, to which the Unix root is drive Z.
std::string dxvk_settings_path() {
  std::string path(variable("DXVK_CONFIG_FILE"));
  if (path.starts_with("Z:") || path.starts_with("z:")) path.erase(0, 2);
  std::ranges::replace(path, '\\', '/');
  return path.empty() ? "dxvk.conf" : path;
}

/// dxvk-low-latency calls itself DXVK, and paces unless told not to. Only its libraries have the
/// name of the setting for that.
bool has_low_latency_fork() {
  std::istringstream maps(contents_of("/proc/self/maps"));
  std::string searched;
  for (std::string line; std::getline(maps, line);) {
    if (!line.ends_with("/d3d9.dll") && !line.ends_with("/d3d11.dll")) continue;
    const std::string path = line.substr(line.find('/'));
    if (path == searched) continue;
    searched = path;
    if (contents_of(path).find("dxvk.framePace") != std::string::npos) return true;
  }
  return false;
}

/// Under vkd3d-proton, DXVK still provides DXGI, and so its cap.
bool dxvk_settings_pace(Translator translator) {
  const std::string file = contents_of(dxvk_settings_path());
  const std::string program = platform::program_name();
  const auto setting = [&](std::string_view key) {
    const std::string_view value = dxvk_setting(variable("DXVK_CONFIG"), ';', program, key);
    return std::string(value.empty() ? dxvk_setting(file, '\n', program, key) : value);
  };
  const std::array caps{std::string(variable("DXVK_FRAME_RATE")), setting("dxgi.maxFrameRate"),
                        setting("d3d9.maxFrameRate"), setting("dxvk.maxFrameRate")};
  if (std::ranges::any_of(caps, is_a_cap)) return true;
  if (translator != Translator::kDxvk) return false;
  std::string pace(variable("DXVK_FRAME_PACE"));
  if (pace.empty()) pace = setting("dxvk.framePace");
  return strcasecmp(setting("dxvk.latencySleep").c_str(), "true") == 0 ||
         (pace != "max-frame-latency" && has_low_latency_fork());
}

}  // namespace

Translator translator_named(const char* engine) {
  const std::string_view name = engine != nullptr ? engine : "";
  if (name == "DXVK") return Translator::kDxvk;
  return name == "vkd3d" ? Translator::kVkd3d : Translator::kNone;
}

bool paces_by_itself(Translator translator) {
  if (translator == Translator::kNone) return false;
  const bool vkd3d_paces =
      is_a_cap(variable("VKD3D_FRAME_RATE")) || variable("PROTON_VKD3D_LOWLATENCY") == "1";
  return (translator == Translator::kVkd3d && vkd3d_paces) || dxvk_settings_pace(translator);
}

std::string_view dxvk_setting(std::string_view settings, char separator, std::string_view program,
                              std::string_view key) {
  std::string_view value;
  bool applies = true;
  while (!settings.empty()) {
    const std::size_t end = std::min(settings.find(separator), settings.size());
    const std::string_view line = trimmed(settings.substr(0, end));
    settings.remove_prefix(std::min(end + 1, settings.size()));
    const std::size_t equals = line.find('=');
    if (line.starts_with('[')) {
      applies = line.substr(1, line.rfind(']') - 1) == program;
    } else if (applies && equals != std::string_view::npos &&
               trimmed(line.substr(0, equals)) == key) {
      value = trimmed(line.substr(equals + 1));
      value = value.substr(0, value.find_first_of(" \t\""));
    }
  }
  return value;
}

}  // namespace tactus::runtime
