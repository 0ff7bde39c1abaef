// Times each public call that a program makes, through the linker's --wrap. At exit it prints a
// line for each function: "timed", its name, the count, and the median and mean in nanoseconds.
#include <tactus/opengl.h>
#include <tactus/tactus.h>
#include <tactus/virtual_display.h>
#include <tactus/vulkan.h>
#include <tactus/wayland.h>
#include <tactus/x11.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <deque>
#include <mutex>
#include <numeric>

namespace {

using Clock = std::chrono::steady_clock;

class Timings {
 public:
  explicit Timings(const char* name) : name_(name) {}
  ~Timings() {
    std::ranges::sort(times_);
    const auto count = static_cast<double>(times_.size());
    std::printf("timed %s %.0f %.0f %.0f\n", name_, count,
                count > 0 ? times_[times_.size() / 2] : 0,
                std::accumulate(times_.begin(), times_.end(), 0.0) / std::max(count, 1.0));
  }

  void add(Clock::duration time) {
    const std::scoped_lock lock(mutex_);
    times_.push_back(std::chrono::duration<float, std::nano>(time).count());
  }

 private:
  const char* name_;
  std::mutex mutex_;
  std::deque<float> times_;
};

struct Stopwatch {
  Timings& timings;
  Clock::time_point begin = Clock::now();
  ~Stopwatch() { timings.add(Clock::now() - begin); }
};

template <auto Function, Timings& Times, typename Result, typename... Arguments>
Result timed(Arguments... arguments) {
  const Stopwatch stopwatch{Times};
  return Function(arguments...);
}

}  // namespace

// A template cannot have a C name, so each wrapper is a symbol that the loader resolves to one.
#define TACTUS_TIME_CALL(name)                                \
  static Timings timings_of_##name(#name);                    \
  extern "C" decltype(name) real_##name asm("__real_" #name); \
  extern "C" decltype(name)* resolve_##name() {               \
    return timed<real_##name, timings_of_##name>;             \
  }                                                           \
  extern "C" [[gnu::ifunc("resolve_" #name)]] decltype(name) wrap_##name asm("__wrap_" #name);
#include "public_calls.inc"
