#include "tools/report/verdict.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "tools/analysis/runs.hpp"
#include "tools/report/compare/contrast.hpp"

namespace tactus::report {
namespace {

/// A run at this frame time and latency, with a freeze of 300 ms every so many frames.
Run played(double frame_ms, double latency_ms, int freeze_every = 0) {
  std::vector<double> intervals = test::noisy(1000, frame_ms, 0.1);
  for (int at = freeze_every; at > 0 && at < 1000; at += freeze_every) intervals[at] = 300;
  Run run = test::run_of_flips(intervals);
  run.latency_source = "input to flip";
  for (Frame& frame : run.frames) frame.start = frame.displayed - from_ms(latency_ms);
  return run;
}

Verdict verdict_between(const std::vector<Run>& runs) {
  Document document;
  for (const Run& run : runs) document.add(run, std::string(1, 'a' + document.entries.size()));
  return verdict_on(document);
}

TEST(Verdict, IsBetterWorseATradeOffOrWithinNoise) {
  const auto base = played(10, 30);
  EXPECT_EQ(verdict_between({base, played(8, 30)}).headline, "b is better than a");
  EXPECT_EQ(verdict_between({base, played(10, 40)}).headline, "b is worse than a");
  EXPECT_EQ(verdict_between({base, played(10.2, 29)}).headline, "b is within noise of a");
  const Verdict mixed = verdict_between({base, played(8, 45)});
  EXPECT_EQ(mixed.headline, "b is a trade-off against a");
  EXPECT_THAT(mixed.detail,
              testing::ContainsRegex("Better: displayed fps .25.0%.*Worse: latency .50.0%"));
}

TEST(Verdict, DoesNotCrownARunWithCriticalStutter) {
  for (const int every : {100, 900}) {
    const Verdict verdict = verdict_between({played(10, 30), played(9, 15, every)});
    EXPECT_EQ(verdict.headline, "b is a trade-off against a") << every;
    EXPECT_THAT(verdict.detail, testing::HasSubstr("Critical in b: hitches")) << every;
  }
}

TEST(Verdict, NamesAWinnerOnlyIfItBeatsEveryOther) {
  EXPECT_EQ(verdict_between({played(10, 30), played(8, 20), played(9, 25)}).headline,
            "b is the best of 3");
  EXPECT_EQ(verdict_between({played(10, 30), played(8, 30), played(10, 20)}).headline,
            "Against a, both are better");
}

TEST(Verdict, IgnoresUnevenStartsThatTheScreenDoesNotShow) {
  Document document;
  for (const sim::Mode mode : {sim::Mode::kUnpaced, sim::Mode::kAdaptive}) {
    document.add(sim::simulate(test::light_game(mode), false).run);
  }
  document.entries[1].metrics.low_1pct_fps->percentile = 50;
  EXPECT_EQ(verdict_on(document).headline, "adaptive is better than unpaced");
}

TEST(Verdict, RanksByPcLatencyWhereBothHaveIt) {
  std::vector runs = {played(20, 40), played(10, 15)};
  runs[0].telemetry.add(Sensor::kPcLatency, 0, 45);
  runs[1].telemetry.add(Sensor::kPcLatency, 0, 82);
  const Verdict verdict = verdict_between(runs);
  EXPECT_EQ(verdict.headline, "b is a trade-off against a");
  EXPECT_THAT(verdict.detail, testing::HasSubstr("Worse: PC latency +82.2%"));
  EXPECT_THAT(verdict.detail, testing::Not(testing::HasSubstr("latency -")));
}

TEST(Intervals, MatchATextbookExample) {
  // Student's sleep data. R's t.test gives 0.75 ± 1.2798 for the first drug, and -1.58 ± 1.7855
  // for the difference, or ± 1.7839 with equal variances.
  const Sample one{{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}};
  const Sample other{{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}};
  EXPECT_NEAR(*margin_of_mean(one), 1.2798, 1e-4);
  EXPECT_NEAR(welch_margin(one, other, 0.05), 1.7855, 1e-4);
  EXPECT_NEAR(pooled_margin(one, other, 0.05), 1.7839, 1e-4);
}

/// Simulated runs of one setting and of the same with 5% more work, from which groups are drawn.
/// The game is GPU-bound with vsync, paced with variable refresh, and CPU-bound without either.
class Trials : public testing::TestWithParam<tactus_display_kind> {
 protected:
  static constexpr std::size_t kRuns = 40;
  static constexpr int kTrials = 400;
  /// From run to run, as heat and background work make a real machine vary.
  static constexpr double kDrift = 0.01;

  void record(double scale) {
    for (std::size_t run = 0; run < kRuns; ++run) {
      sim::Settings settings{.frames = 400, .warm_up = 20};
      settings.display = {.kind = GetParam(), .refresh_hz = 144};
      const double pace = scale * std::normal_distribution(1.0, kDrift)(random_);
      settings.workload.costs.stage_ms = {5 * pace, 4 * pace, 1 * pace, 11 * pace};
      if (GetParam() == TACTUS_DISPLAY_VARIABLE) settings.mode = sim::Mode::kAdaptive;
      if (GetParam() == TACTUS_DISPLAY_IMMEDIATE) settings.workload.costs.stage_ms[0] = 14 * pace;
      settings.workload.noise = 0.15;
      settings.workload.seed = static_cast<int>(document_.entries.size());
      if (random_() % 3 == 0) settings.workload.hitches = {{.frame = 200, .ms = 45}};
      document_.entries.emplace_back(sim::simulate(settings, false).run, "capture");
    }
  }

  /// The percentage of trials with this outcome. The second group is drawn from `offset` on.
  double percent_called(Outcome outcome, std::ptrdiff_t size, std::size_t offset) {
    std::vector<std::size_t> order(kRuns);
    std::iota(order.begin(), order.end(), 0);
    int count = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      std::ranges::shuffle(order, random_);
      const Group baseline{.runs = {order.begin(), order.begin() + size}};
      Group group{.runs = {order.end() - size, order.end()}};
      for (std::size_t& run : group.runs) run += offset;
      count += contrast(document_, group, baseline).outcome == outcome ? 1 : 0;
    }
    return 100.0 * count / kTrials;
  }

 private:
  std::mt19937 random_{static_cast<unsigned>(GetParam())};
  Document document_;
};

TEST_P(Trials, SeldomCallOneSettingDifferentAndFindATrueChange) {
  record(1);
  record(1.05);
  for (const int size : {1, 2, 3, 5}) {
    const double different = 100 - percent_called(Outcome::kWithinNoise, size, 0);
    const double found = percent_called(Outcome::kWorse, size, kRuns);
    fmt::print(
        "{} runs each: one setting differs in {:.1f}%, and 5% more work is worse in {:.1f}%\n",
        size, different, found);
    EXPECT_LE(different, 5) << size;
    if (size == 5) {
      EXPECT_GE(found, 95);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Verdict, Trials,
                         testing::Values(TACTUS_DISPLAY_FIXED, TACTUS_DISPLAY_VARIABLE,
                                         TACTUS_DISPLAY_IMMEDIATE));

}  // namespace
}  // namespace tactus::report
