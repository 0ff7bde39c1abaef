#include <tactus/vsync_clock.h>

#include "library/api/create.hpp"
#include "library/core/display/tick_queue.hpp"
#include "library/core/display/vsync_clock.hpp"
#include "library/core/pacer_config.hpp"

struct tactus_vsync_clock {
  explicit tactus_vsync_clock(int64_t hint) { core.set_hint(static_cast<double>(hint), false); }

  tactus::core::VsyncClock core;
  tactus::core::TickQueue ticks;
};

tactus_result tactus_vsync_clock_create(int64_t period_hint_ns, tactus_vsync_clock** clock) {
  const bool valid = tactus::core::valid_period_hint(period_hint_ns);
  return tactus::api::create(clock, valid ? TACTUS_OK : TACTUS_ERROR_INVALID_REFRESH_PERIOD,
                             [=] { return new tactus_vsync_clock(period_hint_ns); });
}

void tactus_vsync_clock_destroy(tactus_vsync_clock* clock) {
  delete clock;
}

void tactus_vsync_clock_observe(tactus_vsync_clock* clock, int64_t vblank_ns) {
  if (clock == nullptr || vblank_ns != tactus::bounded(vblank_ns)) return;
  clock->core.observe(vblank_ns);
  // Vblanks that are never seen have gone. But if the hint vouches for them, this is more likely a
  // program at half rate, which must be able to speed up again.
  if (!clock->core.matches_hint()) clock->core.drop_unseen_vblanks();
}

tactus_vsync_estimate tactus_vsync_clock_estimate(const tactus_vsync_clock* clock) {
  if (clock == nullptr) return {};
  return {.period_ns = clock->core.grid().period,
          .jitter_ns = tactus::to_ns(clock->core.lateness()),
          .locked = clock->core.locked() ? 1U : 0U};
}

int64_t tactus_vsync_clock_next(const tactus_vsync_clock* clock, int64_t time_ns) {
  if (clock == nullptr || clock->core.grid().period == 0) return time_ns;
  const tactus::core::Grid& grid = clock->core.grid();
  return grid.time_of(grid.at_or_after(tactus::bounded(time_ns)));
}

tactus_tick tactus_vsync_clock_dequeue(tactus_vsync_clock* clock, int64_t now_ns) {
  if (clock == nullptr) return {.time_ns = now_ns};
  return clock->ticks.dequeue(clock->core.grid(), tactus::bounded(now_ns));
}
