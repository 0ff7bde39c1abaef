#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tactus::runtime {

/// What the player asked for, through the environment.
struct Settings {
  bool enabled = false;
  bool observe = false;
  bool reflex = false;
  // The drivers' own variables can turn vsync off, whatever the game asks.
  bool opengl_vsync_off = false;
  bool vulkan_vsync_off = false;
  double max_fps = 0;  ///< 0 for no cap.
  std::optional<double> resilience;
  std::string log;  ///< Empty for none.
  std::string log_replaces;
  std::string last_words;
  std::string state_folder;
  std::string hud_folder;  ///< Empty for no HUD.
  std::string problems;    ///< Lines for the summary, on settings that were ignored.
};

/// Read once, and never destroyed: a game's threads may outlive static destructors.
const Settings& settings();

std::string program_name_for_a_line();

/// Who started this copy of the runtime.
enum class Starter : std::uint8_t {
  kNobody,   ///< So it does nothing.
  kPlayer,   ///< With `tactus run` or its variable.
  kProgram,  ///< With tactus_auto_init.
};

Starter starter();
void set_starter(Starter starter);

}  // namespace tactus::runtime
