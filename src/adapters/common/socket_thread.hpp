#pragma once

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <new>
#include <thread>

#include "library/platform/thread.hpp"

namespace tactus::adapters {

/// A thread that sleeps on a display server's socket, and can be stopped at once.
class SocketThread {
 public:
  SocketThread() = default;
  ~SocketThread() {
    stop();
    if (stop_event_ >= 0) close(stop_event_);
  }
  SocketThread(const SocketThread&) = delete;
  SocketThread& operator=(const SocketThread&) = delete;

  /// Repeats `step` until it returns false or the thread is stopped.
  template <typename Step>
  void start(Step step) {
    stop_event_ = eventfd(0, EFD_CLOEXEC);
    if (stop_event_ < 0) throw std::bad_alloc();
    thread_ = platform::start_thread([this, step] {
      while (!stopping_ && step()) {
      }
    });
  }

  void stop() {
    if (!thread_.joinable()) return;
    stopping_ = true;
    eventfd_write(stop_event_, 1);
    thread_.join();
  }

  /// Whether the socket has data or has closed. A negative timeout is none.
  [[nodiscard]] bool wait_readable(int socket, int timeout_ms) const {
    std::array<pollfd, 2> watched{{{socket, POLLIN, 0}, {stop_event_, POLLIN, 0}}};
    return poll(watched.data(), watched.size(), timeout_ms) > 0 && watched[0].revents != 0;
  }

 private:
  int stop_event_ = -1;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace tactus::adapters
