#include <gtest/gtest.h>
#include <tactus/tactus.h>
#include <tactus/virtual_display.h>

#include <cmath>
#include <vector>

#include "support/allocations.hpp"

namespace {

using Config = tactus_virtual_display_config;

static_assert(sizeof(Config) == 96);

constexpr int64_t kMs = 1'000'000;

Config fast_config() {
  Config config = tactus_virtual_display_default_config();
  config.refresh_hz = 500;
  return config;
}

/// Runs frames as fast as the display takes them, and returns what the pacer was told.
std::vector<tactus_frame_times> play(const Config& config, int64_t gpu_work, bool acquire = true) {
  constexpr uint64_t kFrames = 24;
  tactus_pacer_config pacer_config = tactus_pacer_default_config();
  pacer_config.mode = TACTUS_MODE_OFF;
  tactus_pacer* pacer = nullptr;
  tactus_virtual_display* display = nullptr;
  EXPECT_EQ(tactus_pacer_create(&pacer_config, &pacer), TACTUS_OK);
  EXPECT_EQ(tactus_virtual_display_create(&config, pacer, &display), TACTUS_OK);
  const std::size_t allocations = tactus::test::allocations();
  for (uint64_t frame = 0; frame < kFrames; ++frame) {
    if (acquire) tactus_virtual_display_acquire(display);
    tactus_virtual_display_present(display, tactus_wait_frame(pacer).id, gpu_work);
  }
  tactus_virtual_display_finish(display);
  const int64_t finished = tactus_now();
  EXPECT_EQ(tactus::test::allocations(), allocations);

  std::vector<tactus_frame_times> frames(kFrames);
  for (uint64_t id = 1; id <= kFrames; ++id) {
    EXPECT_EQ(tactus_pacer_frame_times(pacer, id, &frames[id - 1]), TACTUS_OK);
  }
  EXPECT_LE(frames.back().display_ns, finished) << "reported before it happened";
  EXPECT_EQ(tactus_pacer_status(pacer).ignored_reports, 0U);
  tactus_virtual_display_destroy(display);
  tactus_pacer_destroy(pacer);
  return frames;
}

TEST(VirtualDisplay, FlipsEveryFrameInOrderOnTheVblankGrid) {
  const auto frames = play(fast_config(), kMs);
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const tactus_stage_times& gpu = frames[i].stages[TACTUS_STAGE_GPU];
    EXPECT_EQ(gpu.work_ns, kMs);
    EXPECT_GE(gpu.begin_ns, frames[i - 1].stages[TACTUS_STAGE_GPU].end_ns);
    EXPECT_GE(frames[i].display_ns, gpu.end_ns);
    EXPECT_GT(frames[i].display_ns, frames[i - 1].display_ns);
    EXPECT_EQ((frames[i].display_ns - frames[0].display_ns) % (2 * kMs), 0);
  }
}

TEST(VirtualDisplay, AcquireWaitsForAFlip) {
  const auto frames = play(fast_config(), 0);
  for (std::size_t i = 3; i < frames.size(); ++i) {
    EXPECT_GE(frames[i].start_ns, frames[i - 3].display_ns);
    EXPECT_EQ(frames[i].stages[TACTUS_STAGE_GPU].work_ns, TACTUS_UNKNOWN);
  }
}

TEST(VirtualDisplay, PresentBlocksIfTheCallerNeverAcquires) {
  const auto frames = play(fast_config(), 0, false);
  for (std::size_t i = 4; i < frames.size(); ++i) {
    EXPECT_GE(frames[i].start_ns, frames[i - 4].display_ns);
  }
}

TEST(VirtualDisplay, ACompositorShowsOrDiscardsEachFrame) {
  Config config = fast_config();
  config.kind = TACTUS_DISPLAY_IMMEDIATE;
  config.refresh_hz = 50;
  config.composed = 1;
  int64_t last_shown = 0;
  for (const tactus_frame_times& frame : play(config, kMs / 10)) {
    EXPECT_EQ(frame.discarded == 1, frame.display_ns == TACTUS_UNKNOWN);
    if (frame.discarded == 1) continue;
    EXPECT_GE(frame.display_ns, last_shown + 20 * kMs);
    last_shown = frame.display_ns;
  }
}

TEST(VirtualDisplay, DestroyDoesNotWaitForQueuedFrames) {
  const Config config = fast_config();
  tactus_virtual_display* display = nullptr;
  ASSERT_EQ(tactus_virtual_display_create(&config, nullptr, &display), TACTUS_OK);
  for (uint64_t id = 1; id <= 3; ++id) tactus_virtual_display_present(display, id, INT64_MAX);
  const int64_t before = tactus_now();
  tactus_virtual_display_destroy(display);
  EXPECT_LT(tactus_now() - before, 59'000 * kMs);
}

TEST(VirtualDisplay, CanOutliveItsPacer) {
  const Config config = fast_config();
  const tactus_pacer_config defaults = tactus_pacer_default_config();
  tactus_pacer* pacer = nullptr;
  tactus_virtual_display* display = nullptr;
  tactus_pacer_create(&defaults, &pacer);
  ASSERT_EQ(tactus_virtual_display_create(&config, pacer, &display), TACTUS_OK);
  const uint64_t id = tactus_wait_frame(pacer).id;
  tactus_pacer_destroy(pacer);
  tactus_virtual_display_present(display, id, kMs);
  tactus_virtual_display_finish(display);
  tactus_frame_times times{};
  EXPECT_EQ(tactus_pacer_frame_times(pacer, id, &times), TACTUS_OK);  // The display holds it.
  tactus_virtual_display_destroy(display);
}

tactus_result refusal(void (*change)(Config&)) {
  Config config = tactus_virtual_display_default_config();
  change(config);
  tactus_virtual_display* display = nullptr;
  const tactus_result result = tactus_virtual_display_create(&config, nullptr, &display);
  EXPECT_EQ(display, nullptr);
  return result;
}

TEST(VirtualDisplay, NamesEachRefusal) {
  EXPECT_EQ(refusal([](Config& c) { c = {}; }), TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS);
  EXPECT_EQ(refusal([](Config& c) { c.kind = TACTUS_DISPLAY_AUTO; }),
            TACTUS_ERROR_INVALID_DISPLAY_KIND);
  EXPECT_EQ(refusal([](Config& c) { c.refresh_hz = NAN; }), TACTUS_ERROR_INVALID_REFRESH_PERIOD);
  EXPECT_EQ(refusal([](Config& c) { c.frames_in_flight = 17; }), TACTUS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(refusal([](Config& c) { c.latch_ns = -1; }), TACTUS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(refusal([](Config& c) { c.max_hold_ns = kMs; }), TACTUS_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(tactus_virtual_display_create(nullptr, nullptr, nullptr), TACTUS_ERROR_NULL_ARGUMENT);
}

}  // namespace
