#include <gtest/gtest.h>
#include <tactus/opengl.h>
#include <tactus/wayland.h>
#include <tactus/x11.h>

#include <set>
#include <string>

#include "adapters/common/gpu_clock.hpp"
#include "adapters/common/reporter.hpp"

namespace tactus::adapters {
namespace {

TEST(AdapterStructs, KeepTheirSizes) {
  EXPECT_EQ(sizeof(tactus_window), 3 * sizeof(void*) + 40);
  EXPECT_EQ(sizeof(tactus_adapter_status), 64U);
}

TEST(AdapterCalls, AcceptNoAdapter) {
  tactus_wayland_before_present(nullptr, 1);
  tactus_wayland_present_failed(nullptr);
  tactus_x11_before_present(nullptr, 1);
  tactus_x11_present_failed(nullptr);
  tactus_opengl_begin_frame(nullptr, 1);
  tactus_opengl_before_present(nullptr, 1);
  tactus_opengl_after_present(nullptr);
  tactus_opengl_destroy(nullptr);
  for (const tactus_adapter_status& status :
       {tactus_wayland_status(nullptr), tactus_x11_status(nullptr),
        tactus_opengl_status(nullptr)}) {
    EXPECT_EQ(status.source, TACTUS_SOURCE_NONE);
    EXPECT_EQ(status.display_problem, TACTUS_ERROR_NO_DISPLAY);
  }
}

TEST(AdapterCalls, NameWhatIsMissing) {
  const tactus_window none{};
  tactus_wayland* wayland = nullptr;
  tactus_x11* x11 = nullptr;
  tactus_opengl* opengl = nullptr;
  EXPECT_EQ(tactus_wayland_create(nullptr, &none, &wayland), TACTUS_ERROR_NO_DISPLAY);
  EXPECT_EQ(tactus_wayland_create(nullptr, nullptr, &wayland), TACTUS_ERROR_NULL_ARGUMENT);
  EXPECT_EQ(tactus_x11_create(nullptr, &none, &x11), TACTUS_ERROR_NO_DISPLAY);
  EXPECT_EQ(tactus_x11_create(nullptr, &none, nullptr), TACTUS_ERROR_NULL_ARGUMENT);
  const auto finds_nothing = [](const char*) -> void* { return nullptr; };
  EXPECT_EQ(tactus_opengl_create(nullptr, finds_nothing, nullptr, &opengl),
            TACTUS_ERROR_GRAPHICS_API);
  EXPECT_TRUE(wayland == nullptr && x11 == nullptr && opengl == nullptr);
}

TEST(SourceNames, AreDistinct) {
  std::set<std::string> names;
  for (int source = 0; source <= TACTUS_SOURCE_DXGI; ++source) {
    EXPECT_TRUE(names.insert(tactus_source_name(static_cast<tactus_source>(source))).second);
  }
}

TEST(Reporter, CallsASourceSilentOnlyAfterManyPresentsAndSomeTime) {
  const auto after = [](int presents, Ns apart) {
    Reporter reporter(nullptr, TACTUS_SOURCE_X11, TACTUS_ERROR_NO_X11_PRESENT);
    for (int i = 0; i < presents; ++i) reporter.presented(i * apart);
    return reporter.status().display_problem;
  };
  EXPECT_EQ(after(5, 10 * kSecond), TACTUS_OK);
  EXPECT_EQ(after(400, kMillisecond), TACTUS_OK);
  EXPECT_EQ(after(60, 16 * kMillisecond), TACTUS_ERROR_NO_X11_PRESENT);
}

TEST(Reporter, ForgivesASourceThatAnswersAtLast) {
  Reporter reporter(nullptr, TACTUS_SOURCE_X11, TACTUS_ERROR_NO_X11_PRESENT);
  for (int i = 0; i < 60; ++i) reporter.presented(i * kSecond);
  reporter.report({.frame_id = 1, .display_ns = kUnknown});
  EXPECT_EQ(reporter.status().source, TACTUS_SOURCE_NONE);
  reporter.report({.frame_id = 2, .display_ns = kSecond});
  EXPECT_EQ(reporter.status().source, TACTUS_SOURCE_X11);
}

TEST(GpuClock, CountsTicksAcrossAWrap) {
  constexpr std::uint64_t kWrap = std::uint64_t{1} << 36;
  GpuClock clock(52.5, 36);
  clock.seen(kWrap - 100, kSecond);
  EXPECT_EQ(clock.to_time(100), kSecond + 10'500);
  EXPECT_EQ(clock.to_time(kWrap - 300), kSecond - 10'500);
}

TEST(GpuClock, FollowsThePromptestSightingOfADriftingClock) {
  for (const double drift : {-1e-4, 1e-4}) {
    GpuClock clock(1, 64);
    for (Ns frame = 0; frame < 10'000; ++frame) {
      const Ns time = frame * 10 * kMillisecond;
      const auto ticks =
          static_cast<std::uint64_t>(777 + to_ns(static_cast<double>(time) * (1 + drift)));
      clock.seen(ticks, time + (frame % 10 == 0 ? 50 * kMicrosecond : 3 * kMillisecond));
      ASSERT_NEAR(static_cast<double>(clock.to_time(ticks) - time), 65e3, 15e3) << frame;
    }
  }
}

}  // namespace
}  // namespace tactus::adapters
