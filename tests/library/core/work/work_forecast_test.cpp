#include "library/core/work/work_forecast.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <random>

namespace tactus::core {
namespace {

class Forecast : public testing::Test {
 protected:
  /// Feeds frames with 2% of noise, and returns the largest error of their forecasts in ms.
  double run(int frames, const std::function<double(FrameId)>& work_ms) {
    double largest = 0;
    for (int count = 0; count < frames; ++count) {
      const Ns work = from_ms(work_ms(++id) * (1 + 0.02 * between_minus_one_and_one()));
      largest = std::max(largest, std::abs(to_ms(work - forecast.predict(id, 0))));
      forecast.observe(id, work, 0);
    }
    return largest;
  }
  double steady(int frames, double ms) {
    return run(frames, [ms](FrameId) { return ms; });
  }
  double between_minus_one_and_one() { return static_cast<double>(random() % 2001) / 1000 - 1; }

  WorkForecast forecast;
  FrameId id = 0;
  std::mt19937 random{1};
};

TEST_F(Forecast, IgnoresASpike) {
  steady(500, 10);
  steady(1, 100);
  EXPECT_LT(steady(50, 10), 0.45);
}

TEST_F(Forecast, FollowsAStepWithinThreeFrames) {
  steady(500, 10);
  for (const double ms : {20.0, 5.0, 150.0, 4.0}) {
    steady(3, ms);
    EXPECT_LT(steady(200, ms), 0.07 * ms) << ms;
  }
}

TEST_F(Forecast, ForeseesARegularHeavyFrame) {
  for (const FrameId every : {2, 3, 7, 30, 60}) {
    forecast = {};
    const auto work_ms = [every](FrameId frame) { return frame % every == 0 ? 20.0 : 8.0; };
    run(500, work_ms);
    EXPECT_LT(run(500, work_ms), 1.2) << every;
    EXPECT_NEAR(forecast.level() / 1e6, 8, 0.5) << every;
    EXPECT_NEAR(forecast.pattern().mean_extra_work() / 1e6, 12.0 / static_cast<double>(every), 0.5)
        << every;
  }
}

TEST_F(Forecast, DropsAPatternThatHasStopped) {
  run(500, [](FrameId frame) { return frame % 10 == 0 ? 20.0 : 8.0; });
  steady(30, 8);
  EXPECT_LT(steady(200, 8), 0.5);
}

TEST_F(Forecast, SeesNoPatternInChanceSpikes) {
  int frames_with_a_pattern = 0;
  for (int frame = 0; frame < 20'000; ++frame) {
    steady(1, random() % 100 == 0 ? 25 : 8);
    if (forecast.pattern().cycle() != 0) ++frames_with_a_pattern;
  }
  EXPECT_LT(frames_with_a_pattern, 400);
}

TEST_F(Forecast, LearnsHowMuchOfAnEarlierStagesOverrunCarriesOver) {
  for (id = 1; id < 3000; ++id) {
    const double upstream_ms = between_minus_one_and_one();
    forecast.observe(id, from_ms(10 + upstream_ms / 2), from_ms(upstream_ms));
  }
  EXPECT_NEAR(to_ms(forecast.predict(id, from_ms(0.8))), 10.4, 0.1);
  EXPECT_NEAR(to_ms(forecast.predict(id, from_ms(-0.8))), 9.6, 0.1);
}

TEST_F(Forecast, KeepsItsPlaceInAPatternThroughLostReports) {
  const auto work_ms = [](FrameId frame) { return frame % 5 == 0 ? 20.0 : 8.0; };
  run(500, work_ms);
  id += 7;
  EXPECT_LT(run(100, work_ms), 1.2);
}

}  // namespace
}  // namespace tactus::core
