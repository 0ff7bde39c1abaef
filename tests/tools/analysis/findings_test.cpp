#include "tools/analysis/findings.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "tools/analysis/runs.hpp"

namespace tactus::analysis {
namespace {

using sim::Mode;
using test::captured;
using test::light_game;
using testing::Contains;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

std::vector<Finding> findings_of(const Run& run) {
  const Series series = derive_series(run);
  return diagnose(run, series, measure(run, series));
}

std::set<std::string> ids_of(const Run& run) {
  std::set<std::string> ids;
  for (const Finding& finding : findings_of(run)) ids.insert(finding.id);
  return ids;
}

std::set<std::string> ids_of(const sim::Settings& settings) {
  return ids_of(captured(settings));
}

Finding finding_of(const Run& run, const std::string& id) {
  const std::vector<Finding> findings = findings_of(run);
  return findings.at(std::ranges::find(findings, id, &Finding::id) - findings.begin());
}

sim::Settings with_work(sim::Settings settings, tactus_stage stage, double ms) {
  settings.workload.costs.stage_ms[stage] = ms;
  return settings;
}

sim::Settings capped(double fps) {
  sim::Settings settings = light_game(Mode::kUnpaced);
  settings.engine.max_fps = fps;
  return settings;
}

/// A loop that presents at the tick after the one that it dequeues, and so always comes back a
/// little late. It skips the ticks that it thinks it has missed.
Run tick_loop(bool rounds_lateness_up, double work_ms) {
  const Ns period = to_ns(period_of(60));
  const Ns work = from_ms(work_ms);
  Run run;
  for (Ns tick = 0, now = 0; run.frames.size() < 300;) {
    tick += period;
    const Ns lateness = std::max<Ns>(0, now - tick);
    tick += (lateness + (rounds_lateness_up ? period - 1 : 0)) / period * period;
    Frame frame{.start = std::max(now, tick), .fate = Fate::kDisplayed};
    frame.stages[TACTUS_STAGE_GAME] = {frame.start, frame.start + work, work};
    frame.displayed = tick + (work / period + 1) * period;
    run.frames.push_back(frame);
    now = frame.displayed + 50 * kMicrosecond;
  }
  return run;
}

TEST(Findings, NoneOnAWellPacedGame) {
  for (const double hertz : {59.95, 60.0, 120.0, 143.91}) {
    for (const Mode mode : {Mode::kAdaptive, Mode::kSlack}) {
      for (int seed = 1; seed <= 3; ++seed) {
        sim::Settings settings = light_game(mode);
        settings.display.refresh_hz = hertz;
        settings.pacer.target_slack_ms = 3;
        settings.workload.seed = seed;
        settings.workload.noise = 0.04 * seed;
        EXPECT_THAT(ids_of(settings), IsEmpty()) << hertz << " Hz, seed " << seed;
      }
    }
  }
}

TEST(Findings, AreTheSameInARunLongEnoughForThreads) {
  sim::Settings settings = light_game(Mode::kUnpaced);
  settings.frames = 60'000;
  settings.workload.hitches = {{.frame = 55'000, .ms = 60}};
  EXPECT_THAT(ids_of(settings), UnorderedElementsAre("full-queue", "jitter", "hitches"));
}

TEST(Findings, NoneOnSteadyFrameTimes) {
  for (const double time : {4.0, 6.94, 16.667, 17.24, 25.0}) {
    EXPECT_THAT(ids_of(test::run_of_frame_times(test::noisy(2000, time, 0.05 * time))), IsEmpty());
  }
}

TEST(Findings, HalfRateWhenLatenessIsRoundedUp) {
  EXPECT_THAT(ids_of(tick_loop(true, 4)), UnorderedElementsAre("half-rate"));
  EXPECT_EQ(finding_of(tick_loop(true, 4), "half-rate").severity, Severity::kCritical);
  EXPECT_THAT(ids_of(tick_loop(false, 4)), IsEmpty());
}

TEST(Findings, HalfRateNotWhenTheWorkNeedsTwoRefreshes) {
  EXPECT_THAT(ids_of(tick_loop(false, 20)), UnorderedElementsAre("cpu-bound"));
  sim::Settings settings = with_work(capped(30), TACTUS_STAGE_GPU, 22);
  EXPECT_THAT(ids_of(settings), Not(Contains("half-rate")));
}

TEST(Findings, HalfRateIsNoFaultWhereItWasChosen) {
  const auto expect_cap = [](const tactus::Run& run, const char* sign) {
    EXPECT_THAT(ids_of(run), UnorderedElementsAre("half-rate-cap")) << sign;
    EXPECT_THAT(finding_of(run, "half-rate-cap").summary, testing::HasSubstr(sign));
    EXPECT_FALSE(finding_of(run, "half-rate-cap").fault());
  };
  auto run = tick_loop(true, 4);
  run.max_fps = 60;
  EXPECT_THAT(ids_of(run), UnorderedElementsAre("half-rate"));
  run.max_fps = 30;
  expect_cap(run, "capped");
  run.max_fps = 0;
  run.swap_interval = 2;
  expect_cap(run, "swap interval");
  run.swap_interval = 0;
  for (Frame& frame : run.frames) frame.vblanks_asked = 2;  // As in a paced game's recording.
  expect_cap(run, "capped");

  // A driver's cap sleeps in the present call, so the CPU's time looks like work that fits.
  run = tick_loop(true, 4);
  run.cpu_time_includes_waits = true;
  for (Frame& frame : run.frames) frame.start -= 8 * kMillisecond;
  expect_cap(run, "clear of any vblank");

  run = tick_loop(true, 4);
  for (Ns ahead = 0; Frame & frame : run.frames) frame.start -= ahead += 3 * kMicrosecond;
  expect_cap(run, "drift");

  sim::Settings paced = capped(30);
  paced.mode = Mode::kAdaptive;
  run = captured(paced);
  run.max_fps = 0;
  expect_cap(run, "clear of any vblank");
}

TEST(Findings, HalfRateIsOnlySuspectedFromFrameTimes) {
  const auto run = test::run_of_frame_times(test::noisy(300, 33.333, 0.3));
  EXPECT_FALSE(finding_of(run, "half-rate").fault());
  EXPECT_THAT(ids_of(test::run_of_frame_times(test::noisy(300, 31, 0.3))), IsEmpty());
}

TEST(Findings, HalfRateNeedsFlipsToBeAFault) {
  auto run = tick_loop(true, 4);
  for (Frame& frame : run.frames) frame = {.start = frame.start, .stages = frame.stages};
  EXPECT_FALSE(finding_of(run, "half-rate").fault());
  run.refresh_period_ns = period_of(60);  // A cap of 30 gives just these frames.
  EXPECT_FALSE(finding_of(run, "half-rate").fault());
}

TEST(Findings, RateMismatchWhenACapBeats) {
  EXPECT_THAT(ids_of(capped(58)), UnorderedElementsAre("rate-mismatch"));
  EXPECT_THAT(finding_of(captured(capped(58)), "rate-mismatch").summary,
              testing::HasSubstr("2.0 times a second"));
  EXPECT_THAT(ids_of(capped(59.8)), Contains("rate-mismatch"));
  EXPECT_THAT(ids_of(capped(45)), Contains("rate-mismatch"));
  EXPECT_THAT(ids_of(capped(60)), Not(Contains("rate-mismatch")));
}

TEST(Findings, RateMismatchNotWhenTheWorkOrTheDisplayExplainsTheRate) {
  sim::Settings variable = capped(58);
  variable.display.kind = TACTUS_DISPLAY_VARIABLE;
  EXPECT_THAT(ids_of(variable), IsEmpty());
  sim::Settings heavy = with_work(light_game(Mode::kUnpaced), TACTUS_STAGE_GPU, 17.3);
  heavy.workload.noise = 0;
  EXPECT_THAT(ids_of(heavy), Not(Contains("rate-mismatch")));
}

TEST(Findings, RateMismatchFromFrameTimesAlone) {
  auto steady = test::run_of_frame_times(test::noisy(600, 1e3 / 58, 0.05));
  steady.refresh_period_ns = period_of(60);
  EXPECT_THAT(ids_of(steady), UnorderedElementsAre("rate-mismatch"));

  std::vector regular(600, 1e3 / 60);
  std::vector irregular = regular;
  for (std::size_t frame = 10; frame < 600; frame += 29) regular[frame] *= 2;
  for (const std::size_t frame : {10, 30, 140, 170, 400, 410, 580}) irregular[frame] *= 2;
  EXPECT_THAT(ids_of(test::run_of_frame_times(regular)), UnorderedElementsAre("rate-mismatch"));
  EXPECT_THAT(ids_of(test::run_of_frame_times(irregular)), IsEmpty());
}

TEST(Findings, FullQueueBehindVsync) {
  for (const auto engine : {sim::EngineKind::kUnreal, sim::EngineKind::kTwoStage}) {
    sim::Settings settings = light_game(Mode::kUnpaced);
    settings.engine.kind = engine;
    EXPECT_THAT(ids_of(settings), UnorderedElementsAre("full-queue"));
  }
}

TEST(Findings, FullQueueBehindTheGpuUntilItIsPaced) {
  sim::Settings settings = with_work(light_game(Mode::kUnpaced), TACTUS_STAGE_GPU, 20);
  settings.engine.kind = sim::EngineKind::kTwoStage;
  settings.display.kind = TACTUS_DISPLAY_VARIABLE;
  settings.workload.noise = 0.03;
  EXPECT_THAT(ids_of(settings), UnorderedElementsAre("full-queue", "gpu-bound"));
  settings.mode = Mode::kAdaptive;
  EXPECT_THAT(ids_of(settings), UnorderedElementsAre("gpu-bound"));
}

TEST(Findings, ComposedIsNotMistakenForAQueue) {
  sim::Settings settings = light_game(Mode::kAdaptive);
  settings.display.compositor = true;
  EXPECT_THAT(ids_of(settings), UnorderedElementsAre("composed"));
}

TEST(Findings, JitterWhenDeltaTimeDisagreesWithTheDisplay) {
  auto run = captured(light_game(Mode::kAdaptive));
  const std::vector<double> errors = test::noisy(run.frames.size(), 0, 5);
  for (std::size_t frame = 0; frame < errors.size(); ++frame)
    run.frames[frame].delta += from_ms(errors[frame]);
  EXPECT_THAT(ids_of(run), UnorderedElementsAre("jitter"));
  EXPECT_THAT(ids_of(test::run_of_frame_times(test::noisy(600, 16, 5))),
              UnorderedElementsAre("jitter"));
}

TEST(Findings, JitterWhenAnAbsorbedHitchReachesDeltaTime) {
  sim::Settings settings = light_game(Mode::kUnpaced);
  settings.workload.hitches = {{.frame = 600, .ms = 60}};
  EXPECT_THAT(ids_of(settings), UnorderedElementsAre("full-queue", "jitter", "hitches"));
  EXPECT_FALSE(finding_of(captured(settings), "hitches").fault());
  settings.delta = sim::Delta::kSmoothed;
  EXPECT_THAT(ids_of(settings), Not(Contains("jitter")));
}

TEST(Findings, HitchesThatAreSeen) {
  sim::Settings settings = light_game(Mode::kAdaptive);
  settings.workload.hitches = {{.frame = 600, .ms = 60}};
  EXPECT_THAT(ids_of(settings), UnorderedElementsAre("hitches"));
  const Finding finding = finding_of(captured(settings), "hitches");
  EXPECT_TRUE(finding.fault());
  EXPECT_EQ(finding.frames.first, 600);
  EXPECT_LT(finding.frames.second, 610);
}

TEST(Findings, ListTheFramesThatHaveTheFault) {
  auto run = captured(light_game(Mode::kAdaptive));
  std::vector<std::uint32_t> uneven;
  for (std::uint32_t frame = 100; frame < 1100; frame += frame == 499 ? 200 : 1) {
    run.frames[frame].delta += from_ms(frame == 800 ? 9 : 4);
    uneven.push_back(frame);
  }
  const Finding finding = finding_of(run, "jitter");
  EXPECT_EQ(finding.faulty_frames, uneven);
  EXPECT_EQ(finding.worst_frame, 800);
}

TEST(Findings, TearingWithVsyncOff) {
  sim::Settings settings = capped(100);
  settings.display.kind = TACTUS_DISPLAY_IMMEDIATE;
  EXPECT_THAT(ids_of(settings), UnorderedElementsAre("tearing"));
}

TEST(Findings, WastedFramesWhenACompositorDiscardsThem) {
  sim::Settings settings = capped(150);
  settings.display = {.kind = TACTUS_DISPLAY_IMMEDIATE, .compositor = true};
  EXPECT_THAT(ids_of(settings), Contains("wasted-frames"));
  EXPECT_THAT(ids_of(settings), Not(Contains("tearing")));
}

TEST(Findings, NameTheStageThatLimitsTheRate) {
  for (const auto kind :
       {TACTUS_DISPLAY_FIXED, TACTUS_DISPLAY_VARIABLE, TACTUS_DISPLAY_IMMEDIATE}) {
    for (const tactus_stage stage : {TACTUS_STAGE_GAME, TACTUS_STAGE_RENDER, TACTUS_STAGE_GPU}) {
      sim::Settings settings = with_work(light_game(Mode::kUnpaced), stage, 22);
      settings.display.kind = kind;
      const std::set<std::string> ids = ids_of(settings);
      EXPECT_EQ(ids.contains("gpu-bound"), stage == TACTUS_STAGE_GPU) << kind << ' ' << stage;
      EXPECT_EQ(ids.contains("cpu-bound"), stage != TACTUS_STAGE_GPU) << kind << ' ' << stage;
    }
  }
}

TEST(Findings, NoBottleneckWhileEveryVblankIsMet) {
  sim::Settings settings = with_work(light_game(Mode::kUnpaced), TACTUS_STAGE_GPU, 15);
  settings.workload.noise = 0.02;
  EXPECT_THAT(ids_of(settings), Not(Contains("gpu-bound")));
}

TEST(Findings, SayWhenThereIsTooLittleToGoOn) {
  auto run = test::run_of_frame_times({16, 16, 200, 16});
  EXPECT_THAT(ids_of(run), UnorderedElementsAre("short-capture"));
  run.sampled = true;
  EXPECT_THAT(ids_of(run), UnorderedElementsAre("sampled-log"));

  const Metrics plain = measure(test::run_of_frame_times(std::vector(100, 16.0)));
  EXPECT_THAT(unchecked_findings({}, plain, {}), Contains("full-queue"));
  EXPECT_THAT(unchecked_findings({}, plain, {}), Not(Contains("hitches")));
  const auto full = captured(light_game(Mode::kAdaptive));
  EXPECT_THAT(unchecked_findings(derive_series(full), measure(full), {}), IsEmpty());
}

TEST(Findings, BlameTheStageThatLostTheMostTime) {
  auto run = test::run_of_frame_times(std::vector(600, 10.0));
  for (const auto& [frame, stage, ms] : {std::tuple(100, TACTUS_STAGE_GAME, 25),
                                         {200, TACTUS_STAGE_GAME, 25},
                                         {300, TACTUS_STAGE_GPU, 200}}) {
    run.frames[frame].frame_time = run.frames[frame].stages[stage].work = from_ms(ms);
  }
  EXPECT_THAT(finding_of(run, "hitches").remedy, testing::HasSubstr("on the GPU"));
}

TEST(Findings, SayWhenTheGpuIsCloseBehindTheCpu) {
  const auto remedy = [](double gpu_ms) {
    auto run = test::run_of_frame_times(std::vector(100, 10.0));
    for (Frame& frame : run.frames) {
      frame.stages[TACTUS_STAGE_GAME].work = from_ms(10);
      frame.stages[TACTUS_STAGE_GPU].work = from_ms(gpu_ms);
    }
    return finding_of(run, "cpu-bound").remedy;
  };
  EXPECT_THAT(remedy(9.5), testing::HasSubstr("close behind"));
  EXPECT_THAT(remedy(5), testing::HasSubstr("would not help"));
}

}  // namespace
}  // namespace tactus::analysis
