#include "tools/capture/samples.hpp"

namespace tactus::capture {
namespace {

constexpr Ns kAndroidVsync = 8'333'333;

/// A window's section of Android 9's dump, with a frame at each of these vsyncs.
std::string window_dump(const std::string& window, const std::vector<Ns>& vsyncs, int flags = 0) {
  std::string text = fmt::format(
      "\torg.app/{}/android.view.ViewRootImpl@1f (visibility=0)\n---PROFILEDATA---\n"
      "Flags,IntendedVsync,Vsync,HandleInputStart,SyncQueued,SyncStart,SwapBuffers,FrameCompleted,"
      "\n",
      window);
  for (const Ns vsync : vsyncs) {
    const Ns at = 900 * kSecond + vsync * kAndroidVsync;
    text += fmt::format("{0},{1},{1},{1},{2},{2},{3},{4},\n", flags, at, at + 2 * kMillisecond,
                        at + 5 * kMillisecond, at + 6 * kMillisecond);
  }
  return text + "---PROFILEDATA---\n\nView hierarchy:\n";
}

std::vector<bool> gaps_in(const tactus::Run& run) {
  std::vector<bool> gaps(run.frames.size());
  for (std::size_t index = 0; index < gaps.size(); ++index)
    gaps[index] = run.frames[index].after_gap;
  return gaps;
}

TEST(Gfxinfo, JoinsOverlappingDumpsAndKeepsWindowsApart) {
  const std::vector<tactus::Run> runs =
      parse_capture("** Graphics info for pid 7 [org.app] **\n" + window_dump("Main", {0, 1, 2}) +
                        window_dump("Toast", {1}) + window_dump("Main", {1, 2, 3, 4}) +
                        window_dump("Main", {7}, 1) + window_dump("Main", {8, 9}),
                    "dump.txt");
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(runs[0].name, "org.app");
  EXPECT_THAT(gaps_in(runs[0]), testing::ElementsAre(0, 0, 0, 0, 0, 1, 0));
  EXPECT_EQ(runs[0].frames[1].stages[TACTUS_STAGE_GAME].work, 2 * kMillisecond);
  EXPECT_EQ(runs[0].frames[1].stages[TACTUS_STAGE_RENDER].work, 3 * kMillisecond);
  EXPECT_EQ(runs[0].frames[1].delta, kAndroidVsync);
}

TEST(Gfxinfo, AnIdleAppIsNoHitch) {
  EXPECT_THAT(gaps_in(game_in(window_dump("Main", {0, 1, 4, 400, 401}))),
              testing::ElementsAre(0, 0, 0, 1, 0));
}

TEST(SurfaceFlinger, LeavesOutEmptyPendingAndRepeatedRows) {
  const tactus::Run run = game_in(
      Lines{"8333333", "0\t0\t0", "900000000000\t900010000000\t900001000000",
            "900008000000\t9223372036854775807\t900009000000", "", "8333333",
            "900000000000\t900010000000\t900001000000", "900008000000\t900018333333\t900009000000",
            "9000 x", "900030000000\t900043333333\t900031000000"});
  EXPECT_THAT(gaps_in(run), testing::ElementsAre(0, 0, 1));
  EXPECT_EQ(run.frames[1].displayed - run.frames[0].displayed, kAndroidVsync);
  EXPECT_EQ(run.refresh_period_ns, kAndroidVsync);
  EXPECT_EQ(run.skipped_rows, 1U);
}

}  // namespace
}  // namespace tactus::capture
