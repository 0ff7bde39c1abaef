// The Wayland and X11 adapters, against real servers.

#include <poll.h>
#include <tactus/x11.h>
#include <wayland-client.h>
#include <xcb/xcb.h>

#include "adapters/common/window_feedback.hpp"
#include "adapters/display_server.hpp"
#include "adapters/frames.hpp"
#include "tools/windows/plain_window.hpp"

namespace tactus::test {
namespace {

struct WindowClient {
  explicit WindowClient(bool threaded = true) {
    tactus_window native = window->native();
    native.wayland_own_thread = threaded ? 1 : 0;
    adapter.emplace(pacer.get(), native);
  }

  std::uint64_t begin() const { return tactus_begin_frame(pacer.get(), tactus_now()).id; }

  std::uint64_t present() {
    const std::uint64_t frame = begin();
    adapter->before_present(frame);
    window->present();
    return frame;
  }

  /// Each frame is answered with no further call, and on our clock: between its start and now.
  void expect_displays(int count) {
    int displayed = 0;
    for (int tries = 0; displayed < count && tries < 100; ++tries) {
      const std::uint64_t frame = present();
      ASSERT_TRUE(eventually([&] { return has_fate(pacer, frame); }, std::chrono::seconds(30)));
      const tactus_frame_times times = times_of(pacer, frame);
      if (times.discarded != 0) continue;
      ++displayed;
      EXPECT_GE(times.display_ns, times.start_ns);
      EXPECT_LE(times.display_ns, tactus_now() + 2 * kMillisecond);
    }
    EXPECT_EQ(displayed, count);
  }

  void expect_to_survive_the_death_of(const DisplayServer& server) {
    present();
    server.signal(SIGKILL);
    EXPECT_TRUE(eventually([&] {
      adapter->before_present(begin());
      return adapter->status().display_problem == TACTUS_ERROR_NO_DISPLAY;
    }));
    EXPECT_THROW(for (int i = 0; i < 3; ++i) window->present(), std::runtime_error);
  }

