#include "runtime/session.hpp"

#include <gtest/gtest.h>
#include <tactus/clock.h>

#include <cstdlib>

namespace tactus::runtime {
namespace {

/// One test, because a process has one session.
TEST(Session, PacesTheLargestTargetUntilItRendersAhead) {
  setenv("TACTUS", "1", 1);
  setenv("TACTUS_FPS", "500", 1);  // So that there is something to hold back.
  unsetenv("XDG_STATE_HOME");
  unsetenv("HOME");
  Session& session = *Session::get();
  const int device = 0;
  const auto present = [&](std::uint32_t size) {
    const Session::Present shown = session.before_present({"Test", &device, size, size, size});
    const Ns now = tactus_now();
    tactus_report_present(session.pacer(), shown.frame, now, now);
    if (shown.paced) session.after_present({});
    return shown.paced;
  };
  const auto mode = [&] { return api::config_in_use(*session.pacer()).mode; };

  EXPECT_TRUE(present(1));
  for (int frame = 0; frame < 50; ++frame) {
    EXPECT_NE(session.submit(&device, {}), 0U);
    EXPECT_EQ(session.submit(&frame, {}), 0U);
    EXPECT_TRUE(present(2));
  }
  EXPECT_EQ(mode(), TACTUS_MODE_ADAPTIVE);

  session.forget(&device, 2);
  for (int frame = 0; frame < 10'000 && mode() != TACTUS_MODE_OFF; ++frame) {
    EXPECT_TRUE(present(1));
  }
  EXPECT_EQ(mode(), TACTUS_MODE_OFF);
  EXPECT_EQ(api::config_in_use(*session.pacer()).max_fps, 500);
}

}  // namespace
}  // namespace tactus::runtime
