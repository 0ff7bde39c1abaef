#include <tactus/virtual_display.h>

#include "adapters/virtual/virtual_display.hpp"
#include "library/api/create.hpp"

struct tactus_virtual_display : tactus::adapters::VirtualDisplay {
  using VirtualDisplay::VirtualDisplay;
};

namespace tactus::adapters {
namespace {

constexpr std::uint32_t kFromDefaults = 0x76646973;

tactus_result check(const tactus_virtual_display_config& config) {
  if (config.from_defaults != kFromDefaults) return TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS;
  if (config.kind < TACTUS_DISPLAY_FIXED || config.kind > TACTUS_DISPLAY_IMMEDIATE) {
    return TACTUS_ERROR_INVALID_DISPLAY_KIND;
  }
  const bool possible_rate = config.refresh_hz >= 1 && config.refresh_hz <= 1000;
  if (!possible_rate) return TACTUS_ERROR_INVALID_REFRESH_PERIOD;
  const bool possible_hold =
      config.max_hold_ns == 0 || (config.max_hold_ns >= to_ns(2 * period_of(config.refresh_hz)) &&
                                  config.max_hold_ns <= kSecond);
  if (!possible_hold || config.latch_ns < 0 || config.latch_ns > kSecond ||
      config.swap_interval > 16 || config.frames_in_flight < 1 ||
      config.frames_in_flight > model::SwapChain::kMaxFramesInFlight) {
    return TACTUS_ERROR_INVALID_ARGUMENT;
  }
  return TACTUS_OK;
}

}  // namespace
}  // namespace tactus::adapters

tactus_virtual_display_config tactus_virtual_display_default_config(void) {
  return {.from_defaults = tactus::adapters::kFromDefaults,
          .kind = TACTUS_DISPLAY_FIXED,
          .refresh_hz = 60,
          .frames_in_flight = 3};
}

tactus_result tactus_virtual_display_create(const tactus_virtual_display_config* config,
                                            tactus_pacer* pacer, tactus_virtual_display** display) {
  return tactus::api::create(
      display, config != nullptr ? tactus::adapters::check(*config) : TACTUS_ERROR_NULL_ARGUMENT,
      [=] { return new tactus_virtual_display(*config, pacer); });
}

void tactus_virtual_display_destroy(tactus_virtual_display* display) {
  delete display;
}

void tactus_virtual_display_acquire(tactus_virtual_display* display) {
  if (display != nullptr) display->acquire();
}

void tactus_virtual_display_present(tactus_virtual_display* display, uint64_t frame_id,
                                    int64_t gpu_work_ns) {
  if (display != nullptr) display->present(frame_id, gpu_work_ns);
}

void tactus_virtual_display_finish(tactus_virtual_display* display) {
  if (display != nullptr) display->finish();
}
