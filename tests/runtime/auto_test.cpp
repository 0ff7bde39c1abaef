// <tactus/auto.h>, in programs that link it.

#include "runtime/launched.hpp"

namespace tactus::test {
namespace {

using testing::HasSubstr;

const std::string kAutoGame = kBin / "layer_auto_game";
const std::string kAutoEngine = kBin / "layer_auto_engine";

class Auto : public Launched {
 protected:
  Auto() { environment["XDG_RUNTIME_DIR"] = folder.path(); }

  std::string output_of(const Arguments& command) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out + outcome.err;
  }
};

TEST_F(Auto, SeesLinkedAndLookedUpSwapsAndPrintsNothing) {
  for (const char* how : {"linked", "looked_up"}) {
    EXPECT_EQ(output_of({kAutoGame, "30", how}),
              "Tactus sees the frames through OpenGL; last frame 30\n");
  }
  EXPECT_FALSE(exists(summary));
}

TEST_F(Auto, AFrameworkThatOwnsTheLoopGetsTheFramesThatBeginInItsSwaps) {
  // One frame began before the first swap was seen, and one stands for that swap.
  EXPECT_THAT(output_of({kAutoGame, "30", "own_loop"}), HasSubstr("OpenGL; last frame 31\n"));
}

TEST_F(Auto, ItsPacerCanBeRecorded) {
  output_of({kAutoGame, "30", "record", log});
  EXPECT_GE(rows_with("MsInPresentAPI"), 28U);
}

TEST_F(Auto, ALookupInALibrarysConstructorRunsNoOtherConstructor) {
  const std::string plug_in = TACTUS_ORDERED_PLUG_IN;
  EXPECT_THAT(output_of({kAutoGame, "5", "load", plug_in}), HasSubstr("constructed in order"));
  EXPECT_THAT(output_of(tactus_run() + Arguments{kPlainGame, "5", "load", plug_in}),
              HasSubstr("constructed in order"));
}

TEST_F(Auto, WithNoGraphicsItKeepsTimeAndSaysWhy) {
  EXPECT_THAT(output_of({kAutoGame, "30", "no_graphics"}), HasSubstr("no present has been seen"));
  environment["TACTUS_DISABLE"] = "1";
  EXPECT_THAT(output_of({kAutoGame, "30"}), HasSubstr("TACTUS_DISABLE is set"));
}

TEST_F(Auto, WithNoFolderToWriteInItSaysSo) {
  for (const char* name : {"XDG_RUNTIME_DIR", "XDG_STATE_HOME", "HOME"})
    environment[name] = "/dev/null";
  EXPECT_THAT(output_of({kAutoGame, "5", "no_graphics"}), HasSubstr("no folder to write in"));
}

TEST_F(Auto, ChildProcessesGetTheSameEnvironment) {
  const std::string before = output_of({"env"});
  EXPECT_THAT(output_of({kAutoGame, "5", "env"}), testing::EndsWith("last frame 5\n" + before));
}

TEST_F(Auto, AForkedChildRunsOnUnpaced) {
  EXPECT_THAT(output_of({kAutoGame, "10", "fork"}), HasSubstr("last frame 10"));
}

TEST_F(Auto, UnderTactusRunThereIsOneSession) {
  for (const char* how : {"linked", "looked_up"}) {
    const std::string said = output_of(tactus_run() + Arguments{kAutoGame, "60", how});
    EXPECT_THAT(said, HasSubstr("OpenGL; last frame 60"));
    EXPECT_THAT(said, HasSubstr("through the game's own calls to Tactus"));
    EXPECT_EQ(occurrences(said, "tactus: "), 1U) << said;
    EXPECT_EQ(rows(log), 60U);
  }
}

TEST_F(Auto, ACallThatComesTooLateLeavesThePacingToTactusRun) {
  const std::string said = output_of(tactus_run() + Arguments{kAutoGame, "30", "late_init"});
  EXPECT_THAT(said, HasSubstr("paces the program from outside"));
  EXPECT_EQ(rows(log), 31U);
}

TEST_F(Auto, VulkanIsSeenOnX11) {
  EXPECT_THAT(output_of(kOnXvfb + Arguments{kAutoEngine, "30"}), HasSubstr("through Vulkan"));
}

TEST_F(Auto, AnEngineWithARenderThreadLosesItsQueue) {
  for (const Arguments& marks : {Arguments{}, Arguments{"marks"}}) {
    EXPECT_TRUE(
        eventually([&] { return share_queued({}, Arguments{kAutoEngine, "180"} + marks) < 0.25; }));
    EXPECT_EQ(occurrences(read_file(summary), "through the game's own calls"), 1U);
  }
  EXPECT_TRUE(eventually([&] { return share_queued({"--observe"}, {kAutoEngine, "90"}) > 0.75; }));
}

}  // namespace
}  // namespace tactus::test
