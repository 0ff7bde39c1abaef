#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <string>

#include "support/process.hpp"

namespace tactus::test {

inline const Arguments kMutter{"mutter", "59.95"};
inline const Arguments kXwayland{"xwayland", "59.95"};
inline const Arguments kWeston{"weston"};
inline const Arguments kXvfb{"xvfb", "60"};

/// A private, headless display server, which is this process's display while it lasts.
class DisplayServer {
 public:
  explicit DisplayServer(const Arguments& kind) : script_(command(kind)) {
    eventually([this] { return script_.out().ends_with("ready\n") || !script_.running(); });
    if (!script_.running()) throw std::runtime_error(script_.err());
    std::istringstream lines(script_.out());
    for (const char* name : kVariables) {
      std::string value;
      std::getline(lines, value);
      value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
    }
    lines >> server_;
    setenv("SDL_VIDEODRIVER", kind[0].starts_with('x') ? "x11" : "wayland", 1);
  }

  ~DisplayServer() {
    for (const char* name : kVariables) unsetenv(name);
  }

  void signal(int number) const { ASSERT_EQ(kill(server_, number), 0); }

 private:
  static constexpr const char* kVariables[] = {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"};

  static Arguments command(Arguments words) {
    words.insert(words.begin(), TACTUS_SOURCE_DIR "/scripts/with-display");
    // It ends with this process, so a test that crashes leaves no server.
    const char* hold = R"(printf '%s\n' "$DISPLAY" "$WAYLAND_DISPLAY" "$XDG_RUNTIME_DIR" )"
                       R"("$DISPLAY_SERVER_PID" ready; exec tail --pid=$0 -f /dev/null)";
    words.insert(words.end(), {"--", "sh", "-c", hold, std::to_string(getpid())});
    return words;
  }

  Child script_;
  pid_t server_ = 0;
};

/// Takes every display away from a child process.
inline const Environment kNoDisplay{{"DISPLAY", std::nullopt},
                                    {"WAYLAND_DISPLAY", std::nullopt},
                                    {"SDL_VIDEODRIVER", std::nullopt}};

}  // namespace tactus::test
