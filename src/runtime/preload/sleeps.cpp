// The C library's calls in which a thread sleeps for a time or a message. They are only timed.
// Waits on locks and condition variables are left alone: those are for other threads' work.

#include <dlfcn.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <tactus/clock.h>
#include <unistd.h>

#include <ctime>

#include "runtime/pauses.hpp"
#include "runtime/preload/interpose.hpp"

namespace tactus::runtime {
namespace {

/// A thread can be cancelled in any of these calls, so nothing here has a destructor.
template <typename... Arguments>
int timed(void* next, bool waits_for_messages, Arguments... arguments) {
  const auto call = reinterpret_cast<int (*)(Arguments...)>(next);
  if (!is_watched_thread()) return call(arguments...);
  const Ns begin = tactus_now();
  const int result = call(arguments...);
  note_pause(waits_for_messages && result > 0 ? Pause::Kind::kEvent : Pause::Kind::kTimer, begin);
  return result;
}

}  // namespace

// The function is looked up when we are loaded, as a signal handler could not do it safely, or
// sooner if another library's constructor sleeps. The label gives ours its real name without
// clashing with the headers' declarations.
#define TACTUS_TIMED(name, waits_for_messages, parameters, ...)                       \
  void* next_##name = real_dlsym(RTLD_NEXT, #name);                                   \
  TACTUS_API int timed_##name parameters __asm__(#name);                              \
  int timed_##name parameters {                                                       \
    return timed(next_##name != nullptr ? next_##name : real_dlsym(RTLD_NEXT, #name), \
                 waits_for_messages, __VA_ARGS__);                                    \
  }

// clang-format off
// NOLINTBEGIN(bugprone-reserved-identifier): two are the C library's names.
TACTUS_TIMED(nanosleep, false, (const timespec* time, timespec* left), time, left)
TACTUS_TIMED(clock_nanosleep, false, (clockid_t clock, int flags, const timespec* time, timespec* left),
             clock, flags, time, left)
TACTUS_TIMED(usleep, false, (useconds_t time), time)
TACTUS_TIMED(poll, true, (pollfd* files, nfds_t count, int time), files, count, time)
TACTUS_TIMED(__poll_chk, true, (pollfd* files, nfds_t count, int time, size_t size),
             files, count, time, size)
TACTUS_TIMED(ppoll, true, (pollfd* files, nfds_t count, const timespec* time, const sigset_t* mask),
             files, count, time, mask)
TACTUS_TIMED(__ppoll_chk, true,
             (pollfd* files, nfds_t count, const timespec* time, const sigset_t* mask, size_t size),
             files, count, time, mask, size)
TACTUS_TIMED(select, true, (int count, fd_set* in, fd_set* out, fd_set* errors, timeval* time),
             count, in, out, errors, time)
TACTUS_TIMED(pselect, true,
             (int count, fd_set* in, fd_set* out, fd_set* errors, const timespec* time, const sigset_t* mask),
             count, in, out, errors, time, mask)
TACTUS_TIMED(epoll_wait, true, (int set, epoll_event* events, int count, int time),
             set, events, count, time)
// NOLINTEND(bugprone-reserved-identifier)
// clang-format on

#undef TACTUS_TIMED

}  // namespace tactus::runtime
