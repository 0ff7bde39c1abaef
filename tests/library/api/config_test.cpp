#include <gtest/gtest.h>

#include <cmath>
#include <set>
#include <string>
#include <tactus/tactus.hpp>

#include "library/base/time.hpp"

namespace tactus {
namespace {

TEST(Config, EachBadSettingIsRefusedByName) {
  using Config = tactus_pacer_config;
  const std::vector<std::pair<std::string, void (*)(Config&)>> cases{
      {"CONFIG_NOT_FROM_DEFAULTS", [](Config& c) { c = {}; }},
      {"INVALID_MODE", [](Config& c) { c.mode = static_cast<tactus_mode>(4); }},
      {"INVALID_DISPLAY_KIND",
       [](Config& c) { c.display.kind = static_cast<tactus_display_kind>(-1); }},
      {"INVALID_REFRESH_PERIOD", [](Config& c) { c.display.refresh_period_ns = 60; }},
      {"INVALID_REFRESH_PERIOD", [](Config& c) { c.display.refresh_period_ns = -kSecond / 60; }},
      {"INVALID_RESILIENCE", [](Config& c) { c.resilience = 1.01; }},
      {"INVALID_RESILIENCE", [](Config& c) { c.resilience = NAN; }},
      {"INVALID_TARGET_SLACK", [](Config& c) { c.target_slack_ns = -1; }},
      {"INVALID_LEAD", [](Config& c) { c.lead_ns = 2 * kSecond; }},
      {"INVALID_MAX_FPS", [](Config& c) { c.max_fps = -30; }},
      {"INVALID_MAX_FPS", [](Config& c) { c.max_fps = INFINITY; }},
      {"INVALID_GENERATED_FRAMES", [](Config& c) { c.generated_frames = 6; }},
      {"INVALID_SWAP_INTERVAL", [](Config& c) { c.swap_interval = 0; }},
      {"INVALID_CONTENT_RATE", [](Config& c) { c.content_fps = 0.5; }},
      {"INVALID_CONTENT_RATE", [](Config& c) { c.content_tolerance = 5; }},
      {"INVALID_HITCH_RULES", [](Config& c) { c.hitches.absorb_below_ns = kSecond; }},
  };
  Pacer running;
  for (const auto& [name, spoil] : cases) {
    Config config = tactus_pacer_default_config();
    config.target_slack_ns = 123;
    spoil(config);
    const Pacer refused(config);
    EXPECT_FALSE(refused);
    EXPECT_EQ(tactus_result_name(refused.result()), "TACTUS_ERROR_" + name);
    EXPECT_EQ(running.configure(config), refused.result());
    EXPECT_EQ(running.config().target_slack_ns, tactus_pacer_default_config().target_slack_ns);
  }
}

TEST(Config, NullArgumentsAreRefusedOrHarmless) {
  tactus_pacer* pacer = nullptr;
  const tactus_pacer_config config = tactus_pacer_default_config();
  EXPECT_EQ(tactus_pacer_create(nullptr, &pacer), TACTUS_ERROR_NULL_ARGUMENT);
  EXPECT_EQ(tactus_pacer_create(&config, nullptr), TACTUS_ERROR_NULL_ARGUMENT);
  EXPECT_EQ(tactus_pacer_configure(nullptr, &config), TACTUS_ERROR_NULL_ARGUMENT);
  EXPECT_EQ(tactus_next_start(nullptr, 5), 5);
  EXPECT_GT(tactus_wait_frame(nullptr).delta_ns, 0);
  tactus_report_displayed(nullptr, 1, 0);
  tactus_pacer_destroy(nullptr);
}

TEST(Config, AGameWhosePacerWasRefusedRunsAtItsTrueSpeed) {
  Pacer refused(tactus_pacer_config{});
  refused.begin_frame(kSecond);
  EXPECT_EQ(refused.begin_frame(kSecond + 7 * kMillisecond).delta_ns, 7 * kMillisecond);
  Pacer().begin_frame(5 * kSecond);
  EXPECT_EQ(refused.begin_frame(kSecond + 9 * kMillisecond).delta_ns, 2 * kMillisecond);
  EXPECT_EQ(refused.begin_frame(0).delta_ns, 1);
}

TEST(Config, ARetainedPacerTakesReportsOnceDestroyedButItsSinkHasGone) {
  int sunk = 0;
  tactus_pacer* held = nullptr;
  {
    Pacer pacer;
    pacer.set_sink([](void* count, const tactus_frame_times*) { ++*static_cast<int*>(count); },
                   &sunk);
    pacer.begin_frame(0);
    held = pacer.get();
    tactus_pacer_retain(held);
  }
  EXPECT_EQ(sunk, 1);
  tactus_report_displayed(held, 99, 0);
  EXPECT_EQ(tactus_pacer_status(held).ignored_reports, 1U);
  tactus_pacer_release(held);
  EXPECT_EQ(sunk, 1);
}

TEST(Config, EveryResultHasItsOwnNameAndMessage) {
  std::set<std::string> texts;
  constexpr int kResults = TACTUS_ERROR_INVALID_GENERATED_FRAMES + 1;
  for (int result = 0; result <= kResults; ++result) {
    texts.insert(tactus_result_name(static_cast<tactus_result>(result)));
    texts.insert(tactus_result_message(static_cast<tactus_result>(result)));
  }
  EXPECT_EQ(texts.size(), 2U * (kResults + 1));
}

// A new field takes its room from the reserved space, so that old programs keep working.
TEST(Config, PublicStructsKeepTheirSizes) {
  EXPECT_EQ(sizeof(tactus_hitch_rules), 48U);
  EXPECT_EQ(sizeof(tactus_display_config), 48U);
  EXPECT_EQ(sizeof(tactus_pacer_config), 256U);
  EXPECT_EQ(sizeof(tactus_frame), 64U);
  EXPECT_EQ(sizeof(tactus_status), 120U);
  EXPECT_EQ(sizeof(tactus_stage_times), 32U);
  EXPECT_EQ(sizeof(tactus_frame_times), 256U);
  EXPECT_EQ(sizeof(tactus_stats), 456U);
  EXPECT_EQ(sizeof(tactus_vsync_estimate), 64U);
  EXPECT_EQ(sizeof(tactus_presentation), 112U);
  EXPECT_EQ(sizeof(tactus_tick), 48U);
}

TEST(Config, AResetForgetsAPause) {
  for (const bool reset : {false, true}) {
    Pacer pacer;
    Ns now = 0;
    for (int i = 0; i < 100; ++i) pacer.begin_frame(now += 10 * kMillisecond);
    if (reset) pacer.reset();
    const Ns delta = pacer.begin_frame(now + 5 * kSecond).delta_ns;
    EXPECT_EQ(delta, reset ? kSecond / 60 : 5 * kSecond);
  }
}

TEST(Config, WithNoReportsFramesStartAtOnce) {
  Pacer pacer;
  for (Ns now = 0; now < kSecond; now += 3 * kMillisecond) {
    ASSERT_LE(pacer.next_start(now), now);
    const tactus_frame frame = pacer.begin_frame(now);
    if (frame.id > 1) {
      ASSERT_EQ(frame.delta_ns, 3 * kMillisecond);
    }
  }
  EXPECT_STREQ(tactus_state_name(pacer.status().state), "no reports to pace by");
}

}  // namespace
}  // namespace tactus
