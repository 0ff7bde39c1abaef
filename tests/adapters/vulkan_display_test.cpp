// The Vulkan adapter's display times: from real servers, and from the timing layer.

#include "adapters/vulkan_client.hpp"

namespace tactus::test {
namespace {

constexpr std::uint32_t kNoWindowSource = 1U << TACTUS_SOURCE_X11;

class VulkanDisplay : public VulkanTest {
 protected:
  void TearDown() override {
    client.reset();
    VulkanTest::TearDown();
  }

  void start(const Arguments& kind, adapters::VulkanOptions options = {}) {
#ifndef VK_EXT_present_timing
    // The specification lets vkWaitForPresentKHR share its swapchain with other threads, which the
    // validation layer that comes with older headers does not know.
    const bool waits = layer.present_wait && kind == kXvfb;
    setenv("VK_LAYER_DISABLES", waits ? "VK_VALIDATION_FEATURE_DISABLE_THREAD_SAFETY_EXT" : "", 1);
#endif
    server.emplace(kind);
    const adapters::VulkanOptions needed = window.emplace("test", 64, 64).vulkan_options();
    options.instance_extensions = needed.instance_extensions;
    options.create_surface = needed.create_surface;
    // The validation layer takes a refused present's semaphores to be in use for ever, so there the
    // timing layer checks them instead.
    setenv("VK_LAYER_MESSAGE_ID_FILTER",
           layer.timing_queue_full ? "VUID-vkQueueSubmit-pSignalSemaphores-00067" : "", 1);
    client.emplace(pacer, *window, validated(options));
  }

  /// Presents frames across a swapchain's recreation, and returns how far each display time that
  /// was reported is after the virtual display's flip.
  std::vector<Ns> lateness_of_reports() {
    client->present_frames(40);
    SDL_SetWindowSize(window->get(), 100, 80);
    client->present_frames(20);
    EXPECT_TRUE(client->displays_a_frame());
    const std::vector<Frame> frames = pacer.finish();
    std::vector<Ns> lateness;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      EXPECT_NE(frames[i].fate, Fate::kDiscarded);
      if (known(frames[i].displayed)) lateness.push_back(frames[i].displayed - layer.flips.at(i));
    }
    return lateness;
  }

  [[nodiscard]] bool comes_to(tactus_source source) {
    return eventually([&] {
      client->present_frames(10);
      return client->status().source == source;
    });
  }

