#include "tools/sim/choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "library/core/plan/prices.hpp"
#include "tools/text/rounding.hpp"

namespace tactus::sim {

double missed_percent(double displayed_fps, double refresh_hz) {
  return std::max(0.0, 100 * (1 - displayed_fps / refresh_hz));
}

Choice choose(std::span<const Outcome> outcomes, const DisplaySettings& display) {
  const bool fixed = display.kind == TACTUS_DISPLAY_FIXED;
  const double price = fixed ? core::kMsPerPercentOfVblanks : core::kMsPerPercentOfFrameRate;
  const double best_fps = std::ranges::max(outcomes, {}, &Outcome::displayed_fps).displayed_fps;
  const auto score = [&](const Outcome& outcome) {
    const double lost = best_fps - outcome.displayed_fps;
    return outcome.latency_ms + price * 100 * lost / (fixed ? display.refresh_hz : best_fps);
  };
  std::vector<Outcome> ranked(outcomes.begin(), outcomes.end());
  std::ranges::stable_sort(ranked, {}, score);

  const Outcome& best = ranked[0];
  const Outcome& other = best.name == outcomes.front().name ? ranked[1] : outcomes.front();
  return {best.name,
          fmt::format("It gives {:.1f} ms of latency at {:.1f} fps, where {} gives {:.1f} ms at "
                      "{:.1f} fps. Counting {} ms for each 1% of {} lost, it scores {:.1f} ms; "
                      "the next best, {}, scores {:.1f} ms.",
                      rounded(best.latency_ms, 1), rounded(best.displayed_fps, 1), other.name,
                      rounded(other.latency_ms, 1), rounded(other.displayed_fps, 1), price,
                      fixed ? "vblanks" : "frame rate", rounded(score(best), 1), ranked[1].name,
                      rounded(score(ranked[1]), 1))};
}

}  // namespace tactus::sim
