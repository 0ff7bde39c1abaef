// MangoHud, Unreal, our own recordings and exports, and plain columns.

#include "samples.hpp"

namespace tactus::capture {
namespace {

using testing::ElementsAre;

/// `unit` is that of the frame time, in ms. With an interval, a timer writes the rows.
Lines mangohud_log(double unit, double interval = 0) {
  double timer = 0;
  Lines lines = table_of("fps,frametime,cpu_load,gpu_load,elapsed", [&](const TrueFrame& f) {
    timer += interval;
    return fmt::format("{:.4f},{},20,90,{:.0f}", 1000 / f.since_present, f.since_present / unit,
                       (interval > 0 ? timer : f.present()) * 1e6);
  });
  lines.insert(lines.begin(),
               {"v1", "0.8.2", "-----SYSTEM INFO-----", "os,cpu,gpu,ram,kernel,driver",
                "Linux,A CPU,A GPU, Inc.,16,6.1,Mesa", "-----FRAME METRICS-----"});
  return lines;
}

TEST(MangoHud, ReadsMicrosecondsAndMilliseconds) {
  for (const double unit : {1.0, 0.001}) {
    const auto run = parse_capture(joined(mangohud_log(unit)), "a/game_2025-01-31_23-59-59.csv")[0];
    EXPECT_EQ(run.name, "game");
    EXPECT_FALSE(run.sampled);
    EXPECT_EQ(frame_times(run), frame_times(game_in(presentmon_1())));
    EXPECT_EQ(run.frames[1].fate, Fate::kNotKnown);
  }
}

TEST(MangoHud, RecognisesSamplesEvenAtAboutTheFrameRate) {
  for (const double interval : {100.0, 9.6, 2.0}) {
    EXPECT_TRUE(game_in(mangohud_log(1, interval)).sampled) << interval;
  }
}

TEST(MangoHud, ReadsFrameRatesAloneAsSamples) {
  const auto run = game_in(Lines{"fps,cpu_load,elapsed", "50,1,100000", "100,1,200000"});
  EXPECT_TRUE(run.sampled);
  EXPECT_THAT(frame_times(run), ElementsAre(20, 10));
  EXPECT_EQ(run.frames[1].present_begin - run.frames[0].present_begin, from_ms(100));
}

TEST(MangoHud, LeavesOutTheUptimeThatOpensALog) {
  Lines lines = mangohud_log(0.001, 100);
  lines[7] = "0.00131405,761008896,20,90,100000000";
  EXPECT_THAT(frame_times(game_in(lines)), testing::Each(testing::Lt(12)));
}

TEST(MangoHud, NamesTheCauseWhenCommasDoTwoJobs) {
  Lines lines{"fps,frametime,cpu_load,elapsed"};
  for (int i = 1; i < 9; ++i) lines.push_back(fmt::format("59,98,16,672,20,{}", i * 16'672'000));
  EXPECT_THAT(refusal_of(joined(lines)), HasSubstr("decimal mark"));
}

Lines unreal_log() {
  const std::string header = "EVENTS,Other,FrameTime,GameThreadTime,RenderThreadTime,RHIThreadTime";
  return {header,
          ",1,0,0,0,0",
          "Load;Spawn,1,16.5,8,6,0",
          ",1,17,9,7,0,3,12",
          ",1,18,10,8,0,3,13",
          ",1,19,11,9,0,3,14",
          header + ",Other,GPUTime",
          R"([HasHeaderRowAtEnd],1,[loginid],secret,[commandline]," -map="a,b"")"};
}

TEST(Unreal, ReadsColumnsThatOnlyTheLastHeaderNames) {
  const auto run = game_in(unreal_log());
  EXPECT_THAT(frame_times(run), ElementsAre(16.5, 17, 18, 19));
  EXPECT_THAT(run.notes, testing::IsEmpty());
  EXPECT_EQ(run.frames[1].start - run.frames[0].start, from_ms(16.5));
  EXPECT_EQ(run.frames[0].stages[TACTUS_STAGE_GPU].work, kUnknown);
  const auto& stages = run.frames[1].stages;
  EXPECT_EQ(stages[TACTUS_STAGE_GAME].work, from_ms(9));
  EXPECT_EQ(stages[TACTUS_STAGE_RENDER].work, from_ms(7));
  EXPECT_EQ(stages[TACTUS_STAGE_SUBMIT].work, kUnknown);
  EXPECT_EQ(stages[TACTUS_STAGE_GPU].work, from_ms(12));
}

TEST(Unreal, SkipsARowThatLostAFieldAndDoesWithoutTheFooter) {
  Lines lines = unreal_log();
  lines.resize(6);
  lines[5] = ",19,7000,9,0,3,14";
  const auto run = game_in(lines);
  EXPECT_THAT(frame_times(run), ElementsAre(16.5, 17, 18));
  EXPECT_EQ(run.skipped_rows, 1U);
}

// Later releases must go on reading this.
TEST(Recording, KeepsTheTrueStartAndDelta) {
  const auto run = game_in(
      Lines{"Application,MsBetweenPresents,FrameId,TactusStartMs,TactusStartKind,TactusDeltaMs,"
            "TactusGpuEndMs,TactusGpuWorkMs,TactusDisplayMs,TactusDiscarded,TactusDisplayKind,"
            "TactusRefreshMs",
            "engine,9,1,0,input,16,9,4,12,0,NA,NA", "engine,9,2,17,input,16.5,25,4,NA,1,fixed,16.7",
            "engine,9,5,50,input,16,NA,NA,NA,0,fixed,16.6"});
  EXPECT_EQ(run.name, "engine");
  EXPECT_EQ(run.display_kind, TACTUS_DISPLAY_FIXED);
  EXPECT_DOUBLE_EQ(run.refresh_period_ns, 16.6e6);
  EXPECT_FALSE(run.cpu_time_includes_waits);
  EXPECT_EQ(run.frames[0].displayed, from_ms(12));
  EXPECT_EQ(run.frames[1].start, from_ms(17));
  EXPECT_EQ(run.frames[1].delta, from_ms(16.5));
  EXPECT_EQ(run.frames[1].ready(), from_ms(25));
  EXPECT_EQ(run.frames[1].fate, Fate::kDiscarded);
  EXPECT_EQ(run.frames[2].fate, Fate::kNotKnown);
  EXPECT_TRUE(run.frames[2].after_gap);
}

TEST(Recording, TakesDeltasFromStartsWhereTheGameKeepsItsOwnClock) {
  const auto run = game_in(
      Lines{"TactusStartMs,TactusStartKind,TactusDeltaMs", "0,present,NA", "17,present,NA"});
  EXPECT_EQ(run.frames[1].delta, from_ms(17));
  EXPECT_TRUE(run.cpu_time_includes_waits);
}

TEST(Export, KeepsItsRunsApart) {
  const auto runs = parse_capture(R"(
run,frame,time_s,frame_time_ms,display_interval_ms,latency_ms,gpu_ms,discarded,generated
"a, b",0,0.000,16,,30,5,0,0
"a, b",1,0.016,,8,,,0,1
"a, b",2,0.016,17,8,30,5,0,0
"c",0,0.000,9,,,,1,0
)",
                                  "test.csv");
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(runs[0].name, "a, b");
  EXPECT_THAT(frame_times(runs[0]), ElementsAre(16, -1, 17));
  EXPECT_TRUE(runs[0].frames[1].generated);
  EXPECT_EQ(runs[0].frames[1].displayed, from_ms(38));
  EXPECT_EQ(runs[0].frames[2].displayed, from_ms(46));
  EXPECT_EQ(runs[0].frames[2].stages[TACTUS_STAGE_GPU].work, from_ms(5));
  EXPECT_EQ(runs[1].frames[0].fate, Fate::kDiscarded);
}

TEST(PlainColumn, ReadsFrameTimesInAnyUnit) {
  for (const char* text :
       {"16.5\n17\n16\n15", "0.0165\n0.017\n0.016\n0.015\n", "16500\n17000\n16000\n15000\n",
        "16.5 ms\n17 ms\n16ms\n15ms\n", "Frame time, run 3\n\ndt\n16.5\n17\n16\n15\n",
        "16,5\n17,0\n16,0\n15,0\n", "Frame times of my loop\n16.5\n17\n16\n15\n",
        "My run\n\n16.5\n17\n16\n15\n", "frame_times\n16.5\n17\n16\n15\n", "ms\n16.5\n17\n16\n15\n",
        "dt (ns)\n16.5e6\n17e6\n16e6\n15e6\n", "Frame time (µs)\n16500\n17000\n16000\n15000\n",
        "frame,frame_time_s,x\n1,0.0165,a\n2,0.017,b\n3,0.016,c\n4,0.015,d\n"}) {
    EXPECT_THAT(frame_times(game_in(text)), ElementsAre(16.5, 17, 16, 15)) << text;
  }
}

TEST(PlainColumn, BelievesANamedUnitAndOwnsUpToAGuess) {
  EXPECT_THAT(frame_times(game_in("frame_time_ms\n500\n600\n700\n")), ElementsAre(500, 600, 700));
  EXPECT_THAT(game_in("16\n17\n15\n14\n").notes,
              Contains(HasSubstr("frame times in milliseconds")));
}

TEST(PlainColumn, ReadsTimestamps) {
  for (const char* text :
       {"100\n116\n133\n148\n", "5.1\n5.116\n5.133\n5.148\n",
        "Frame, Time (ms)\n 1, 0.000\n 2, 16.000\n 3, 33.000\n 4, 48.000\n",
        "timestamp_us\n1700000000000000\n1700000000016000\n1700000000033000\n1700000000048000\n"}) {
    EXPECT_THAT(frame_times(game_in(text)), ElementsAre(-1, 16, 17, 15)) << text;
  }
}

TEST(PlainColumn, MakesNoLongFrameOfADamagedTimestamp) {
  for (const char* damage : {"7048", "4", "x"}) {
    const auto run = game_in(Lines{"0", "16", "32", damage, "64", "80", "96", "112", "128", "144"});
    EXPECT_THAT(frame_times(run), ElementsAre(-1, 16, 16, -1, 16, 16, 16, 16, 16)) << damage;
    EXPECT_THAT(run.notes, Contains(HasSubstr("line 4")));
  }
}

TEST(PlainColumn, ReadsWorkAndRecognisesPolls) {
  const std::string header = "time_s,frame_time_ms,cpu_ms,gpu_ms";
  const auto run = game_in(Lines{header, "0,16,4,9", "0.017,17,5,9", "0.032,15,4,9"});
  EXPECT_FALSE(run.sampled);
  EXPECT_EQ(run.frames[1].stages[TACTUS_STAGE_GAME].work, from_ms(5));
  EXPECT_TRUE(game_in(Lines{header, "0,16,4,9", "1,17,5,9", "2,15,4,9"}).sampled);
}

}  // namespace
}  // namespace tactus::capture