  std::optional<DisplayServer> server;
  std::optional<adapters::SdlWindow> window;
  std::optional<VulkanClient> client;
};

TEST_F(VulkanDisplay, PrefersWaylandToPresentWaitThroughRecreationAndTheServersDeath) {
  layer.present_wait = true;
  start(kMutter);
  EXPECT_TRUE(client->displays_a_frame());
  EXPECT_EQ(client->status().source, TACTUS_SOURCE_WAYLAND);
  EXPECT_EQ(client->status().gpu_problem, TACTUS_OK);
  for (int size = 100; size < 105; ++size) {
    SDL_SetWindowSize(window->get(), size, size);
    client->present();
  }
  EXPECT_TRUE(client->displays_a_frame());
  const std::uint64_t last = client->present();
  EXPECT_TRUE(eventually([&] { return has_gpu_span(pacer, last); }));
  server->signal(SIGKILL);
  EXPECT_TRUE(eventually([&] {
    client->try_to_present();  // The driver calls each swapchain out of date, so another is made.
    return client->status().source != TACTUS_SOURCE_WAYLAND;
  }));
  for (int i = 0; i < 5; ++i) client->try_to_present();
}

TEST_F(VulkanDisplay, NamesPresentWhenTheDriverDoesNotUseIt) {
  start(kXvfb);
  EXPECT_TRUE(comes_to(TACTUS_SOURCE_NONE));
  EXPECT_EQ(client->status().display_problem, TACTUS_ERROR_NO_X11_PRESENT);
}

TEST_F(VulkanDisplay, UsesDisplayTimingThoughItIsLateAndHasGaps) {
  layer.display_timing = layer.present_wait = true;
  start(kXvfb);
  const std::vector<Ns> lateness = lateness_of_reports();
  EXPECT_EQ(client->status().source, TACTUS_SOURCE_DISPLAY_TIMING);
  EXPECT_EQ(client->status().refresh_period_ns, TimingLayerControl::kAdvertisedNs);
  EXPECT_GE(lateness.size(), 30U);
  EXPECT_THAT(lateness, testing::Each(0));
}

TEST_F(VulkanDisplay, LeavesTheSpacingOfGeneratedImagesToADriverThatTakesTargetTimes) {
  layer.display_timing = true;
  start(kXvfb);
  tactus_pacer_config config = tactus_pacer_get_config(pacer.get());
  config.generated_frames = 1;
  config.max_fps = 1;  // Half a second between images, which the test does not wait for.
  tactus_pacer_configure(pacer.get(), &config);
  const std::uint64_t frame = client->present();
  client->try_to_present(nullptr, frame);
  EXPECT_EQ(layer.presents_with_target, 1);
}

TEST_F(VulkanDisplay, UsesPresentWaitWhichIsNeverEarly) {
  layer.present_wait = true;
  start(kXvfb, {.disabled_sources = kNoWindowSource});
  EXPECT_THAT(lateness_of_reports(), testing::Each(testing::Ge(0)));
  EXPECT_EQ(client->status().source, TACTUS_SOURCE_PRESENT_WAIT);
}

TEST_F(VulkanDisplay, FallsPastSilentSourcesAndNeverOverfillsAResultQueue) {
  layer.present_timing = layer.display_timing = layer.present_wait = layer.withhold_results = true;
  start(kXvfb);
  EXPECT_TRUE(comes_to(TACTUS_SOURCE_PRESENT_WAIT));
  EXPECT_TRUE(client->displays_a_frame());
}

TEST_F(VulkanDisplay, DoesNotHangOnACoveredWindow) {
  layer.present_wait = layer.covered = true;
  start(kXvfb, {.disabled_sources = kNoWindowSource});
  client->present_frames(70);
  SDL_SetWindowSize(window->get(), 100, 80);
  EXPECT_TRUE(comes_to(TACTUS_SOURCE_NONE));
  EXPECT_EQ(client->status().display_problem, TACTUS_ERROR_NO_DISPLAY_TIMES);
}

TEST_F(VulkanDisplay, LeavesTheProgramItsOwnTimingsAndPresentIds) {
  layer.display_timing = layer.present_wait = true;
  VkPhysicalDevicePresentIdFeaturesKHR feature{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR, nullptr, VK_TRUE};
  start(kXvfb, {.disabled_sources = kNoWindowSource,
                .device_extensions = {"VK_KHR_present_id", "VK_GOOGLE_display_timing"},
                .device_features = &feature});
  client->present_frames(3);  // Ids of the adapter's here would put the program's out of order.
  const std::uint64_t id = 1;
  const VkPresentIdKHR ids{VK_STRUCTURE_TYPE_PRESENT_ID_KHR, nullptr, 1, &id};
  const std::uint64_t frame = client->present(&ids);
  EXPECT_TRUE(eventually([&] { return has_fate(pacer, frame); }));
  EXPECT_EQ(client->status().source, TACTUS_SOURCE_PRESENT_WAIT);
}

#ifdef VK_EXT_present_timing

TEST_F(VulkanDisplay, UsesPresentTimingThoughItsClockChanges) {
  layer.present_timing = layer.display_timing = layer.present_wait = true;
  start(kXvfb);
  std::vector<Ns> errors = lateness_of_reports();
  EXPECT_EQ(client->status().source, TACTUS_SOURCE_PRESENT_TIMING);
  EXPECT_EQ(client->status().refresh_period_ns, TimingLayerControl::kAdvertisedNs);
  ASSERT_GE(errors.size(), 30U);
  // A wrong clock is out by a second or more, and a wrong frame by a refresh. Only an interruption
  // of every try at a calibration could put a right one out, so a few may be.
  for (Ns& error : errors) error = std::abs(error);
  std::ranges::sort(errors);
  EXPECT_LT(errors[errors.size() * 3 / 4], kMillisecond);
}

TEST_F(VulkanDisplay, PresentsAgainWithoutTheSemaphoresThatARefusedPresentSpent) {
  layer.present_timing = layer.timing_queue_full = true;
  start(kXvfb);
  client->present_frames(10);
  EXPECT_EQ(std::exchange(layer.refused_presents, 0), 10);
  EXPECT_EQ(layer.flips.size(), 10U);
}

TEST_F(VulkanDisplay, PassesOverPresentTimingWithNoDisplayStage) {
  layer.present_timing = layer.first_stage_only = layer.display_timing = true;
  start(kXvfb);
  client->present();
  EXPECT_EQ(client->status().source, TACTUS_SOURCE_DISPLAY_TIMING);
}

#endif

}  // namespace
}  // namespace tactus::test
