#include "library/core/delta/subjects.hpp"
#include "plugin_rule.hpp"
#include "smoothing.hpp"
#include "support/files.hpp"

namespace tactus::delta_test {
namespace {

TEST(PluginModel, HasThePluginsThreeBehavioursTenFramesLate) {
  constexpr Ns kUsual = 20 * kMillisecond;
  const auto through_plugin = [](Deltas deltas) {
    bench::PluginRule rule(bench::PluginRule::Usual::kRefreshPeriod, kUsual);
    deltas = deltas + steady(kUsual, 10);
    for (Ns& delta : deltas) delta = rule.smooth(delta);
    return deltas;
  };
  const Ns short_frame = 5 * kMillisecond;
  EXPECT_EQ(through_plugin({50 * kMillisecond, short_frame, short_frame}), steady(kUsual, 13));
  EXPECT_EQ(through_plugin({75 * kMillisecond}), steady(25 * kMillisecond, 11));
  EXPECT_EQ(through_plugin({215 * kMillisecond, short_frame}),
            (steady(kUsual, 10) + Deltas{200 * kMillisecond, kUsual}));
}

TEST(SmootherOnRealWorkloads, IsNoWorseThanThePluginsRule) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  const auto workloads = bench::reference_workloads(test::shared_capture());
  ASSERT_EQ(workloads.size(), 7U);
  for (const tactus_mode mode : bench::kSmoothedModes) {
    double ours_in_all = 0;
    double plugin_in_all = 0;
    for (const bench::Case& on : bench::kCases) {
      const bench::SmoothingErrors errors = bench::smoothing_errors(on, mode, workloads);
      const double ours = std::max(errors.smoother, errors.smoother_with_hint);
      EXPECT_LE(ours, std::max(errors.plugin * 1.06, errors.plugin + 0.01)) << on.name << mode;
      ours_in_all += ours;
      plugin_in_all += errors.plugin;
    }
    EXPECT_LE(ours_in_all, plugin_in_all) << mode;
  }
}

}  // namespace
}  // namespace tactus::delta_test
