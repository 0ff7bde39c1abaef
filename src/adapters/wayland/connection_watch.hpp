#pragma once

#include <sys/stat.h>

namespace tactus::adapters::wayland {

/// Tells whether the program has disconnected from the compositor, without touching the wl_display,
/// which is freed by then. Toolkits disconnect inside calls such as SDL_Quit, and do not say so.
class ConnectionWatch {
 public:
  void watch(int socket) {
    socket_ = socket;
    fstat(socket_, &identity_);
  }

  /// The descriptor's number may be reused, but then it is another file's.
  [[nodiscard]] bool still_open() const {
    struct stat now{};
    return fstat(socket_, &now) == 0 && now.st_dev == identity_.st_dev &&
           now.st_ino == identity_.st_ino;
  }

 private:
  int socket_ = -1;
  struct stat identity_{};
};

}  // namespace tactus::adapters::wayland
