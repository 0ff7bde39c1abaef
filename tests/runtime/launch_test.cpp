#include "runtime/launched.hpp"

namespace tactus::test {
namespace {

using testing::HasSubstr;
using Launch = Launched;

TEST_F(Launch, PassesArgumentsThroughUntouched) {
  const Outcome outcome = run(
      tactus_run() + Arguments{"printf", "<%s>", "--fps", "", "--", "[a,b]", "a b", "demo", "-h"});
  EXPECT_EQ(outcome.out, "<--fps><><--><[a,b]><a b><demo><-h>");
}

TEST_F(Launch, TheDoubleDashMayBeLeftOut) {
  EXPECT_EQ(run({kTactus, "run", "--observe", "echo", "--", "--fps", "[a,b]", "-h"}).out,
            "-- --fps [a,b] -h\n");
  EXPECT_EQ(run({kTactus, "run", "echo", "--log", log}).out, "--log " + log + "\n");
}

TEST_F(Launch, VariablesMayComeBeforeTheProgram) {
  const Arguments command{"A=1=2", "B=/x y", "TACTUS_FPS=5", "printenv", "A", "B", "TACTUS_FPS"};
  EXPECT_EQ(run(tactus_run({"--fps", "60"}) + command).out, "1=2\n/x y\n60\n");
  const std::string odd = folder / "a=b";
  create_symlink(std::filesystem::path("/bin/echo"), odd);
  EXPECT_EQ(run(tactus_run() + Arguments{odd, "C=3"}).out, "C=3\n");
}

TEST_F(Launch, TheProgramKeepsItsProcessIdStatusAndSignals) {
  EXPECT_EQ(run(tactus_run() + Arguments{"sh", "-c", "exit 42"}).status, 42);
  Child child(tactus_run() + Arguments{"sh", "-c", "echo $$; exec sleep 100"}, environment);
  ASSERT_TRUE(eventually([&] { return child.out().ends_with('\n'); }));
  EXPECT_EQ(std::stoi(child.out()), child.id());
  EXPECT_EQ(child.stop(SIGUSR1).status, 128 + SIGUSR1);
}

TEST_F(Launch, LeavesTheProgramNoDescriptorsAndNoSignalSettings) {
  const Arguments look{"sh", "-c", "ls /proc/self/fd; grep -E '^Sig(Blk|Ign)' /proc/self/status"};
  EXPECT_EQ(run(tactus_run() + look).out, run(look).out);
}

TEST_F(Launch, AppendsToThePreloadListOnceAndKeepsTheDataFolders) {
  if (!kSanitizerRuntime.empty()) GTEST_SKIP() << "the sanitizer must head the list";
  environment["LD_PRELOAD"] = "libm.so.6";
  environment["XDG_DATA_DIRS"] = std::nullopt;
  const Arguments show{"printenv", "LD_PRELOAD", "XDG_DATA_DIRS"};
  const std::string once = run(tactus_run() + show).out;
  EXPECT_THAT(once, testing::MatchesRegex("libm.so.6:/[^:]*libtactus_runtime.so\n"
                                          "/[^:]*/share:/usr/local/share:/usr/share\n"));
  EXPECT_EQ(run(Arguments{kTactus, "run", "--"} + tactus_run() + show).out, once);
}

TEST_F(Launch, ThePreloadGoesBeforeMangoHuds) {
  const std::string list = kSanitizerRuntime + " libm.so.6 /x/libMangoHud_dlsym.so:libMangoHud.so";
  EXPECT_THAT(run(tactus_run() + Arguments{"LD_PRELOAD=" + list, "printenv", "LD_PRELOAD"}).out,
              testing::ContainsRegex("libm.so.6 /[^:]*runtime.so:/x/libMangoHud_dlsym.so:libMan"));
}

TEST_F(Launch, ReflexSetsProtonsVariablesUnlessTheUserHas) {
  environment["DXVK_ENABLE_NVAPI"] = "0";
  const Arguments show{"printenv", "PROTON_FORCE_NVAPI", "DXVK_ENABLE_NVAPI"};
  EXPECT_EQ(run(tactus_run({"--reflex"}) + show).out, "1\n0\n");
}

TEST_F(Launch, SaysSoWhenNothingWasPresented) {
  Child child(tactus_run() + Arguments{"true"}, environment);
  EXPECT_TRUE(eventually([&] { return occurrences(child.err(), "no frame was seen") == 1; }));
  EXPECT_THAT(read_file(summary), HasSubstr("true: not paced"));
}

TEST_F(Launch, RefusesWrongUsage) {
  for (const char* fps : {"0.5", "-5", "nan", "1e9", "fast"}) {
    EXPECT_EQ(run(tactus_run({"--fps", fps}) + Arguments{"true"}).status, 2) << fps;
  }
  EXPECT_EQ(run(tactus_run({"--unknown"}) + Arguments{"true"}).status, 2);
  EXPECT_EQ(run({kTactus, "run"}).status, 2);
  EXPECT_EQ(run({kTactus, "run", "--"}).status, 2);
  EXPECT_THAT(run({kTactus, "run", "--fsp", "60", "true"}).err, HasSubstr("--fsp: no such option"));
  EXPECT_THAT(run(tactus_run() + Arguments{"--fps", "60", "true"}).err, HasSubstr("before the --"));
}

TEST_F(Launch, SaysWhyAProgramCannotStartAlsoWhereSteamWouldHideIt) {
  const std::filesystem::path script = write_file(folder / "start", "#!/bin/sh\r\ntrue\r\n");
  permissions(script, std::filesystem::perms::owner_all);
  EXPECT_THAT(run(tactus_run() + Arguments{script}).err, HasSubstr("Windows line endings"));
  const Outcome outcome =
      run(Arguments{"env", "-C", folder.path()} + tactus_run() + Arguments{"start"});
  EXPECT_THAT(outcome.err, HasSubstr("write ./start"));
  EXPECT_EQ(read_file(summary), outcome.err);
}

TEST_F(Launch, AMistakeCostsNoFile) {
  write_file(log, "precious");
  const Outcome missing = run(tactus_run() + Arguments{"no-such-game"});
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, HasSubstr("cannot run no-such-game"));
  EXPECT_THAT(run(tactus_run() + Arguments{"cat", log}).err, HasSubstr("also part of the command"));
  EXPECT_EQ(read_file(log), "precious");
  EXPECT_THAT(run(tactus_run() + Arguments{"true"}).err, HasSubstr("no recording"));
  EXPECT_EQ(read_file(log), "precious");
  write_file(log, "frame_time_ms\n16\n17\n");
  EXPECT_THAT(run(tactus_run() + Arguments{"true"}).err, HasSubstr("no recording"));
  EXPECT_EQ(read_file(log), "frame_time_ms\n16\n17\n");
  const std::string wrapper = write_file(folder / "wrapper", "#!/bin/sh");
  EXPECT_THAT(run({kTactus, "run", "--log", wrapper, "--", "true"}).err, HasSubstr("no recording"));
  EXPECT_EQ(read_file(wrapper), "#!/bin/sh");
  EXPECT_THAT(run({kTactus, "run", "--log", folder / "absent/log.csv", "--", "true"}).err,
              HasSubstr("cannot write"));
}

TEST_F(Launch, WithoutTheLayerTheProgramRunsAndTheUserIsToldHowToGetIt) {
  const std::string tactus = install_in(folder / "prefix");
  remove_all(folder / "prefix/lib");
  write_file(log, "Application,TactusStartMs,\n");
  const Outcome outcome = run({tactus, "run", "--log", log, "--", "echo", "ran"});
  EXPECT_EQ(read_file(log), "Application,TactusStartMs,\n");
  EXPECT_EQ(outcome.out, "ran\n");
  EXPECT_THAT(outcome.err, HasSubstr("-DTACTUS_BUILD_LAYER=ON"));
  EXPECT_EQ(read_file(summary), outcome.err);
}

TEST_F(Launch, TheLibraryExportsAndNeedsNothingStray) {
  if (!kSanitizerRuntime.empty()) GTEST_SKIP() << "a sanitizer needs the shared C++ runtime";
  const std::string look = R"(
    cd "$0"/../lib/tactus/$(uname -m)
    nm -D --defined-only --format=just-symbols libtactus_runtime.so | grep -vE '^(egl|glX)'
    readelf -d libtactus_runtime.so | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' | grep -vE '^(lib[cm]\.so|ld-)')";
  EXPECT_EQ(run({"env", "LC_ALL=C", "sh", "-c", look, kBin}).out,
            "SDL_PollEvent\nSDL_PumpEvents\n__poll_chk\n__ppoll_chk\nclock_nanosleep\ndlsym\n"
            "epoll_wait\nglfwPollEvents\nnanosleep\npoll\nppoll\npselect\nselect\n"
            "tactus_runtime_give_way\nusleep\n"
            "vkNegotiateLoaderLayerInterfaceVersion\n");
}

TEST_F(Launch, AnOverlayThatAnswersLookupsItselfStillSeesEverySwap) {
  if (!kSanitizerRuntime.empty()) GTEST_SKIP() << "the sanitizer needs a truthful dlsym";
  environment["LD_PRELOAD"] = TACTUS_OVERLAY;
  for (const Arguments& game :
       {Arguments{kPlainGame, "20"}, Arguments{kBin / "layer_auto_game", "20", "looked_up"}}) {
    const Outcome outcome = run(tactus_run() + game);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("the overlay saw 20 swaps"));
    EXPECT_GE(rows(log), 19U);
  }
}

}  // namespace
}  // namespace tactus::test
