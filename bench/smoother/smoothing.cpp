#include "smoothing.hpp"

#include <tactus/smoother.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "plugin_rule.hpp"

namespace tactus::bench {
namespace {

double error_with(Run run, const Case& on, const std::function<Ns(Ns raw)>& smooth) {
  for (std::size_t i = 1; i < run.frames.size(); ++i) {
    run.frames[i].delta = smooth(run.frames[i].start - run.frames[i - 1].start);
  }
  return score(run, on).animation_error_ms;
}

double plugin_error(const Run& run, const Case& on, PluginRule::Usual usual) {
  PluginRule rule(usual, to_ns(period_of(on.hertz)));
  return error_with(run, on, [&rule](Ns raw) { return rule.smooth(raw); });
}

double smoother_error(const Run& run, const Case& on, Ns hint) {
  tactus_smoother_config config = tactus_smoother_default_config();
  config.refresh_period_ns = hint;
  tactus_smoother* smoother = nullptr;
  const tactus_result result = tactus_smoother_create(&config, &smoother);
  if (result != TACTUS_OK) throw std::runtime_error(tactus_result_message(result));
  const double error =
      error_with(run, on, [smoother](Ns raw) { return tactus_smooth_delta(smoother, raw); });
  tactus_smoother_destroy(smoother);
  return error;
}

}  // namespace

SmoothingErrors smoothing_errors(const Case& on, tactus_mode mode,
                                 std::span<const Workload> workloads) {
  tactus_pacer_config config = on.config();
  config.mode = mode;
  const auto count = static_cast<double>(workloads.size());
  SmoothingErrors errors;
  double against_period = 0;
  double against_median = 0;
  for (const Workload& workload : workloads) {
    sim::PacerThrottle throttle(config);
    const Run run = replay(throttle, on, workload);
    errors.raw += error_with(run, on, std::identity()) / count;
    errors.smoother += smoother_error(run, on, 0) / count;
    errors.smoother_with_hint += smoother_error(run, on, config.display.refresh_period_ns) / count;
    against_period += plugin_error(run, on, PluginRule::Usual::kRefreshPeriod) / count;
    against_median += plugin_error(run, on, PluginRule::Usual::kQueueMedian) / count;
  }
  errors.plugin = std::min(against_period, against_median);
  return errors;
}

}  // namespace tactus::bench
