#pragma once

#include <csignal>
#include <thread>
#include <utility>

namespace tactus::platform {

inline constexpr const char* kThreadName = "tactus";

/// Starts a thread that takes none of the program's signals. It throws as std::thread does.
template <typename Function>
std::thread start_thread(Function function) {
#ifndef _WIN32
  struct SignalsBlocked {
    SignalsBlocked() {
      sigset_t all;
      sigfillset(&all);
      pthread_sigmask(SIG_SETMASK, &all, &before);
    }
    ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before, nullptr); }
    sigset_t before{};
  } inherited;
#endif
  std::thread thread(std::move(function));
#ifdef __linux__
  pthread_setname_np(thread.native_handle(), kThreadName);
#endif
  return thread;
}

}  // namespace tactus::platform
