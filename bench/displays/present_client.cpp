// A client with no graphics API, on the current display: 1 ms of work a frame, then a present.

#include <cstdio>
#include <exception>
#include <string>

#include "figures.hpp"
#include "tools/windows/plain_loop.hpp"

int main(int argc, char** argv) try {
  using namespace tactus;
  if (argc < 3) throw std::runtime_error("usage: bench_present_client paced|unpaced SECONDS [CSV]");
  const tactus_mode mode = std::string(argv[1]) == "paced" ? TACTUS_MODE_ADAPTIVE : TACTUS_MODE_OFF;
  const Ns duration = to_ns(std::stod(argv[2]) * kSecond);
  bench::print_figures(adapters::run_plain_loop(mode, duration, kMillisecond).frames, argv[3]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
