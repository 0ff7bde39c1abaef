#include "samples.hpp"

namespace tactus::capture {
namespace {

/// Four seconds of a desktop, on which the game starts a second late and draws least often.
std::string desktop_capture() {
  Lines lines{"Application,ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents"};
  for (int ms = 5000; ms < 9000; ms += 10) {
    const auto row = [&](const char* chain, int interval) {
      if (ms % interval == 0) lines.push_back(fmt::format("{},{},{}", chain, ms / 1e3, interval));
    };
    row("dwm.exe,1,0x1", 10);
    row("chrome.exe,2,0x1", 20);
    if (ms >= 6000) row(ms == 6000 ? "<unknown>,3,0x1" : "Game.exe,3,0x1", 40);
    row("Game.exe,3,0x2", 100);
  }
  return joined(lines);
}

TEST(Selection, PutsTheGameFirstAndTheCompositorLast) {
  Lines found;
  for (const auto& run : parse_capture(desktop_capture(), "test.csv")) {
    found.push_back(fmt::format("{} {}", run.name, run.frames.size()));
  }
  EXPECT_THAT(found,
              testing::ElementsAre("Game.exe 75", "Game.exe 40", "chrome.exe 200", "dwm.exe 400"));
}

TEST(Selection, MentionsTheOtherRuns) {
  EXPECT_THAT(game_in(desktop_capture()).notes,
              Contains(HasSubstr("4 runs; the rest are of Game.exe, chrome.exe, dwm.exe")));
}

TEST(Selection, ChoosesAProcessByNameOrId) {
  for (const char* process : {"dwm.exe", "DWM", "1"}) {
    const auto runs = parse_capture(desktop_capture(), "test.csv", {.process = process});
    ASSERT_EQ(runs.size(), 1U);
    EXPECT_EQ(runs[0].name, "dwm.exe");
  }
  EXPECT_THAT(refusal_of(desktop_capture(), {.process = "doom"}),
              HasSubstr("no process \"doom\"; it has Game.exe (3), chrome.exe (2), dwm.exe (1)"));
}

TEST(Selection, TrimsFromTheCapturesFirstFrame) {
  const auto run = game_in(desktop_capture(), {.process = "game", .from_s = 0.5, .to_s = 3});
  ASSERT_EQ(run.frames.size(), 50U);
  EXPECT_EQ(run.frames[0].present_begin, kSecond);
  EXPECT_THAT(refusal_of(desktop_capture(), {.from_s = 10}), HasSubstr("it lasts 4.0 s"));
}

}  // namespace
}  // namespace tactus::capture
