#include "contest.hpp"
#include "support/files.hpp"

namespace tactus::bench {
namespace {

TEST(Regret, OnRealGamesWork) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  const Contest contest(reference_workloads(test::shared_capture()));

  // From an independent implementation of the same pipeline and rules.
  constexpr std::array kUnpaced{39.57, 12.99, 10.37, 19.33};
  constexpr std::array kDxvk{14.02, 9.39, 1.44, 1.40};
  constexpr std::array kRequired{6.9, 5.7, 1.05, 1.00};
  for (std::size_t display = 0; display < kCases.size(); ++display) {
    SCOPED_TRACE(kCases[display].name);
    EXPECT_NEAR(contest.on(display, unpaced())->regret_ms / kUnpaced[display], 1, 0.01);
    EXPECT_NEAR(contest.on(display, dxvk_rule(2, 1))->regret_ms / kDxvk[display], 1, 0.01);
    EXPECT_LT(contest.on(display, tactus_adaptive(0.5))->regret_ms, kRequired[display]);
  }
  const Result ours = *contest.overall(tactus_adaptive(0.5));
  EXPECT_LT(ours.regret_ms, 2.25);
  EXPECT_LT(ours.animation_error_ms, 0.30);
  EXPECT_LT(ours.worst_drift_ms, 100);
}

TEST(Regret, OnMadeUpGamesItBeatsTheBestPeerAtAnyMargin) {
  const Contest contest(
      {synthetic_workload(101), synthetic_workload(102), synthetic_workload(103)});
  const double ours = contest.overall(tactus_adaptive(0.5))->regret_ms;
  for (const double margin : {1.0, 2.0, 3.0, 5.0}) {
    EXPECT_LT(ours, contest.overall(dxvk_rule(margin, margin / 8))->regret_ms) << margin;
  }
}

}  // namespace
}  // namespace tactus::bench
