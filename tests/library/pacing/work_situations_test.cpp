#include "library/pacing/rig.hpp"

namespace tactus::test {
namespace {

class WorkSituation : public Paced {};

TEST_P(WorkSituation, LightFramesFollowALoadingScreen) {
  for (const Case& on : bench::kCases) {
    for (const double cpu_share : {0.05, 0.5, 0.95}) {
      SCOPED_TRACE(testing::Message() << on.name << ", CPU share " << cpu_share);
      Score later;
      const auto [paced, free] = compare(on, [&](Rig& game) {
        if (seed() != 1) game.run(300);
        for (double elapsed = 0; elapsed < 3000;) {
          const double ms = game.uniform(45, 200);
          game.step(cpu_share * ms, (1 - cpu_share) * ms);
          elapsed += ms;
        }
        game.run(10);
        const Score soon = game.run(60);
        game.run(180);
        if (later.fps == 0) later = game.run(100);
        return soon;
      });
      EXPECT_GT(paced.fps, 0.93 * free.fps);
      EXPECT_LT(later.wait_ms, 4);
    }
  }
}

TEST_P(WorkSituation, FramesAlternateLightAndHeavy) {
  for (const double cpu_share : {0.0, 0.5, 1.0}) {
    Rig game = rig(k60Hz);
    for (int frame = 0; frame < 2120; ++frame) {
      const double extra = 5 * (frame % 2);
      game.step(4 + cpu_share * extra, 6 + (1 - cpu_share) * extra);
    }
    EXPECT_LT(game.score_last(2000).wait_ms, 5) << cpu_share;
    EXPECT_LT(game.score_last(2000).missed_percent, 0.3) << cpu_share;
  }
}

TEST_P(WorkSituation, AStageAlternatesBetweenNextToNothingAndHeavy) {
  Rig game = rig(k60Hz);
  for (int frame = 0; frame < 2120; ++frame) game.step(0.5 + 5 * (frame % 2), 6);
  EXPECT_LT(game.score_last(2000).wait_ms, 5);
  EXPECT_LT(game.score_last(2000).missed_percent, 0.3);
}

TEST_P(WorkSituation, SteadyWorkJustOverBudgetKeepsItsRate) {
  const auto [paced, free] = compare(with_work(k60Hz, 4, 17.18), [](Rig& game) {
    game.noise = 0;
    return settled(game);
  });
  EXPECT_GT(paced.fps, 0.99 * free.fps);
}

TEST_P(WorkSituation, ASpikeEveryTwelveSeconds) {
  for (const bool on_cpu : {true, false}) {
    Rig game = rig(k60Hz);
    game.run(120);
    for (int spike = 0; spike < 10; ++spike) {
      game.run(360);
      game.step(on_cpu ? 29 : 4, on_cpu ? 6 : 31);
      game.run(359);
    }
    EXPECT_LT(game.score_last(7200).wait_ms, 2) << on_cpu;
    EXPECT_LT(game.score_last(7200).missed_percent, 0.4) << on_cpu;
  }
}

TEST_P(WorkSituation, WorkNearOrOverBudgetKeepsItsRate) {
  for (const double periods : {0.9, 0.97, 1.0, 1.03, 1.3, 1.95, 2.05}) {
    const double ms = periods * 1000 / k60Hz.hertz;
    for (const Case& on : {with_work(k60Hz, 4, ms), with_work(k60Hz, ms, 6)}) {
      SCOPED_TRACE(testing::Message() << "CPU " << on.cpu_ms << ", GPU " << on.gpu_ms);
      const auto [paced, free] = compare(on, settled);
      EXPECT_GT(paced.fps, 0.97 * free.fps);
      EXPECT_LE(paced.latency_ms, 1.005 * free.latency_ms);
    }
  }
}

TEST_P(WorkSituation, SixHundredFramesASecond) {
  const auto [paced, free] = compare(with_work(kImmediate, 0.8, 1000 / 600.0), settled);
  EXPECT_GT(paced.fps, 0.96 * free.fps);
  EXPECT_LT(paced.latency_ms, 0.8 * free.latency_ms);
}

TEST_P(WorkSituation, StageTimesVaryWidely) {
  const auto [paced, free] = compare(kImmediate, [](Rig& game) {
    game.noise = 0.35;
    return settled(game);
  });
  EXPECT_GT(paced.fps, 0.92 * free.fps);
  EXPECT_LT(paced.latency_ms, 0.8 * free.latency_ms);
}

TEST_P(WorkSituation, TheEngineSleepsCoarsely) {
  for (const Case& on : bench::kCases) {
    const auto [paced, free] = compare(on, [](Rig& game) {
      game.noise = 0;
      game.set_timer(2 * kMillisecond);
      return settled(game);
    });
    EXPECT_GT(paced.fps, 0.98 * free.fps) << on.name;
    EXPECT_LT(paced.wait_ms, 3) << on.name;
  }
}

TEST_P(WorkSituation, ALoadingScreensOverlapIsForgotten) {
  const Case on = with_work(kImmediate, 0.6, 1.9);
  Rig game(on, config(on), seed(), {.kind = sim::EngineKind::kTwoStage, .overlap = 0.5});
  game.run(300);
  for (int frame = 0; frame < 25; ++frame) {
    const double half = game.uniform(22, 100);
    game.step(half, half);
  }
  game.run(250);
  EXPECT_LT(game.run(200).wait_ms, 1);
}

// The governor slows the GPU while it is under 80% busy, to a third of its speed at the most.
TEST_P(WorkSituation, TheGpuClocksDownWhenIdle) {
  for (const Case& on : bench::kCases) {
    const auto [paced, free] = compare(on, [&](Rig& game) {
      double speed = 1;
      game.run(10);
      for (int frame = 0; frame < 3000; ++frame) {
        game.step(on.cpu_ms, on.gpu_ms / speed);
        const auto recent = game.last(2);
        const auto busy = static_cast<double>(recent[1].stages[TACTUS_STAGE_GPU].work) /
                          static_cast<double>(recent[1].ready() - recent[0].ready());
        speed = std::clamp(speed * (1 + 0.1 * (busy - 0.8)), 1 / 3.0, 1.0);
      }
      return game.score_last(2000);
    });
    EXPECT_GT(paced.fps, 0.97 * free.fps) << on.name;
    EXPECT_LT(paced.latency_ms, 0.8 * free.latency_ms) << on.name;
  }
}

INSTANTIATE_TEST_SUITE_P(, WorkSituation, Paced::variants(), Paced::name);

}  // namespace
}  // namespace tactus::test
