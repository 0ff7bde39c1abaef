#include "tools/analysis/statistics.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "tools/analysis/runs.hpp"

namespace tactus::analysis {
namespace {

TEST(Distribution, GivesThreeDifferentLows) {
  Column times(997, 10);
  times.insert(times.end(), {200, 50, 40});
  std::fill_n(times.begin(), 8, 20.0F);
  const Distribution distribution(times);

  const Lows low = *distribution.lows(100);
  EXPECT_DOUBLE_EQ(low.percentile, 50);                     // The 11th slowest.
  EXPECT_DOUBLE_EQ(low.worst_mean, 11e3 / (290 + 8 * 20));  // The slowest 11.
  EXPECT_DOUBLE_EQ(low.time_weighted, 5);                   // One frame is over 1% of the time.
  EXPECT_DOUBLE_EQ(distribution.lows(1000)->percentile, 20);
  EXPECT_DOUBLE_EQ(distribution.lows(1000)->worst_mean, 8);
}

TEST(Distribution, KnowsNothingOfAbsentValues) {
  EXPECT_FALSE(Distribution({kAbsent, kAbsent}).summary());
  EXPECT_FALSE(Distribution({}).lows(100));
  EXPECT_FALSE(Distribution({0, 0}).lows(100));
  EXPECT_FALSE(typical({kAbsent}));
  const Summary summary = *Distribution({kAbsent, -3, 1}).summary();
  EXPECT_EQ(summary.count, 2);
  EXPECT_DOUBLE_EQ(summary.mean, 2);
  EXPECT_DOUBLE_EQ(summary.deviation, 1);
}

TEST(Distribution, AgreesWithAFullSortAtEverySize) {
  for (const std::size_t count : {1, 2, 3, 99, 100, 101, 199, 200, 999, 1000, 1001, 4321, 70'000}) {
    for (const double spread : {0.0, 0.001, 9.0}) {
      SCOPED_TRACE(testing::Message() << count << " values within " << spread);
      const std::vector<double> values = test::noisy(count, 10, spread);
      Column sorted(values.begin(), values.end());
      const Distribution distribution(sorted);
      std::ranges::sort(sorted);
      const auto ranked = [&](std::size_t thousandths) {
        return sorted[(count * thousandths + 999) / 1000 - 1];
      };
      const Summary& summary = *distribution.summary();
      EXPECT_EQ(summary.min, sorted.front());
      EXPECT_EQ(summary.p50, ranked(500));
      EXPECT_EQ(summary.p90, ranked(900));
      EXPECT_EQ(summary.p95, ranked(950));
      EXPECT_EQ(summary.p99, ranked(990));
      EXPECT_EQ(summary.p999, ranked(999));
      EXPECT_EQ(summary.max, sorted.back());

      const std::ptrdiff_t worst = std::ssize(sorted) / 100 + 1;
      const Lows low = *distribution.lows(100);
      EXPECT_DOUBLE_EQ(low.percentile, 1e3 / *(sorted.end() - worst));
      EXPECT_NEAR(low.worst_mean,
                  1e3 * worst / std::accumulate(sorted.end() - worst, sorted.end(), 0.0), 1e-9);
      EXPECT_LE(low.time_weighted, low.percentile);
    }
  }
}

}  // namespace
}  // namespace tactus::analysis
