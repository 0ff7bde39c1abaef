#include "library/core/plan/cadence.hpp"

#include <algorithm>
#include <cmath>

#include "library/core/plan/tuning.hpp"

namespace tactus::core {
namespace {

/// The whole number of periods within `tolerance` of the interval, or else the interval itself.
Rate snapped(double interval, double period, double tolerance, tactus_limit limit) {
  const double whole = period > 0 ? std::max(1.0, std::round(interval / period)) * period : 0;
  const bool snaps = std::abs(whole - interval) <= tolerance * interval;
  return {.interval = snaps ? whole : interval, .limit = limit, .whole_vblanks = snaps};
}

}  // namespace

Rate rate_for(const tactus_pacer_config& config, const Spacing& spacing, double grid_period) {
  Rate rate;
  if (config.max_fps > 0) {
    rate = snapped(period_of(config.max_fps), grid_period, tuning::start::kCapSnapShare,
                   TACTUS_LIMIT_MAX_FPS);
    rate.most_owed = to_ns(rate.interval);
  }
  const double content_period = config.content_fps > 0 ? period_of(config.content_fps) : 0;
  if (content_period > 0) {
    const Rate content =
        snapped(content_period, grid_period, config.content_tolerance, TACTUS_LIMIT_CONTENT);
    if (content.interval >= rate.interval) {
      rate = content;
      rate.most_owed = std::max(to_ns(rate.interval), config.hitches.pass_through_from_ns);
      rate.outruns_display = rate.interval < grid_period && spacing.refreshes_per_frame() == 1;
    }
  }
  // A swap interval is kept as a cap is, since the swap chain may not enforce it.
  const double swap_period = std::max(spacing.image_time, grid_period) * spacing.images;
  if (rate.interval < swap_period && spacing.image_time > 0) {
    rate = snapped(spacing.image_time * spacing.images, grid_period, tuning::start::kSwapSnapShare,
                   spacing.for_even_rate ? TACTUS_LIMIT_EVEN_RATE : TACTUS_LIMIT_SWAP_INTERVAL);
    rate.most_owed = to_ns(rate.interval);
  } else if (rate.interval < swap_period && !rate.outruns_display) {
    rate = {.limit = TACTUS_LIMIT_DISPLAY};
  }
  if (content_period > 0) {
    rate.speed_ratio = content_period / (rate.interval > 0 ? rate.interval : swap_period);
  }
  return rate;
}

void Cadence::advance(const Rate& rate, Ns time) {
  const Ns was_due = due(rate);
  if (!known(was_due) || std::abs(time - was_due) > rate.most_owed) return restart_at(time);
  fraction_ += rate.interval - static_cast<double>(was_due - last_);
  last_ = was_due;
}

}  // namespace tactus::core
