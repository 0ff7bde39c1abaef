#include "runtime/translators/gate.hpp"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <cstdlib>

#include "runtime/files.hpp"
#include "runtime/translators/translator.hpp"
#include "support/files.hpp"

namespace tactus::runtime {
namespace {

/// A translator and a quick game, in virtual time. The game presents whenever it is allowed to,
/// even while a frame's start is awaited.
struct Model {
  void run(std::uint64_t frames) {
    for (const std::uint64_t end = presents + frames; presents < end;) {
      if (signals == presents) present();
      switch (gate.step_for(signals + 1, holds_resources)) {
        case Gate::Step::kAwaitPresent:
          if (can_present()) {
            present();
          } else {
            now += gate.patience();
            gate.ran_out_of_patience(signals + 1, holds_resources, now);
            ++stalls;
          }
          continue;
        case Gate::Step::kBeginFrame:
          if (wants_hold && can_present()) present();
          if (wants_hold && !gate.was_overtaken()) now += 10 * kMillisecond, ++held;
          gate.note_frame(wants_hold);
          gate.frame_began();
          break;
        case Gate::Step::kLetThrough:
          break;
      }
      gate.let_through(++signals);
    }
  }

  [[nodiscard]] bool can_present() const {
    const bool reads_back = read_back_every != 0 && presents % read_back_every == 0;
    return presents <= signals + (reads_back ? 0 : depth);
  }

  void present() {
    now += kMillisecond;
    if (gate.present(++presents, now)) gate.note_frame(wants_hold);
  }

  std::uint64_t depth = 3;
  bool holds_resources = true;
  std::uint64_t read_back_every = 0;
  bool wants_hold = true;

  Gate gate;
  Ns now = 0;
  std::uint64_t presents = 0;
  std::uint64_t signals = 0;
  int held = 0;
  int stalls = 0;
};

TEST(Gate, FindsAnyDepthWithNoStallAndThenHoldsEveryFrame) {
  for (const std::uint64_t depth : {0, 1, 2, 3, 8}) {
    Model model{.depth = depth};
    model.run(30);
    model.held = 0;
    model.run(100);
    EXPECT_GE(model.held, 99) << depth;
    EXPECT_EQ(model.stalls, 0) << depth;
  }
}

TEST(Gate, FollowsADepthThatShrinksWithOneStall) {
  Model model;
  model.run(100);
  model.depth = 2;
  model.run(10);
  model.held = 0;
  model.run(100);
  EXPECT_EQ(model.stalls, 1);
  EXPECT_GE(model.held, 99);
}

TEST(Gate, BacksOutForAGameThatNeedsNoHold) {
  Model model;
  model.run(100);
  model.wants_hold = false;
  model.run(100);
  EXPECT_EQ(model.presents, model.signals);
}

TEST(Gate, RestsLongerAndLongerForAGameThatItStalls) {
  Model model{.read_back_every = 20};
  model.run(100);
  EXPECT_EQ(model.stalls, 3);
  EXPECT_FALSE(model.gate.in_use());
  model.run(30'000);
  EXPECT_LE(model.stalls, 15);
}

TEST(Gate, GuessesLessAndLessWorkWhileItsEndIsHidden) {
  constexpr Ns ms = kMillisecond;
  Gate gate;
  EXPECT_EQ(gate.end_of_work(0, kUnknown, 10 * ms), 10 * ms);
  const Ns first = gate.end_of_work(0, 20 * ms, 21 * ms);
  EXPECT_LT(first, 10 * ms);
  EXPECT_LT(gate.end_of_work(0, 20 * ms, 21 * ms), first);
  EXPECT_EQ(gate.end_of_work(0, 2 * ms, 9 * ms), 9 * ms);
}

TEST(Translator, ReadsDxvksSettingsAsDxvkDoes) {
  const auto cap_in = [](const char* text) {
    return dxvk_setting(text, '\n', "a.exe", "dxgi.maxFrameRate");
  };
  EXPECT_EQ(cap_in("dxgi.maxFrameRate = 30\r\n  dxgi.maxFrameRate=\"60\" # even\r\n"), "60");
  EXPECT_EQ(cap_in("# dxgi.maxFrameRate = 30\n[b.exe]\ndxgi.maxFrameRate = 40"), "");
  EXPECT_EQ(cap_in("[b.exe]\n\n[a.exe]\ndxgi.maxFrameRate = 40"), "40");
}

TEST(Translator, KnowsWhenThePlayerHasTurnedAnotherPacerOn) {
  const auto paces_with = [](Translator translator, const char* name, const char* value) {
    setenv(name, value, 1);
    const bool paces = paces_by_itself(translator);
    unsetenv(name);
    return paces;
  };
  EXPECT_TRUE(
      paces_with(Translator::kDxvk, "DXVK_CONFIG", "dxvk.hud = fps; dxvk.latencySleep = true"));
  EXPECT_FALSE(paces_with(Translator::kDxvk, "DXVK_CONFIG",
                          "dxvk.latencySleep = Auto;dxgi.maxFrameRate=-1"));
  EXPECT_TRUE(paces_with(Translator::kVkd3d, "VKD3D_FRAME_RATE", "60"));
  EXPECT_FALSE(paces_with(Translator::kNone, "DXVK_FRAME_RATE", "60"));
}

TEST(Translator, KnowsTheLowLatencyForkByItsLibrary) {
  const test::TempDir folder;
  const File library(test::write_file(folder / "d3d11.dll", "MZ dxvk.framePace"), O_RDONLY);
  void* loaded = mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, library.number(), 0);
  EXPECT_TRUE(paces_by_itself(Translator::kDxvk));
  setenv("DXVK_FRAME_PACE", "max-frame-latency", 1);
  EXPECT_FALSE(paces_by_itself(Translator::kDxvk));
  unsetenv("DXVK_FRAME_PACE");
  munmap(loaded, 1);
  EXPECT_FALSE(paces_by_itself(Translator::kDxvk));
}

}  // namespace
}  // namespace tactus::runtime
