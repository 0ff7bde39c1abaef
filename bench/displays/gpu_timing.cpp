// What timing the GPU costs a GPU-bound loop with no window: the commands that the layer adds,
// against plain submits. Timed and plain spells take turns, so that drift affects both alike.

#include <vector>

#include "gpu_load.hpp"
#include "tools/windows/watched_pacer.hpp"

namespace tactus::bench {
namespace {

constexpr int kSpells = 41;
constexpr int kFramesInSpell = 15;

/// With no pacer, nothing is timed.
double milliseconds_per_frame(GpuLoad& load, tactus_pacer* pacer, std::uint32_t rows, int submits) {
  const Ns begin = tactus_now();
  for (int frame = 0; frame < kFramesInSpell; ++frame) {
    load.wait_for_room();
    load.submit(tactus_begin_frame(pacer, tactus_now()).id, rows, submits);
  }
  load.finish();
  return to_ms(tactus_now() - begin) / kFramesInSpell;
}

void compare(std::uint32_t frame_rows, int submits) {
  const adapters::WatchedPacer pacer(TACTUS_MODE_OFF);
  GpuLoad load(pacer.get());
  const std::uint32_t rows = std::max(1U, frame_rows / static_cast<std::uint32_t>(submits));
  std::vector<double> costs;
  double plain = 0;
  for (int spell = 0; spell < kSpells; ++spell) {
    plain = milliseconds_per_frame(load, nullptr, rows, submits);
    costs.push_back(100 * (milliseconds_per_frame(load, pacer.get(), rows, submits) / plain - 1));
  }
  std::ranges::sort(costs);
  std::printf("| %d | %.1f ms | %+.1f%% | %+.1f%% to %+.1f%% |\n", submits, plain,
              costs[kSpells / 2], costs[kSpells / 4], costs[3 * kSpells / 4]);
}

}  // namespace
}  // namespace tactus::bench

int main() try {
  const std::uint32_t rows = tactus::bench::calibrate();
  std::puts("| Submits a frame | Plain frame | Cost, median | Middle half |\n|---|---|---|---|");
  for (const int submits : {1, 10, 50}) tactus::bench::compare(rows, submits);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
