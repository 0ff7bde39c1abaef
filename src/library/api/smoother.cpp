#include <tactus/smoother.h>

#include <algorithm>

#include "library/api/create.hpp"
#include "library/core/delta/hitch_rules.hpp"
#include "library/core/delta/smoother.hpp"
#include "library/core/pacer_config.hpp"

struct tactus_smoother : tactus::core::Smoother {
  using Smoother::Smoother;
};

namespace tactus::api {
namespace {

constexpr std::uint32_t kSmootherFromDefaults = 0x534d4f4f;

tactus_result check_smoother_config(const tactus_smoother_config* config) {
  if (config == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
  if (config->from_defaults != kSmootherFromDefaults) return TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS;
  if (!core::valid_period_hint(config->refresh_period_ns)) {
    return TACTUS_ERROR_INVALID_REFRESH_PERIOD;
  }
  return core::valid(config->hitches) ? TACTUS_OK : TACTUS_ERROR_INVALID_HITCH_RULES;
}

}  // namespace
}  // namespace tactus::api

tactus_smoother_config tactus_smoother_default_config() {
  tactus_smoother_config config{};
  config.from_defaults = tactus::api::kSmootherFromDefaults;
  config.hitches = tactus::core::default_hitch_rules();
  return config;
}

tactus_result tactus_smoother_create(const tactus_smoother_config* config,
                                     tactus_smoother** smoother) {
  return tactus::api::create(smoother, tactus::api::check_smoother_config(config),
                             [=] { return new tactus_smoother(*config); });
}

void tactus_smoother_destroy(tactus_smoother* smoother) {
  delete smoother;
}

tactus_result tactus_smoother_configure(tactus_smoother* smoother,
                                        const tactus_smoother_config* config) {
  if (smoother == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
  const tactus_result result = tactus::api::check_smoother_config(config);
  if (result == TACTUS_OK) smoother->configure(*config);
  return result;
}

void tactus_smoother_reset(tactus_smoother* smoother) {
  if (smoother != nullptr) smoother->reset();
}

int64_t tactus_smooth_delta(tactus_smoother* smoother, int64_t raw_delta_ns) {
  return smoother != nullptr ? smoother->smooth(raw_delta_ns) : std::max<int64_t>(raw_delta_ns, 1);
}

int64_t tactus_smoother_owed_ns(const tactus_smoother* smoother) {
  return smoother != nullptr ? smoother->debt() : 0;
}
