#include "runtime/settings.hpp"

#include <algorithm>
#include <atomic>
#include <charconv>

#include "library/platform/process.hpp"
#include "runtime/plain_text.hpp"
#include "runtime/variables.hpp"

namespace tactus::runtime {
namespace {

/// A variable that the player has set comes first, then this game's profile, then the defaults.
std::string_view profiled(const char* name) {
  if (!variable(name).empty()) return variable(name);
  const std::string_view lines = variable(kProfilesVariable);
  for (const std::string& game : {profile_name(platform::program_name()), std::string()}) {
    const std::string key = '\n' + game + '/' + name + '=';
    const std::size_t at = lines.find(key);
    if (at == lines.npos) continue;
    const std::string_view rest = lines.substr(at + key.size());
    return rest.substr(0, rest.find('\n'));
  }
  return "";
}

/// A value that is not valid adds a line to `problems`.
std::optional<double> number(const char* name, bool (*is_valid)(double), const char* choices,
                             std::string& problems) {
  const std::string text(profiled(name));
  if (text.empty()) return std::nullopt;
  double value = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, value).ptr == end && is_valid(value)) return value;
  problems += std::string("  ") + name + " was ignored: give " + choices + ".\n";
  return std::nullopt;
}

Settings read_settings() {
  const std::string_view present_mode = variable("MESA_VK_WSI_PRESENT_MODE");
  Settings read{
      .enabled = variable(kEnableVariable) == "1" && std::getenv(kDisableVariable) == nullptr,
      .observe = profiled(kObserveVariable) == "1",
      .reflex = variable(kReflexVariable) == "1",
      .opengl_vsync_off = variable("vblank_mode") == "0" || variable("__GL_SYNC_TO_VBLANK") == "0",
      .vulkan_vsync_off = present_mode == "immediate" || present_mode == "mailbox",
      .log = std::string(variable(kLogVariable)),
      .log_replaces = std::string(variable(kLogReplacesVariable)),
      .last_words = std::string(variable(kLastWordsVariable)),
      .state_folder = state_folder(),
      .hud_folder = std::string(variable(kHudVariable)),
      .problems = std::string(variable(kProblemsVariable))};
  read.max_fps =
      number(kFpsVariable, is_valid_cap, "a number from 1 to 100000, such as 72.5", read.problems)
          .value_or(0);
  read.resilience =
      number(kResilienceVariable, is_valid_resilience, "a number from 0 to 1", read.problems);
  return read;
}

std::atomic<Starter>& current_starter() {
  static std::atomic<Starter> current = settings().enabled ? Starter::kPlayer : Starter::kNobody;
  return current;
}

}  // namespace

std::string program_name_for_a_line() {
  std::string name = without_controls(platform::program_name());
  std::ranges::replace(name, '\n', '_');
  return name.substr(0, 128);
}

Starter starter() {
  return current_starter();
}

void set_starter(Starter starter) {
  current_starter() = starter;
}

const Settings& settings() {
  static const Settings* const instance = new Settings(read_settings());
  return *instance;
}

}  // namespace tactus::runtime
