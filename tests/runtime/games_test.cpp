// The layer in games with the habits of real ones.

#include <vulkan/vulkan_core.h>

#include "runtime/launched.hpp"

namespace tactus::test {
namespace {

using testing::HasSubstr;

const std::string kVulkanGame = kBin / "layer_vulkan_game";

class Games : public Launched {
 protected:
  Games() { environment["VK_LAYER_PATH"] = kBin / "../test-layers"; }

  /// A busy machine rightly makes the pacer start frames earlier, so each may take several runs.
  void expect_to_lose_its_queue(const Arguments& game) {
    EXPECT_TRUE(eventually([&] { return share_queued({"--observe"}, game) > 0.75; }));
    EXPECT_TRUE(eventually([&] { return share_queued({}, game) < 0.25; }));
  }

  void expect_display_times_from_its_own(const std::string& habit) {
    const Outcome outcome = run(kOnXvfb + tactus_run() + Arguments{kVulkanGame, "600", habit});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_GT(rows_with("TactusDisplayMs"), 100U) << habit;
  }
};

TEST_F(Games, VkcubeLosesItsQueue) {
  expect_to_lose_its_queue({"vkcube-wayland", "--width", "64", "--height", "64", "--c", "150"});
}

TEST_F(Games, AnSdlGameWithASideWindowLosesItsQueue) {
  environment["SDL_GAME_SIDE_WINDOW"] = "1";
  expect_to_lose_its_queue({kSdlGame, "150"});
}

TEST_F(Games, AMailboxThatIsFedByFrameCallbacksLosesItsQueue) {
  expect_to_lose_its_queue({kVulkanGame, "150", "callbacks"});
}

TEST_F(Games, ThreeImagesAFrameAreRecordedAsSuchAndPacedOnce) {
  environment["SDL_VIDEODRIVER"] = "wayland";
  const auto drains = [&] {
    const Outcome outcome =
        run(kOnMutter + tactus_run() + Arguments{kVulkanGame, "210", "three-images"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const std::vector<std::string> reasons = cells_of("TactusStartReason");
    return rows_with("TactusGenerated2Ms") > 30 && rows(log) < 110 &&
           std::count(reasons.end() - 30, reasons.end(), "vblank") > 20;
  };
  EXPECT_TRUE(eventually(drains));
  EXPECT_EQ(rows_with("TactusGenerated3Ms"), 0U);
  const std::string analysis = run({kTactus, "analyze", "--json", log}).out;
  EXPECT_THAT(analysis, testing::ContainsRegex("\"generated_frames\": ?[0-9][0-9]"));
}

TEST_F(Games, AWindowThatComesAndGoesLeavesTheFirstItsDisplayTimes) {
  environment["SDL_VIDEODRIVER"] = "wayland";
  EXPECT_EQ(run(kOnMutter + tactus_run() + Arguments{kVulkanGame, "60", "brief-window"}).status, 0);
  EXPECT_GT(rows_with("TactusDisplayMs"), 30U);
}

TEST_F(Games, TheModeOfAPresentHoldsFromThenOn) {
  environment["SDL_VIDEODRIVER"] = "wayland";
  EXPECT_EQ(run(kOnMutter + tactus_run() + Arguments{kVulkanGame, "40", "switch-mode"}).status, 0);
  EXPECT_THAT(cells_of("TactusPresentMode"), testing::Contains("fifo"));
  EXPECT_THAT(cells_of("TactusPresentMode"), testing::Contains("immediate").Times(testing::Gt(5)));
  EXPECT_THAT(cells_of("TactusDisplayKind"), testing::Contains("immediate"));
}

TEST_F(Games, DisplayTimesComeFromTheGamesOwnResultsAndWaits) {
  expect_display_times_from_its_own("own-timings");
  expect_display_times_from_its_own("own-waits");
#ifdef VK_EXT_present_timing
  expect_display_times_from_its_own("own-present-timing");
#endif
}

TEST_F(Games, ALimitersSleepIsNeitherWorkNorLatency) {
  const Outcome outcome =
      run(tactus_run() + Arguments{kPlainGame, "40", "limiter", TACTUS_PLUG_IN});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("limited by: the game's own sleep"));
  EXPECT_THAT(outcome.err, HasSubstr("from input"));
  // The game sleeps for 20 ms, so a frame that included the sleep could not be shorter.
  const std::vector<std::string> starts = cells_of("TactusStartMs");
  const std::vector<std::string> presents = cells_of("TactusPresentBeginMs");
  std::size_t without_sleep = 0;
  for (std::size_t frame = 0; frame < starts.size(); ++frame) {
    if (std::stod(presents[frame]) - std::stod(starts[frame]) < 20) ++without_sleep;
  }
  EXPECT_GT(without_sleep, 20U);
}

}  // namespace
}  // namespace tactus::test
