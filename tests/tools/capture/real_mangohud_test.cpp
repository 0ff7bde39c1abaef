#include <algorithm>

#include "samples.hpp"
#include "support/process.hpp"

namespace tactus::capture {
namespace {

TEST(RealMangoHud, WritesALogThatIsReadFrameByFrame) {
  for (const char* program : {"Xvfb", "mangohud", "glxgears"}) {
    if (!test::installed(program)) GTEST_SKIP() << program << " is not installed";
  }
  const test::Child server({"Xvfb", "-displayfd", "1", "-nolisten", "tcp"});
  ASSERT_TRUE(test::eventually([&] { return server.out().ends_with('\n'); })) << server.err();

  const test::TempDir folder;
  test::Child gears({"mangohud", "--dlsym", "glxgears"},
                    {{"DISPLAY", ":" + std::to_string(std::stoi(server.out()))},
                     {"LIBGL_ALWAYS_SOFTWARE", "1"},
                     {"MANGOHUD_CONFIG",
                      "autostart_log=1,log_duration=8,log_interval=0,fps_limit=100,"
                      "output_folder=" +
                          folder.path().string()}});
  std::filesystem::path log;
  std::filesystem::path summary;
  ASSERT_TRUE(test::eventually([&] {
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      if (entry.file_size() == 0) continue;
      (entry.path().string().ends_with("_summary.csv") ? summary : log) = entry.path();
    }
    return !log.empty() && !summary.empty();
  })) << gears.err();
  gears.stop();

  const auto run = read_capture(log).front();
  EXPECT_EQ(run.origin, "MangoHud");
  EXPECT_THAT(run.name, testing::StartsWith("glxgears"));
  EXPECT_FALSE(run.sampled);
  // Three lines come first; the first row may be left out, and the last may be unfinished.
  const auto lines = std::ranges::count(test::read_file(log), '\n');
  EXPECT_NEAR(std::ssize(run.frames), lines - 3, 1);
  EXPECT_THAT(refusal_of(test::read_file(summary)), HasSubstr("is a summary"));
}

}  // namespace
}  // namespace tactus::capture
