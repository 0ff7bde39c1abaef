// Games with known causes, read from each tool's columns. TACTUS_GAMES sets how many.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "tools/analysis/findings.hpp"
#include "tools/analysis/made_up_game.hpp"
#include "tools/capture/capture.hpp"

namespace tactus::analysis {
namespace {

using test::MadeUpGame;
using test::Screen;

/// The first statement that the game contradicts; empty if there is none.
std::string falsehood(const MadeUpGame& game, const Metrics& metrics,
                      const std::vector<Finding>& findings) {
  const Limit said = metrics.limit.cause;
  const bool clocked = game.cause == Limit::kCap || game.cause == Limit::kVsync;
  if (said != game.cause && said != Limit::kUnknown && (said != Limit::kCapOrVsync || !clocked)) {
    return metrics.limit.reason;
  }
  const double images = metrics.with_generated_fps.value_or(0) / *metrics.presented_fps;
  if (images > 0 && std::abs(images / game.images - 1) > 0.05) {
    return fmt::format("{:.2f} images a frame", images);
  }
  const Refresh& refresh = metrics.refresh;
  const bool fixed = game.screen == Screen::kVsync || game.screen == Screen::kComposed;
  if (refresh.source == std::string("measured") &&
      (game.screen == Screen::kTearing ||
       std::abs(*refresh.period_ms * game.refresh_hz / 1e3 - 1) > 0.005)) {
    return fmt::format("measured {:.2f} Hz", 1e3 / *refresh.period_ms);
  }
  // A variable display that is held at its highest rate is a fixed one.
  if (refresh.fixed() && !fixed && game.cause != Limit::kVsync) return "a fixed display";
  for (const Finding& finding : findings) {
    if (finding.id == "rate-mismatch" && (game.cause != Limit::kCap || !fixed))
      return finding.summary;
    if (finding.id == "half-rate" && finding.fault()) return finding.summary;
  }
  return {};
}

struct Score {
  int cases = 0;
  int wrong = 0;
  int right = 0;  ///< The cause is named, and so is any generation.
};

TEST(KnownCauses, AreSeldomDiagnosedWronglyAndMostlyRightly) {
  const char* asked = std::getenv("TACTUS_GAMES");  // NOLINT(concurrency-mt-unsafe)
  const int games = asked != nullptr ? std::stoi(asked) : 240;
  constexpr std::array kCauses = {Limit::kCap, Limit::kVsync, Limit::kCpu, Limit::kGpu};
  std::array<std::array<Score, 2>, test::kToolNames.size()> scores{};
  Score all;
  std::string mistakes;
  for (int seed = 0; seed < games; ++seed) {
    const int generates = seed / 4 % 2;
    const int tool = seed / 8 % static_cast<int>(scores.size());
    const MadeUpGame game = test::random_game(kCauses[seed % 4], generates == 1, seed);
    const std::string text =
        capture_of(game, play(game, 400 + 200 * game.images), static_cast<test::Tool>(tool));
    const tactus::Run run = capture::parse_capture(text, "game").front();
    const Series series = derive_series(run);
    const Metrics metrics = measure(run, series);
    const std::string wrong = falsehood(game, metrics, diagnose(run, series, metrics));
    const bool right = wrong.empty() && metrics.limit.cause == game.cause &&
                       (metrics.generated_frames > 0) == (generates == 1);
    for (Score* score : {&all, &scores[tool][generates]}) {
      ++score->cases;
      score->wrong += wrong.empty() ? 0 : 1;
      score->right += right ? 1 : 0;
    }
    if (!wrong.empty()) {
      mistakes += fmt::format("{}, {}\n  {}\n", test::kToolNames[tool], game.describe(), wrong);
    }
  }
  if (asked != nullptr) {
    for (std::size_t tool = 0; tool < scores.size(); ++tool) {
      const auto& [plain, generated] = scores[tool];
      fmt::print("{:<15} of {}: {} wrong, {} right; generating: {} wrong, {} right\n",
                 test::kToolNames[tool], plain.cases, plain.wrong, plain.right, generated.wrong,
                 generated.right);
    }
    fmt::print("Of {}, {} wrong and {} right\n{}", all.cases, all.wrong, all.right, mistakes);
  }
  EXPECT_LT(all.wrong, 0.02 * all.cases) << mistakes;
  EXPECT_GT(all.right, 0.55 * all.cases);
}

/// The limit of a MangoHud log in which `frame_at` gives each frame's time and GPU load.
template <typename FrameAt>
Limit limit_of(int frames, FrameAt frame_at) {
  std::string text =
      "os,cpu,gpu,ram,kernel,driver\nL,c,g,1,6,m\nfps,frametime,cpu_load,gpu_load,elapsed\n";
  double elapsed_ms = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const auto [ms, load] = frame_at(frame);
    elapsed_ms += ms;
    text += fmt::format("{:.3f},{:.4f},30,{},{:.0f}\n", 1e3 / ms, ms, load, 1e6 * elapsed_ms);
  }
  const tactus::Run run = capture::parse_capture(text, "game").front();
  return measure(run, derive_series(run)).limit.cause;
}

TEST(KnownCauses, LookAlikesOfTheCpuOrACapAreNotTakenForThem) {
  std::mt19937 random(1);
  const auto noise = [&](double deviation) {
    return std::normal_distribution(0.0, deviation)(random);
  };
  const auto work = [&](int) { return std::pair(11 + noise(0.8), 40); };
  const auto menu_then_game = [&](int frame) {
    return frame < 1500 ? std::pair(2 + noise(0.2), 30) : std::pair(20 + noise(1), 99);
  };
  const auto sleeping_limiter = [&](int) { return std::pair(16.7 + std::abs(noise(1.2)), 40); };
  const auto caps_in_turn = [&](int frame) {
    return std::pair(std::array{6.94, 8.33, 16.67, 33.33}[frame / 500] + noise(0.03), 40);
  };
  const auto still_scene = [&](int) { return std::pair(12.1 + noise(0.07), 40); };
  EXPECT_EQ(limit_of(2000, work), Limit::kCpu);
  EXPECT_EQ(limit_of(2000, menu_then_game), Limit::kGpu);
  EXPECT_EQ(limit_of(2000, sleeping_limiter), Limit::kUnknown);
  EXPECT_EQ(limit_of(2000, caps_in_turn), Limit::kUnknown);
  EXPECT_EQ(limit_of(2000, still_scene), Limit::kUnknown);
}

}  // namespace
}  // namespace tactus::analysis
