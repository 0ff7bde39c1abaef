#include "runtime/pauses.hpp"

#include <tactus/clock.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

namespace tactus::runtime {
namespace {

constexpr Ns kShortestBlock = 20 * kMicrosecond;  // A wait that took less did not block.
constexpr Ns kOneLoop = 100 * kMicrosecond;       // Polls this close together are one reading.

struct ThreadPauses {
  std::array<Pause, 256> pauses;
  std::size_t count = 0;
};

/// A pointer, because every thread of every program pays for what is thread_local.
constinit thread_local ThreadPauses* watched = nullptr;

struct FreedAtThreadExit {
  ~FreedAtThreadExit() { delete std::exchange(watched, nullptr); }
};

}  // namespace

void watch_this_thread() {
  if (watched != nullptr) return;
  thread_local const FreedAtThreadExit owner;
  watched = new (std::nothrow) ThreadPauses;
}

bool is_watched_thread() {
  return watched != nullptr;
}

void note_pause(Pause::Kind kind, Ns begin) {
  if (watched == nullptr) return;
  const Ns end = tactus_now();
  const bool is_input = kind == Pause::Kind::kInput;
  if (!is_input && end - begin < kShortestBlock) return;
  auto& pauses = watched->pauses;
  std::size_t count = watched->count;
  while (count > 0 && pauses[count - 1].begin >= begin) --count;
  const bool continues_last = is_input && count > 0 && pauses[count - 1].kind == kind &&
                              begin - pauses[count - 1].end < kOneLoop;
  if (continues_last || count == pauses.size()) begin = pauses[--count].begin;
  pauses[count] = {kind, begin, end};
  watched->count = count + 1;
}

std::span<const Pause> take_pauses() {
  if (watched == nullptr) return {};
  return std::span(watched->pauses).first(std::exchange(watched->count, 0));
}

}  // namespace tactus::runtime
