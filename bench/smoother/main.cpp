// The smoother's animation error beside a model of Unreal's plugin, and the cost of a call.
#include <tactus/tactus.h>

#include <cstdio>
#include <exception>
#include <random>

#include "smoothing.hpp"

namespace tactus::bench {
namespace {

void print_errors(const char* mode, const char* display, const SmoothingErrors& errors) {
  std::printf("%-14s%-11s%8.3f%8.3f%10.3f%11.3f\n", mode, display, errors.raw, errors.plugin,
              errors.smoother, errors.smoother_with_hint);
}

void compare_smoothers(std::span<const Workload> workloads) {
  std::printf("Animation error in ms, simulated on %zu workloads\n%25s%8s%8s%10s%11s\n",
              workloads.size(), "", "Raw", "Plugin", "Smoother", "With hint");
  for (const tactus_mode mode : kSmoothedModes) {
    const char* name = mode == TACTUS_MODE_OFF ? "Unpaced" : "Target slack";
    SmoothingErrors all;
    for (const Case& on : kCases) {
      const SmoothingErrors errors = smoothing_errors(on, mode, workloads);
      print_errors(name, on.name, errors);
      all.raw += errors.raw / kCases.size();
      all.plugin += errors.plugin / kCases.size();
      all.smoother += errors.smoother / kCases.size();
      all.smoother_with_hint += errors.smoother_with_hint / kCases.size();
    }
    print_errors(name, "All", all);
  }
}

void time_smoother() {
  std::mt19937 random(1);
  std::vector<Ns> deltas(200'000);
  for (Ns& delta : deltas) delta = 15 * kMillisecond + static_cast<Ns>(random() % 3'000'000);
  const tactus_smoother_config config = tactus_smoother_default_config();
  tactus_smoother* smoother = nullptr;
  tactus_smoother_create(&config, &smoother);
  const Ns begin = tactus_now();
  for (const Ns delta : deltas) tactus_smooth_delta(smoother, delta);
  std::printf("A call: %.0f ns\n", static_cast<double>(tactus_now() - begin) / deltas.size());
  tactus_smoother_destroy(smoother);
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) try {
  using namespace tactus::bench;
  if (argc < 2) {
    std::fputs("Usage: bench_smoother CAPTURE...\n", stderr);
    return 2;
  }
  std::vector<Workload> workloads;
  for (const char* capture : std::span(argv + 1, argc - 1)) {
    workloads.push_back(workload_from(capture));
  }
  compare_smoothers(workloads);
  time_smoother();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
