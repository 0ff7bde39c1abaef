#include "runtime/launched.hpp"

namespace tactus::test {
namespace {

using testing::HasSubstr;
using Preload = Launched;

TEST_F(Preload, SeesLinkedAndLookedUpSwapsOnceEach) {
  const Outcome outcome = run(tactus_run() + Arguments{kPlainGame, "200"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(rows(log), 200U);
  EXPECT_THAT(outcome.err, HasSubstr("200 frames"));
  EXPECT_EQ(read_file(summary), outcome.err);
}

TEST_F(Preload, SeesASwapAtAGivenVblank) {
  EXPECT_EQ(run(tactus_run() + Arguments{kPlainGame, "20", "oml"}).status, 0);
  EXPECT_EQ(rows(log), 20U);
}

TEST_F(Preload, TheSummaryComparesOnlyWithALikeObservedRun) {
  const Arguments game{kPlainGame, "20"};
  const Arguments cap{"--fps", "50"};
  EXPECT_THAT(run(tactus_run(cap) + game).err, HasSubstr("run the program once with --observe"));
  run(tactus_run({"--observe"}) + game);
  EXPECT_THAT(run(tactus_run(cap) + game).err, HasSubstr("The last such run had OpenGL"));
  run(tactus_run(cap + Arguments{"--observe"}) + game);
  EXPECT_THAT(run(tactus_run(cap) + game).err, HasSubstr("the last run with --observe had"));
}

TEST_F(Preload, ALogOfAnyNameCanBeRecordedAgain) {
  const std::string other = folder / "frames.log";
  for (const std::size_t frames : {20, 10}) {
    run({kTactus, "run", "--log", other, "--", kPlainGame, std::to_string(frames)});
    EXPECT_EQ(rows(other), frames);
  }
}

TEST_F(Preload, OnlyThePacedWindowsSwapIntervalCounts) {
  run(tactus_run() + Arguments{kPlainGame, "50", "vsync_off"});
  EXPECT_THAT(read_file(log), HasSubstr(",immediate,"));
  run(tactus_run() + Arguments{kPlainGame, "50", "side_vsync_off"});
  EXPECT_EQ(rows(log), 50U);
  EXPECT_THAT(read_file(log), testing::Not(HasSubstr(",immediate,")));
}

TEST_F(Preload, ACapIsNeverExceeded) {
  const auto begin = std::chrono::steady_clock::now();
  EXPECT_EQ(run(tactus_run({"--fps", "72.5"}) + Arguments{kPlainGame, "20"}).status, 0);
  EXPECT_GT(std::chrono::steady_clock::now() - begin, std::chrono::milliseconds(240));
}

TEST_F(Preload, EachProcessOfALauncherScriptGetsItsOwnLog) {
  run(tactus_run() + Arguments{kPlainGame, "30"});
  run(tactus_run() + Arguments{"sh", "-c", "cd /; \"$0\" 10; \"$0\" 20", kPlainGame});
  EXPECT_EQ(rows(log), 10U);
  std::vector<std::size_t> others;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    if (entry.is_regular_file() && entry.path() != log) others.push_back(rows(entry));
  }
  EXPECT_THAT(others, testing::ElementsAre(20U));
}

TEST_F(Preload, TheEarlierLogStaysUnlessAFrameIsPresented) {
  run(tactus_run() + Arguments{kPlainGame, "30"});
  const std::string earlier = read_file(log);
  EXPECT_EQ(run(tactus_run() + Arguments{"false"}).status, 1);
  EXPECT_EQ(read_file(log), earlier);
}

TEST_F(Preload, ASecondRunLeavesALogThatIsBeingWrittenAlone) {
  Child first(tactus_run({"--fps", "2"}) + Arguments{kPlainGame, "0", "endless"}, environment);
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(log) && !read_file(log).empty(); }));
  const Outcome second = run(tactus_run() + Arguments{kPlainGame, "500"});
  first.stop();
  EXPECT_THAT(second.err, testing::ContainsRegex("Log: .*game\\.[0-9]+\\.csv"));
  EXPECT_LT(rows(log), 500U);
  EXPECT_EQ(read_file(log).find('\0'), std::string::npos);
}

