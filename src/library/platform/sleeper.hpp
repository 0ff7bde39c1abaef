#pragma once

#include <atomic>
#include <cstdint>

#include "library/base/time.hpp"

#if defined(__linux__) && !defined(TACTUS_PORTABLE_WAIT)
#define TACTUS_FUTEX_WAIT
#elif !defined(_WIN32)
#include <condition_variable>
#include <mutex>
#endif

namespace tactus::platform {

using SleepState = std::atomic<std::uint32_t>;
inline constexpr std::uint32_t kAwake = 0;
inline constexpr std::uint32_t kAsleep = 1;
inline constexpr std::uint32_t kWoken = 2;

/// The system's own sleep, which another thread can interrupt.
class Sleeper {
 public:
  /// Sleeps while `state` is kAsleep, to about `until`. It may return early for no reason.
  void sleep_until(SleepState& state, Ns until);

  /// Called after `state` has left kAsleep. It never blocks.
  void interrupt(SleepState& state);

#if defined(_WIN32)
  static constexpr Ns kLongestSpin = 2 * kMillisecond;  ///< Timers tick every 0.5 or 1 ms.

  Sleeper() = default;
  Sleeper(const Sleeper&) = delete;
  Sleeper& operator=(const Sleeper&) = delete;
  ~Sleeper();

 private:
  void* timer_ = nullptr;
  std::atomic<void*> interruption_{nullptr};
#elif defined(TACTUS_FUTEX_WAIT)
  static constexpr Ns kLongestSpin = 200 * kMicrosecond;
#else
  static constexpr Ns kLongestSpin = kMillisecond;

 private:
  std::mutex mutex_;
  std::condition_variable interruption_;
#endif
};

/// While it lives, the system wakes this thread as promptly as it can without a change of priority.
class PromptWaking {
 public:
  /// Getting ahead of other threads costs more, so it is done only on a `crowded` machine.
#if !defined(TACTUS_FUTEX_WAIT)
  explicit PromptWaking(bool /*crowded*/) {}
#else
  explicit PromptWaking(bool crowded);
  PromptWaking(const PromptWaking&) = delete;
  PromptWaking& operator=(const PromptWaking&) = delete;
  ~PromptWaking();

 private:
  int errno_;
  long slack_;
  std::uint64_t slice_;
#endif
};

}  // namespace tactus::platform
