#include "runtime/launched.hpp"

namespace tactus::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const Arguments kEngine{kBin / "layer_engine", "game_ms=0.2", "render_ms=0.2"};
const Arguments kCube{"vkcube", "--width", "64", "--height", "64", "--c", "30"};

class Layer : public Launched {
 protected:
  /// The validation layer lies below ours, so it sees what we pass on and what we add.
  Outcome run_validated(const Arguments& command) {
    environment["VK_INSTANCE_LAYERS"] = "VK_LAYER_KHRONOS_validation";
    environment["VK_LOADER_DEBUG"] = "layer";
    Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_THAT(outcome.err, HasSubstr("Inserted device layer \"VK_LAYER_KHRONOS_validation\""));
    EXPECT_THAT(outcome.out, Not(HasSubstr("Validation")));
    return outcome;
  }
};

TEST_F(Layer, OffersOneVendorExtensionAndOnlyWhenAskedFor) {
  const std::string plain = run(tactus_run() + Arguments{"vulkaninfo"}).out;
  EXPECT_THAT(plain, HasSubstr("VK_AMD_anti_lag"));
  const std::string reflex = run(tactus_run({"--reflex"}) + Arguments{"vulkaninfo"}).out;
  EXPECT_THAT(reflex, HasSubstr("VK_NV_low_latency2"));
  EXPECT_THAT(reflex, testing::ContainsRegex("presentId *= true"));
  EXPECT_THAT(reflex, Not(HasSubstr("VK_AMD_anti_lag")));

  const Arguments unasked{"env", "-u", "TACTUS"};
  EXPECT_EQ(run(kOnXvfb + tactus_run() + unasked + kCube).status, 0);
  EXPECT_FALSE(std::filesystem::exists(log));
}

TEST_F(Layer, RecordsEveryFrameOfVkcubeOnX11) {
  const Outcome outcome = run(kOnXvfb + tactus_run({"--observe"}) + kCube);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(rows(log), 30U);
  EXPECT_GT(rows_with("TactusGpuEndMs"), 0U);
  EXPECT_THAT(outcome.err, HasSubstr("only observed"));
}

TEST_F(Layer, OneVariableTurnsItOnUnderTheHomeFolder) {
  install_in(folder / ".local");
  environment.insert({{"HOME", folder.path()}, {"XDG_DATA_HOME", std::nullopt}, {"TACTUS", "1"}});
  EXPECT_THAT(run(kOnXvfb + kCube).err, HasSubstr("30 frames"));
  // With a second copy in sight, one of them paces.
  EXPECT_EQ(occurrences(run(kOnXvfb + tactus_run() + kCube).err, "30 frames"), 1U);
}

TEST_F(Layer, IsValidThroughRecreationWithTwoSwapchainsOnWayland) {
  run_validated(kOnMutter + tactus_run() + kEngine +
                Arguments{"frames=45", "threads=1", "recreate_every=15", "second=device"});
  EXPECT_GT(rows_with("TactusDisplayMs"), 0U);
}

TEST_F(Layer, IsValidWithTwoDevices) {
  run_validated(kOnXvfb + tactus_run() + kEngine +
                Arguments{"frames=60", "recreate_every=20", "second=own"});
  EXPECT_GE(rows(log), 3U);
}

TEST_F(Layer, AntiLagMovesTheStartToInput) {
  const Outcome outcome =
      run_validated(kOnXvfb + tactus_run() + kEngine + Arguments{"frames=60", "hook=anti-lag"});
  EXPECT_EQ(occurrences(read_file(log), ",input,"), 60U);
  EXPECT_EQ(rows_with("TactusDeltaMs"), 0U);
  EXPECT_THAT(outcome.err, HasSubstr("Paced through the game's Anti-Lag calls"));
}

TEST_F(Layer, AntiLagCallsThatAllHaveIndexZeroAreEachAFrame) {
  run(kOnXvfb + tactus_run() + kEngine +
      Arguments{"frames=60", "hook=anti-lag", "misuse=no-index"});
  EXPECT_GE(occurrences(read_file(log), ",input,"), 55U);
}

TEST_F(Layer, ReflexSleepsAndReportsTimings) {
  const Outcome outcome = run_validated(kOnXvfb + tactus_run({"--reflex"}) + kEngine +
                                        Arguments{"frames=100", "hook=reflex"});
  EXPECT_THAT(outcome.err, HasSubstr("Paced through the game's Reflex calls"));
  EXPECT_GE(occurrences(read_file(log), ",input,"), 90U);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("reflex_reports=[1-9]"));
}

TEST_F(Layer, AReflexSleepWithNothingToWaitForSignalsAtOnce) {
  const Outcome outcome = run(kOnXvfb + tactus_run({"--reflex", "--observe"}) + kEngine +
                              Arguments{"frames=40", "threads=1", "hook=reflex"});
  EXPECT_THAT(outcome.out, HasSubstr("late_signals=0\n"));
}

/// A renamed second copy of the layer stands in for a driver that has the extension.
TEST_F(Layer, StandsAsideForTheDriversOwnLowLatencyMode) {
  install_in(folder / "driver");
  for (const auto& entry :
       std::filesystem::directory_iterator(folder / "driver/share/vulkan/implicit_layer.d")) {
    std::string manifest = read_file(entry);
    write_file(entry, manifest.replace(manifest.find("_pacing_"), 8, "_driver_"));
  }
  environment["XDG_DATA_DIRS"] = (folder / "driver/share").string() + ":/usr/share";
  const std::string script = R"("$@" hook=anti-lag && TACTUS_REFLEX=1 "$@" hook=reflex)";
  const Outcome outcome = run(kOnXvfb + tactus_run() + Arguments{"sh", "-c", script, "sh"} +
                              kEngine + Arguments{"frames=30"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(occurrences(outcome.err, "the driver's own low-latency mode"), 2U) << outcome.err;
  EXPECT_EQ(occurrences(outcome.err, "Paced through the game's"), 2U);
}

TEST_F(Layer, SurvivesGamesThatMisuseTheExtensions) {
  const std::string script = R"(
    for misuse in off no-sleep no-marks double-sleep no-wait; do
      TACTUS_REFLEX=0 "$@" hook=anti-lag misuse=$misuse || exit
      TACTUS_REFLEX=1 "$@" hook=reflex misuse=$misuse max_fps=400 || exit
    done)";
  const Outcome outcome = run(kOnXvfb + tactus_run() + Arguments{"sh", "-c", script, "sh"} +
                              kEngine + Arguments{"frames=40"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(occurrences(outcome.err, " frames in "), 10U);
  EXPECT_EQ(occurrences(outcome.err, "low-latency option is off"), 2U);
}

TEST_F(Layer, AGamesOwnCapIsNeverExceeded) {
  for (const std::string hook : {"anti-lag", "reflex"}) {
    environment["TACTUS_REFLEX"] = hook == "reflex" ? "1" : "0";
    const Outcome outcome = run_validated(kOnXvfb + tactus_run() + kEngine +
                                          Arguments{"frames=40", "hook=" + hook, "max_fps=50"});
    ASSERT_THAT(outcome.out, HasSubstr("fps="));
    EXPECT_LT(std::stod(outcome.out.substr(outcome.out.find("fps=") + 4)), 60) << hook;
  }
}

}  // namespace
}  // namespace tactus::test
