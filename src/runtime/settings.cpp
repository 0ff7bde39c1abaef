#include "runtime/settings.hpp"

#include <atomic>
#include <charconv>

#include "runtime/variables.hpp"

namespace tactus::runtime {
namespace {

Settings read_settings() {
  const std::string_view present_mode = variable("MESA_VK_WSI_PRESENT_MODE");
  Settings read{
      .enabled = variable(kEnableVariable) == "1" && std::getenv(kDisableVariable) == nullptr,
      .observe = variable(kObserveVariable) == "1",
      .reflex = variable(kReflexVariable) == "1",
      .opengl_vsync_off = variable("vblank_mode") == "0" || variable("__GL_SYNC_TO_VBLANK") == "0",
      .vulkan_vsync_off = present_mode == "immediate" || present_mode == "mailbox",
      .log = std::string(variable(kLogVariable)),
      .log_replaces = std::string(variable(kLogReplacesVariable)),
      .last_words = std::string(variable(kLastWordsVariable)),
      .state_folder = state_folder()};
  if (const std::string text(variable(kFpsVariable)); !text.empty()) {
    double fps = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, fps).ptr == end && is_valid_fps(fps)) {
      read.max_fps = fps;
    } else {
      read.problem = "TACTUS_FPS was ignored: give a number from 1 to 100000, such as 72.5.";
    }
  }
  return read;
}

std::atomic<Starter>& current_starter() {
  static std::atomic<Starter> current = settings().enabled ? Starter::kPlayer : Starter::kNobody;
  return current;
}

}  // namespace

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