  adapters::WatchedPacer pacer{TACTUS_MODE_OFF};
  std::unique_ptr<adapters::PlainWindow> window = adapters::open_plain_window("test");
  std::optional<adapters::WindowFeedback> adapter;
};

TEST(Wayland, ReportsDisplaysAndOutlivesMutter) {
  const DisplayServer server(kMutter);
  WindowClient client;
  client.expect_displays(5);
  EXPECT_EQ(client.adapter->status().source, TACTUS_SOURCE_WAYLAND);
  EXPECT_NEAR(static_cast<double>(client.adapter->status().refresh_period_ns), period_of(59.95),
              1e3);
  client.expect_to_survive_the_death_of(server);
}

TEST(Wayland, ConvertsWestonsClock) {
  const DisplayServer server(kWeston);
  WindowClient().expect_displays(5);
}

TEST(Wayland, ReportsAFrameThatIsReplacedAsDiscarded) {
  const DisplayServer server(kWeston);
  WindowClient client;
  client.expect_displays(1);
  // Nothing is sent until the second commit, so the first cannot be shown.
  wl_surface* surface = client.window->native().wayland_surface;
  wl_display_roundtrip(client.window->native().wayland_display);
  const std::uint64_t replaced = client.begin();
  client.adapter->before_present(replaced);
  wl_surface_commit(surface);
  client.expect_displays(1);
  EXPECT_EQ(times_of(client.pacer, replaced).discarded, 1U);
}

TEST(Wayland, ReportsAtEachPresentWithNoThread) {
  const DisplayServer server(kWeston);
  WindowClient client(/*threaded=*/false);
  const std::uint64_t first = client.present();
  for (int i = 0; i < 5; ++i) client.present();
  EXPECT_TRUE(has_fate(client.pacer, first));
}

// A program that sleeps in a plain poll() wakes only if its event is still in the socket.
TEST(Wayland, ByDefaultLeavesTheSocketToTheProgram) {
  const DisplayServer server(kWeston);
  WindowClient client(/*threaded=*/false);
  wl_display* display = client.window->native().wayland_display;
  pollfd socket{wl_display_get_fd(display), POLLIN};
  for (int frame = 0; frame < 10; ++frame) {
    client.present();
    ASSERT_EQ(poll(&socket, 1, 30'000), 1) << frame;
    client.adapter->before_present(client.begin());
    client.adapter->present_failed();
    ASSERT_EQ(poll(&socket, 1, 0), 1) << frame;
  }
}

TEST(Wayland, NeverWaitsForAFrozenCompositor) {
  const DisplayServer server(kWeston);
  WindowClient client;
  client.expect_displays(1);
  server.signal(SIGSTOP);
  for (int i = 0; i < 150; ++i) client.adapter->before_present(client.begin());
  EXPECT_EQ(client.adapter->status().source, TACTUS_SOURCE_WAYLAND);
  client.adapter.reset();
}

TEST(WindowSystems, GiveAFailedPresentNoDisplayTime) {
  for (const Arguments& kind : {kWeston, kXvfb}) {
    const DisplayServer server(kind);
    WindowClient client;
    const std::uint64_t failed = client.begin();
    client.adapter->before_present(failed);
    client.adapter->present_failed();
    client.expect_displays(2);
    EXPECT_FALSE(known(times_of(client.pacer, failed).display_ns)) << kind[0];
  }
}

TEST(X11, KnowsThatOnlyXwaylandsTimesComeBeforeTheFlip) {
  for (const Arguments& kind : {kXwayland, kXvfb}) {
    const DisplayServer server(kind);
    WindowClient client;
    client.expect_displays(3);
    EXPECT_EQ(client.adapter->status().times_are_early != 0, kind == kXwayland);
    if (kind == kXwayland) {
      EXPECT_EQ(times_of(client.pacer, 3).time_quality, TACTUS_TIME_APPROXIMATE);
    }
  }
}

TEST(X11, ReportsDisplaysThroughResizingAndHidingAndOutlivesTheServer) {
  const DisplayServer server(kXvfb);
  WindowClient client;
  client.expect_displays(5);
  EXPECT_EQ(client.adapter->status().source, TACTUS_SOURCE_X11);

  xcb_connection_t* manager = xcb_connect(nullptr, nullptr);
  const xcb_window_t window = client.window->native().x11_window;
  const std::uint32_t width = 500;
  const auto after = [&](xcb_void_cookie_t request) {
    EXPECT_EQ(xcb_request_check(manager, request), nullptr);
    client.expect_displays(2);
  };
  after(xcb_configure_window_checked(manager, window, XCB_CONFIG_WINDOW_WIDTH, &width));
  after(xcb_unmap_window_checked(manager, window));
  after(xcb_map_window_checked(manager, window));
  xcb_disconnect(manager);
  client.expect_to_survive_the_death_of(server);
}

TEST(X11, CanOutliveItsPacer) {
  const DisplayServer server(kXvfb);
  const auto window = adapters::open_plain_window("test");
  std::optional<Pacer> owner(std::in_place);
  tactus_pacer* pacer = owner->get();
  adapters::WindowFeedback adapter(pacer, window->native());
  adapter.before_present(owner->begin_frame(tactus_now()).id);
  owner.reset();
  window->present();
  EXPECT_TRUE(eventually([&] {
    tactus_frame_times times{};
    return tactus_pacer_frame_times(pacer, 1, &times) == TACTUS_OK && known(times.display_ns);
  }));
}

TEST(X11, RefusesAWindowThatDoesNotExist) {
  const DisplayServer server(kXvfb);
  const tactus_window window{.x11_window = 0x123456};
  tactus_x11* adapter = nullptr;
  EXPECT_EQ(tactus_x11_create(nullptr, &window, &adapter), TACTUS_ERROR_NO_DISPLAY);
}

}  // namespace
}  // namespace tactus::test
