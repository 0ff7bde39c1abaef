#include <SDL.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "adapters/display_server.hpp"
#include "tools/wheel/app.hpp"
#include "tools/wheel/picture.hpp"

namespace tactus::test {
namespace {

constexpr Ns kWheelPeriod = 10 * kMillisecond;

/// How far the spokes get from their marks, in sections, when frames start unevenly.
double worst_misalignment(const wheel::Controls& controls) {
  wheel::Simulation simulation;
  std::optional<double> rest;
  double worst = 0;
  for (Ns i = 0; i < 200; ++i) {
    const tactus_frame frame{.id = static_cast<std::uint64_t>(i + 1),
                             .start_ns = i * kWheelPeriod + (i == 150 ? 4 * kMillisecond : 0),
                             .delta_ns = kWheelPeriod};
    simulation.advance(frame, controls, kWheelPeriod);
    if (i == 100) rest = simulation.position();
    if (rest) worst = std::max(worst, std::abs(std::remainder(simulation.position() - *rest, 1)));
  }
  return worst;
}

TEST(Wheel, StandsStillOnlyWithSmoothing) {
  EXPECT_NEAR(worst_misalignment({.paced = true, .smoothed = false}), 0.4, 1e-6);
  EXPECT_LT(worst_misalignment({.paced = true, .smoothed = true}), 1e-6);
  EXPECT_LT(worst_misalignment({.paced = false, .smoothed = true}), 0.1);
}

TEST(Wheel, FitsAWindowOfAnyShape) {
  wheel::Simulation simulation;
  simulation.advance({.id = 1, .delta_ns = 10 * kSecond}, {}, 0);
  for (const auto& [width, height] : {std::pair{300U, 2000U}, {3840U, 200U}}) {
    wheel::Canvas canvas;
    canvas.clear(width, height);
    draw(canvas, simulation, {.controls = {.load = wheel::kMostLoad}});
    ASSERT_FALSE(canvas.vertices().empty());
    for (const wheel::Vertex& vertex : canvas.vertices()) {
      ASSERT_LE(std::max(std::abs(vertex.position.x), std::abs(vertex.position.y)), 1);
    }
  }
}

TEST(Wheel, KeysSwitchPacingAndAddLoad) {
  const DisplayServer server(kXvfb);
  ASSERT_EQ(SDL_Init(SDL_INIT_EVENTS), 0);
  for (const SDL_Keycode key : {SDLK_p, SDLK_PLUS, SDLK_PLUS, SDLK_PLUS, SDLK_MINUS}) {
    SDL_Event event{.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key}}};
    ASSERT_EQ(SDL_PushEvent(&event), 1);
  }
  const report::Document document = wheel::run({.frames = 20});
  ASSERT_FALSE(document.entries.empty());
  const tactus::Run& run = document.entries[0].run;
  EXPECT_EQ(run.name, "unpaced");
  EXPECT_GE(run.frames.back().stages[TACTUS_STAGE_GAME].work, 2 * kMillisecond);
}

TEST(Wheel, ReportsLatencyByTheCompositorsTimestamps) {
  const DisplayServer server(kMutter);
  const Outcome outcome = run_program({TACTUS_BIN_DIR "/tactus-wheel", "--frames", "40", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto run = nlohmann::json::parse(outcome.out).at("runs").at(0);
  EXPECT_EQ(run.at("name"), "adaptive");
  EXPECT_GT(run.at("latency_ms").at("mean").get<double>(), 0);
  EXPECT_EQ(run.at("latency_ms").at("source"), "frame start to wp_presentation");
}

TEST(Wheel, NamesAMissingDisplayAndAWrongOption) {
  const Outcome none = run_program({TACTUS_BIN_DIR "/tactus-wheel"}, kNoDisplay);
  EXPECT_EQ(none.status, 1);
  EXPECT_THAT(none.err, testing::HasSubstr("there is no display"));
  EXPECT_EQ(run_program({TACTUS_BIN_DIR "/tactus-wheel", "--load", "nan"}, kNoDisplay).status, 2);
}

}  // namespace
}  // namespace tactus::test
