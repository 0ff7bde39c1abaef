#include "library/core/pacer_config.hpp"

#include "library/core/delta/hitch_rules.hpp"

namespace tactus::core {
namespace {

constexpr std::uint32_t kPacerConfigMark = 0x7461'6370;

/// False for NaN.
template <typename T>
bool within(T value, T least, T most) {
  return value >= least && value <= most;
}

bool valid_rate(double fps) {
  return fps == 0 || within(fps, 1.0, 100'000.0);
}

}  // namespace

tactus_pacer_config default_pacer_config() {
  tactus_pacer_config config{};
  config.from_defaults = kPacerConfigMark;
  config.resilience = 0.5;
  config.target_slack_ns = 6 * kMillisecond;
  config.swap_interval = 1;
  config.content_tolerance = 0.01;
  config.hitches = default_hitch_rules();
  return config;
}

tactus_result check(const tactus_pacer_config& config) {
  if (config.from_defaults != kPacerConfigMark) return TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS;
  if (!within(config.mode, TACTUS_MODE_ADAPTIVE, TACTUS_MODE_OFF)) return TACTUS_ERROR_INVALID_MODE;
  if (!within(config.display.kind, TACTUS_DISPLAY_AUTO, TACTUS_DISPLAY_IMMEDIATE)) {
    return TACTUS_ERROR_INVALID_DISPLAY_KIND;
  }
  if (!valid_period_hint(config.display.refresh_period_ns)) {
    return TACTUS_ERROR_INVALID_REFRESH_PERIOD;
  }
  if (!within(config.resilience, 0.0, 1.0)) return TACTUS_ERROR_INVALID_RESILIENCE;
  if (!within<Ns>(config.target_slack_ns, 0, kSecond)) return TACTUS_ERROR_INVALID_TARGET_SLACK;
  if (!within<Ns>(config.lead_ns, 0, kSecond)) return TACTUS_ERROR_INVALID_LEAD;
  if (!valid_rate(config.max_fps)) return TACTUS_ERROR_INVALID_MAX_FPS;
  if (!within(config.swap_interval, 1U, 16U)) return TACTUS_ERROR_INVALID_SWAP_INTERVAL;
  if (config.generated_frames > TACTUS_MAX_GENERATED_FRAMES) {
    return TACTUS_ERROR_INVALID_GENERATED_FRAMES;
  }
  if (!valid_rate(config.content_fps) || !within(config.content_tolerance, 0.0, 0.1)) {
    return TACTUS_ERROR_INVALID_CONTENT_RATE;
  }
  return valid(config.hitches) ? TACTUS_OK : TACTUS_ERROR_INVALID_HITCH_RULES;
}

bool valid_period_hint(Ns period) {
  return period == 0 || within(period, kShortestRefresh, kLongestRefresh);
}

bool valid(const tactus_presentation& presentation) {
  return within(presentation.time_quality, TACTUS_TIME_UNKNOWN, TACTUS_TIME_APPROXIMATE) &&
         within(presentation.mode, TACTUS_PRESENT_MODE_UNKNOWN, TACTUS_PRESENT_MODE_IMMEDIATE) &&
         within(presentation.sync, TACTUS_SYNC_UNKNOWN, TACTUS_SYNC_TORN) &&
         within(presentation.route, TACTUS_ROUTE_UNKNOWN, TACTUS_ROUTE_COPIED) &&
         within(presentation.refresh_kind, TACTUS_REFRESH_UNSTATED, TACTUS_REFRESH_WITHDRAWN) &&
         valid_period_hint(presentation.refresh_period_ns);
}

}  // namespace tactus::core
