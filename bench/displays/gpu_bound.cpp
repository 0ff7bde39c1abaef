// A GPU-bound loop with no window, unpaced and then paced: 1 ms of game work, about 10 ms on the
// GPU, three frames in flight. Latency ends when the GPU does, by its own timestamps.

#include <string>

#include "figures.hpp"
#include "gpu_load.hpp"
#include "tools/windows/watched_pacer.hpp"

namespace tactus::bench {
namespace {

constexpr Ns kGameWork = kMillisecond;

void measure(tactus_mode mode, std::uint32_t rows, Ns duration) {
  adapters::WatchedPacer pacer(mode);
  {
    GpuLoad load(pacer.get());
    for (const Ns end = tactus_now() + duration; tactus_now() < end;) {
      load.wait_for_room();
      const tactus_frame frame = tactus_wait_frame(pacer.get());
      adapters::work_for(kGameWork);
      tactus_report_stage(pacer.get(), frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());
      load.submit(frame.id, rows);
    }
  }
  std::vector<Frame> frames = pacer.finish();
  for (Frame& frame : frames) {
    frame.displayed = frame.ready();
    if (known(frame.displayed)) frame.fate = Fate::kDisplayed;
  }
  print_figures(std::move(frames));
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) try {
  using namespace tactus;
  const Ns duration = to_ns((argc > 1 ? std::stod(argv[1]) : 10) * kSecond);
  const std::uint32_t rows = bench::calibrate();
  for (const tactus_mode mode : {TACTUS_MODE_OFF, TACTUS_MODE_ADAPTIVE}) {
    bench::measure(mode, rows, duration);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
