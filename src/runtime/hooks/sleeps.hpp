#pragma once

// The C library's calls in which a thread sleeps for a time or a message. They are only timed.
// Waits on locks and condition variables are left alone: those are for other threads' work.

#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <tactus/clock.h>
#include <unistd.h>

#include <ctime>

#include "runtime/pauses.hpp"

namespace tactus::runtime {

/// A thread can be cancelled in any of these calls, so nothing here has a destructor.
template <bool kWaitsForMessages, typename... Arguments>
int timed(int (*next)(Arguments...), Arguments... arguments) {
  if (!is_watched_thread()) return next(arguments...);
  const Ns begin = tactus_now();
  const int result = next(arguments...);
  note_pause(kWaitsForMessages && result > 0 ? Pause::Kind::kEvent : Pause::Kind::kTimer, begin);
  return result;
}

}  // namespace tactus::runtime

// Calls EACH(name, waits_for_messages, (parameters), arguments...) for every one of them.
// clang-format off
#define TACTUS_FOR_EACH_SLEEP(EACH) \
  EACH(nanosleep, false, (const timespec* time, timespec* left), time, left) \
  EACH(clock_nanosleep, false, (clockid_t clock, int flags, const timespec* time, timespec* left), \
       clock, flags, time, left) \
  EACH(usleep, false, (useconds_t time), time) \
  EACH(poll, true, (pollfd* files, nfds_t count, int time), files, count, time) \
  EACH(__poll_chk, true, (pollfd* files, nfds_t count, int time, size_t size), \
       files, count, time, size) \
  EACH(ppoll, true, (pollfd* files, nfds_t count, const timespec* time, const sigset_t* mask), \
       files, count, time, mask) \
  EACH(__ppoll_chk, true, \
       (pollfd* files, nfds_t count, const timespec* time, const sigset_t* mask, size_t size), \
       files, count, time, mask, size) \
  EACH(select, true, (int count, fd_set* in, fd_set* out, fd_set* errors, timeval* time), \
       count, in, out, errors, time) \
  EACH(pselect, true, \
       (int count, fd_set* in, fd_set* out, fd_set* errors, const timespec* time, const sigset_t* mask), \
       count, in, out, errors, time, mask) \
  EACH(epoll_wait, true, (int set, epoll_event* events, int count, int time), \
       set, events, count, time)
// clang-format on
