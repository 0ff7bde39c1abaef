// Lateness and CPU cost of tactus_wait_until beside SDL3's SDL_DelayPrecise, interleaved.
#include <dlfcn.h>
#include <tactus/clock.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <random>
#include <thread>
#include <vector>

#include "library/platform/other_clock.hpp"
#include "library/platform/wait.hpp"

namespace tactus::bench {
namespace {

constexpr double kMostCpuRatio = 0.55;
constexpr double kMostErrorRatio = 2;

struct WaitMethod {
  const char* name;
  std::function<void(Ns deadline)> wait_until;
  std::vector<Ns> errors;
  Ns cpu = 0;

  void measure(Ns length) {
    const Ns cpu_before = platform::read_clock(CLOCK_THREAD_CPUTIME_ID);
    const Ns deadline = tactus_now() + length;
    wait_until(deadline);
    errors.push_back(std::abs(tactus_now() - deadline));
    cpu += platform::read_clock(CLOCK_THREAD_CPUTIME_ID) - cpu_before;
  }

  double error_us(std::size_t percentile) {
    std::ranges::sort(errors);
    return to_ms(errors[errors.size() * percentile / 100]) * 1000;
  }

  [[nodiscard]] double cpu_us() const { return to_ms(cpu) * 1000 / errors.size(); }
};

using DelayPrecise = void (*)(std::uint64_t nanoseconds);

/// Returns whether the targets are met.
bool compare_waits(DelayPrecise delay_precise, int waits, Ns shortest, Ns longest) {
  const auto remaining = [](Ns deadline) { return std::max<Ns>(deadline - tactus_now(), 0); };
  std::vector<WaitMethod> methods = {
      {"tactus_wait_until", tactus_wait_until},
      {"SDL_DelayPrecise", [&](Ns deadline) { delay_precise(remaining(deadline)); }},
      {"plain sleep", [&](Ns deadline) {
         std::this_thread::sleep_for(std::chrono::nanoseconds(remaining(deadline)));
       }}};
  std::mt19937 random(1);
  std::vector<std::size_t> order = {0, 1, 2};
  for (int i = 0; i < waits; ++i) {
    const Ns length = std::uniform_int_distribution<Ns>(shortest, longest)(random);
    std::ranges::shuffle(order, random);
    for (const std::size_t method : order) methods[method].measure(length);
  }

  std::printf("%d waits of %g to %g ms each, in microseconds\n%-20s%10s%10s%10s%10s\n", waits,
              to_ms(shortest), to_ms(longest), "", "median", "95th", "99th", "CPU");
  for (WaitMethod& method : methods) {
    std::printf("%-20s%10.2f%10.2f%10.1f%10.1f\n", method.name, method.error_us(50),
                method.error_us(95), method.error_us(99), method.cpu_us());
  }
  const double cpu = methods[0].cpu_us() / methods[1].cpu_us();
  const double error = methods[0].error_us(95) / methods[1].error_us(95);
  std::printf("Against SDL: %.2f of its CPU, %.2f of its 95th-percentile error\n\n", cpu, error);
  return cpu <= kMostCpuRatio && error <= kMostErrorRatio;
}

void time_wake() {
  constexpr int kCalls = 1'000'000;
  platform::Alarm alarm;
  const Ns begin = tactus_now();
  for (int i = 0; i < kCalls; ++i) alarm.wake();
  std::printf("A wake with no sleeper: %.1f ns\n",
              static_cast<double>(tactus_now() - begin) / kCalls);
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
  using namespace tactus;
  // Loaded by hand, so that building needs no SDL3, which few distributions have yet.
  void* sdl = dlopen(argc > 1 ? argv[1] : "libSDL3.so.0", RTLD_NOW);
  void* symbol = sdl != nullptr ? dlsym(sdl, "SDL_DelayPrecise") : nullptr;
  if (symbol == nullptr) {
    std::fprintf(stderr, "%s\nUsage: bench_wait [PATH/libSDL3.so.0], or bench/wait/run\n",
                 dlerror());
    return 2;
  }
  const auto delay_precise = reinterpret_cast<bench::DelayPrecise>(symbol);
  const bool met = bench::compare_waits(delay_precise, 700, 6 * kMillisecond, 10 * kMillisecond);
  bench::compare_waits(delay_precise, 700, 200 * kMicrosecond, 2 * kMillisecond);
  bench::time_wake();
  std::printf("Targets for 6 to 10 ms (at most %.2f of the CPU, %.0f times the error): %s\n",
              bench::kMostCpuRatio, bench::kMostErrorRatio, met ? "met" : "MISSED");
  return met ? 0 : 1;
}