TEST_F(Preload, AGameWhoseMainThreadEndsFirstExitsWithItsLast) {
  const Outcome outcome = run(tactus_run() + Arguments{kPlainGame, "10", "pthread_exit"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "the other thread finished\n");
  EXPECT_EQ(rows(log), 10U);
}

TEST_F(Preload, AProgramWithNoOpenGlFindsNone) {
  EXPECT_EQ(run(tactus_run() + Arguments{kPlainGame, "0", "no_egl"}).status, 0);
}

TEST_F(Preload, ContextsThatTakeTurnsKeepTheirQueries) {
  environment["SDL_GAME_TWO_CONTEXTS"] = "1";
  const Outcome outcome = run(kOnXvfb + tactus_run() + Arguments{kSdlGame, "100"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(rows(log), 100U);
}

TEST_F(Preload, NoEscapeSequenceInANameReachesTheTerminal) {
  const std::string name =
      "\x1b[2J\xc2\x9b"
      "2Jgame";
  std::filesystem::create_symlink(kPlainGame, folder / name);
  for (const Arguments& rest :
       {Arguments{"--log", folder / (name + ".csv"), "--", folder / name, "5"},
        Arguments{"--", folder / name, "0"}, Arguments{"--", name},
        Arguments{"--fps", name, "true"}}) {
    const Outcome outcome = run(Arguments{kTactus, "run"} + rest);
    EXPECT_THAT(outcome.err + read_file(summary), HasSubstr("_[2J_2Jgame"));
    EXPECT_EQ((outcome.err + read_file(summary)).find_first_of("\x1b\x9b"), std::string::npos);
  }
}

TEST_F(Preload, AForkedChildIsLeftAlone) {
  // Paced, the child's swaps would take longer than the test may.
  const Outcome outcome = run(tactus_run({"--fps", "100"}) + Arguments{kPlainGame, "10", "fork"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(rows(log), 10U);
  EXPECT_EQ(occurrences(outcome.err, "10 frames"), 1U);
}

TEST_F(Preload, AKilledGameLeavesALogAndASummary) {
  write_file(log, "");
  Child game(tactus_run({"--fps", "500"}) + Arguments{kPlainGame, "0", "endless"}, environment);
  ASSERT_TRUE(eventually([&] {
    return rows(log) >= 20 && exists(summary) && occurrences(read_file(summary), " fps") == 1;
  }));
  kill(game.id(), SIGKILL);
  EXPECT_TRUE(eventually([&] { return occurrences(game.err(), " fps") == 1; }));
  EXPECT_EQ(run({kTactus, "analyze", log}).status, 0);
}

TEST_F(Preload, TheGameRunsOnWhenNothingCanBeWritten) {
  environment["XDG_STATE_HOME"] = write_file(folder / "file", "");
  environment["TACTUS_LOG"] = folder / "absent/log.csv";
  environment["TACTUS_FPS"] = "72,5";
  const Outcome outcome = run({kTactus, "run", "--", kPlainGame, "10"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("No log: cannot write"));
  EXPECT_THAT(outcome.err, HasSubstr("TACTUS_FPS was ignored"));
}

TEST_F(Preload, DoesNothingUnlessAskedFor) {
  EXPECT_EQ(run(tactus_run() + Arguments{"env", "-u", "TACTUS", kPlainGame, "10"}).status, 0);
  EXPECT_FALSE(std::filesystem::exists(log));
}

TEST_F(Preload, WorksFromAPathWithSpaces) {
  run({install_in(folder / "My Games"), "run", "--log", log, "--", kPlainGame, "10"});
  EXPECT_EQ(rows(log), 10U);
}

TEST_F(Preload, FollowsSdlThroughGlxAndANewContext) {
  const Outcome outcome = run(kOnXvfb + tactus_run() + Arguments{kSdlGame, "20", "20"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(rows(log), 40U);
  EXPECT_GT(rows_with("TactusGpuEndMs"), 0U);
}

TEST_F(Preload, GetsDisplayTimesThroughEglOnWayland) {
  environment["SDL_VIDEODRIVER"] = "wayland";
  const Outcome outcome = run(kOnMutter + tactus_run() + Arguments{kSdlGame, "40", "10"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_GT(rows_with("TactusDisplayMs"), 0U);
}

}  // namespace
}  // namespace tactus::test
