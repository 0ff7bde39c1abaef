#include <tactus/fixed_step.h>

#include "library/api/create.hpp"
#include "library/core/delta/fixed_step.hpp"

struct tactus_fixed_step : tactus::core::FixedStep {
  using FixedStep::FixedStep;
};

namespace tactus::api {
namespace {

constexpr std::uint32_t kFixedStepFromDefaults = 0x53544550;

tactus_result check_fixed_step_config(const tactus_fixed_step_config* config) {
  if (config == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
  if (config->from_defaults != kFixedStepFromDefaults) return TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS;
  const bool valid = config->step_ns >= 10 * kMicrosecond && config->step_ns <= kSecond &&
                     config->max_delta_ns >= config->step_ns &&
                     config->max_delta_ns <= 10 * kSecond;
  return valid ? TACTUS_OK : TACTUS_ERROR_INVALID_STEP;
}

}  // namespace
}  // namespace tactus::api

tactus_fixed_step_config tactus_fixed_step_default_config() {
  tactus_fixed_step_config config{};
  config.from_defaults = tactus::api::kFixedStepFromDefaults;
  config.step_ns = tactus::to_ns(tactus::period_of(60));
  config.max_delta_ns = 250 * tactus::kMillisecond;
  return config;
}

tactus_result tactus_fixed_step_create(const tactus_fixed_step_config* config,
                                       tactus_fixed_step** fixed_step) {
  return tactus::api::create(fixed_step, tactus::api::check_fixed_step_config(config), [=] {
    return new tactus_fixed_step(config->step_ns, config->max_delta_ns);
  });
}

void tactus_fixed_step_destroy(tactus_fixed_step* fixed_step) {
  delete fixed_step;
}

void tactus_fixed_step_reset(tactus_fixed_step* fixed_step) {
  if (fixed_step != nullptr) fixed_step->reset();
}

tactus_steps tactus_fixed_step_advance(tactus_fixed_step* fixed_step, int64_t delta_ns) {
  return fixed_step != nullptr ? fixed_step->advance(delta_ns) : tactus_steps{};
}
