#include <limits>

#include "library/pacing/rig.hpp"

namespace tactus::test {
namespace {

class ReportSituation : public Paced {
 protected:
  static void expect_paced_at_full_rate(const Case& on, const Rig::Filter& filter) {
    SCOPED_TRACE(on.name);
    const auto [paced, free] = compare(on, [&](Rig& game) {
      game.filter = filter;
      return settled(game);
    });
    EXPECT_GT(paced.fps, 0.96 * free.fps);
    EXPECT_LT(paced.wait_ms, 0.5 * free.wait_ms);
  }
};

bool is_stage(const Report& report, tactus_stage stage) {
  return report.kind == Report::kStage && report.stage == stage;
}

Rig::Filter losing(tactus_stage stage) {
  return [stage](Ns&, Report& report) { return !is_stage(report, stage); };
}

TEST_P(ReportSituation, TheCpuIsNeverReported) {
  for (const Case& on : bench::kCases) expect_paced_at_full_rate(on, losing(TACTUS_STAGE_GAME));
}

TEST_P(ReportSituation, TheGpuIsNeverReported) {
  for (const Case& on : bench::kCases) expect_paced_at_full_rate(on, losing(TACTUS_STAGE_GPU));
}

TEST_P(ReportSituation, OnlyPresentCallsAndFlipsAreReported) {
  for (const Case& on : bench::kCases) {
    expect_paced_at_full_rate(on, [](Ns&, Report& report) {
      if (is_stage(report, TACTUS_STAGE_GAME)) {
        report = {Report::kPresent, report.frame_id, report.end, report.end};
      }
      return report.kind != Report::kStage;
    });
  }
}

TEST_P(ReportSituation, OnlyFlipsAreReported) {
  const Rig::Filter flips = [](Ns&, Report& report) { return report.kind == Report::kDisplayed; };
  expect_paced_at_full_rate(k60Hz, flips);
  for (const Case& on : {k144Hz, kVariable, kImmediate, with_work(k60Hz, 4, 22)}) {
    const auto [paced, free] = compare(on, [&](Rig& game) {
      game.filter = flips;
      return settled(game);
    });
    EXPECT_GT(paced.fps, 0.96 * free.fps) << on.name;
  }
}

TEST_P(ReportSituation, OnlyVblanksStandInForFlips) {
  expect_paced_at_full_rate(k60Hz, [](Ns&, Report& report) {
    if (report.kind == Report::kDisplayed) report.kind = Report::kVblank;
    return true;
  });
}

TEST_P(ReportSituation, AMiddleStageIsNeverReported) {
  for (const Case& on : bench::kCases) {
    expect_paced_at_full_rate(on, [](Ns&, Report& report) {
      if (is_stage(report, TACTUS_STAGE_GAME)) report.end = (report.begin + report.end) / 2;
      return true;
    });
  }
}

// The CPU's time is told as a game and a render stage that run side by side for half of it.
TEST_P(ReportSituation, StagesOverlapWithinAFrame) {
  for (const Case& on : bench::kCases) {
    const auto [paced, free] = compare(on, [](Rig& game) {
      game.filter = [&](Ns& arrival, Report& report) {
        if (!is_stage(report, TACTUS_STAGE_GAME)) return true;
        const Ns quarter = (report.end - report.begin) / 4;
        game.send(arrival, {Report::kStage, report.frame_id, report.end, report.begin + quarter,
                            TACTUS_STAGE_RENDER});
        arrival = report.end -= quarter;
        return true;
      };
      return settled(game);
    });
    EXPECT_GT(paced.fps, 0.96 * free.fps) << on.name;
    EXPECT_LT(paced.wait_ms, 1.5) << on.name;
  }
}

TEST_P(ReportSituation, GpuReportsArriveFramesLate) {
  for (const Case& on : bench::kCases) {
    expect_paced_at_full_rate(on, [](Ns& arrival, Report& report) {
      if (is_stage(report, TACTUS_STAGE_GPU)) arrival += 25 * kMillisecond;
      return true;
    });
  }
}

TEST_P(ReportSituation, SomeReportsAreLost) {
  for (const Case& on : bench::kCases) {
    expect_paced_at_full_rate(
        on, [random = std::mt19937(seed())](Ns&, Report&) mutable { return random() % 10 != 0; });
  }
}

TEST_P(ReportSituation, ReportsComeOutOfOrder) {
  for (const Case& on : bench::kCases) {
    expect_paced_at_full_rate(on, [random = std::mt19937(seed())](Ns& arrival, Report&) mutable {
      if (random() % 10 == 0) arrival += 30 * kMillisecond;
      return true;
    });
  }
}

TEST_P(ReportSituation, NonsenseIsCountedAndChangesNothing) {
  constexpr Ns kLeast = std::numeric_limits<Ns>::min();
  constexpr Ns kMost = std::numeric_limits<Ns>::max();
  for (const Case& on : bench::kCases) {
    Rig clean = rig(on);
    Rig noisy = rig(on);
    std::uint64_t sent = 0;
    noisy.filter = [&](Ns& arrival, Report& good) {
      const auto send = [&](Ns when, std::uint64_t id, Ns begin, Ns end) {
        noisy.send(when, {good.kind, id, end, begin, good.stage});
        ++sent;
      };
      send(arrival, 0, good.begin, good.end);
      send(arrival, good.frame_id + 1000, good.begin, good.end);
      send(arrival, good.frame_id, kLeast, kMost);
      send(arrival, good.frame_id, kMost, kLeast);
      send(arrival, good.frame_id, good.begin - kSecond, good.end - kSecond);
      send(arrival, good.frame_id, good.begin, good.end + 3600 * kSecond);
      noisy.send(arrival, good);
      ++sent;  // It is about to be repeated.
      return true;
    };
    clean.run(500);
    noisy.run(500);
    noisy.filter = nullptr;
    EXPECT_EQ(noisy.run(10).latency_ms, clean.run(10).latency_ms) << on.name;
    EXPECT_EQ(noisy.status().ignored_reports, sent) << on.name;
    EXPECT_EQ(clean.status().ignored_reports, 0U) << on.name;
  }
}

TEST_P(ReportSituation, ATimeInTheNearFutureCostsLittle) {
  for (const Case& on : bench::kCases) {
    expect_paced_at_full_rate(on, [count = 0](Ns&, Report& report) mutable {
      if (++count % 700 == 0) report.end += 5 * kSecond;
      return true;
    });
  }
}

TEST_P(ReportSituation, AFirstReportFromTheFutureIsNotBelieved) {
  Rig game = rig(kImmediate);
  game.filter = [](Ns&, Report& report) {
    if (report.frame_id == 1 && is_stage(report, TACTUS_STAGE_GPU)) report.end += 5 * kSecond;
    return true;
  };
  game.run(50);
  for (const Frame& frame : game.last(50)) EXPECT_LT(frame.delta, 50 * kMillisecond);
  EXPECT_EQ(game.status().ignored_reports, 1U);
}

TEST_P(ReportSituation, TheProcessIsSuspendedForAnHour) {
  for (const Case& on : bench::kCases) {
    Rig game = rig(on);
    const Score before = settled(game);
    game.step(3'600'000, on.gpu_ms);
    game.run(3);
    const Score after = game.run(200);
    EXPECT_GT(after.fps, 0.98 * before.fps) << on.name;
    EXPECT_LT(after.wait_ms, 3) << on.name;
    EXPECT_LT(std::abs(game.score_last(210).drift_ms), 100) << on.name;
  }
}

TEST(StalledEngine, IsNotTakenForAWaitOfOurs) {
  Pacer pacer(k60Hz.config());
  const Ns period = to_ns(period_of(k60Hz.hertz));
  Ns now = 0;
  for (int frame = 0; frame < 400; ++frame) {
    now = pacer.next_start(now) + (frame == 300 ? 5 * kSecond : 0);
    const std::uint64_t id = pacer.begin_frame(now).id;
    pacer.report_stage(id, TACTUS_STAGE_GPU, now, now + 5 * kMillisecond);
    now = ((now + 5 * kMillisecond) / period + 1) * period;
    pacer.report_displayed(id, now);
  }
  EXPECT_EQ(pacer.status().reason, TACTUS_REASON_VBLANK);
}

INSTANTIATE_TEST_SUITE_P(, ReportSituation, Paced::variants(), Paced::name);

}  // namespace
}  // namespace tactus::test
