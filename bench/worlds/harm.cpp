#include "harm.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>

namespace tactus::bench {

Seen seen_in(std::span<const PlayedFrame> frames, std::size_t first) {
  Seen seen;
  for (const PlayedFrame& frame : frames) {
    seen.longest_hold_ms = std::max(seen.longest_hold_ms, to_ms(frame.start - frame.asked));
  }
  double shown = 0;
  Ns first_shown = kUnknown;
  // The last frame is left out, as nothing came after it that could have replaced it.
  Ns last_shown = kUnknown;
  for (const PlayedFrame& frame : frames.subspan(first, frames.size() - first - 1)) {
    if (!known(frame.displayed)) continue;
    if (shown++ == 0) first_shown = frame.displayed;
    last_shown = frame.displayed;
    seen.latency_ms += to_ms(frame.displayed - frame.start);
  }
  seen.latency_ms /= shown;
  seen.fps = (shown - 1) * 1e9 / static_cast<double>(last_shown - first_shown);
  return seen;
}

Comparison try_world(const World& world, std::span<const sim::Work> work) {
  Seen unpaced = seen_in(play(world, work, TACTUS_MODE_OFF));
  // A mailbox takes more rendered frames than this only by dropping their generated images.
  if (world.screen == Screen::kMailbox && world.generated_frames > 0) {
    unpaced.fps = std::min(unpaced.fps, world.hertz / (world.generated_frames + 1));
  }
  return {world, seen_in(play(world, work, tactus_pacer_default_config().mode)), unpaced};
}

std::vector<Comparison> try_worlds(std::uint64_t first_seed, std::size_t count, Variety variety) {
  std::vector<Comparison> comparisons(count);
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(std::max(1U, std::thread::hardware_concurrency()));
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (std::size_t index = next++; index < count; index = next++) {
        const World world = draw_world(first_seed + index, variety);
        comparisons[index] = try_world(world, draw_work(world));
      }
    });
  }
  threads.clear();
  return comparisons;
}

Harm harm_in(std::span<const Comparison> comparisons) {
  Harm harm{.worlds = comparisons.size()};
  const auto count = static_cast<double>(comparisons.size());
  for (const Comparison& comparison : comparisons) {
    if (comparison.rate_kept() < 0.95) ++harm.lose_over_5_percent;
    if (comparison.rate_kept() < 0.85) ++harm.lose_over_15_percent;
    if (comparison.latency_rose()) ++harm.latency_rose;
    harm.least_rate_kept = std::min(harm.least_rate_kept, comparison.rate_kept());
    harm.mean_rate_kept += comparison.rate_kept() / count;
    harm.latency_ratio += std::log(comparison.latency_ratio()) / count;
    harm.longest_hold_ms = std::max(harm.longest_hold_ms, comparison.paced.longest_hold_ms);
  }
  harm.latency_ratio = std::exp(harm.latency_ratio);
  return harm;
}

}  // namespace tactus::bench
