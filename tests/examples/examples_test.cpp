#include <gmock/gmock.h>

#include "adapters/display_server.hpp"

namespace tactus::test {
namespace {

std::string output_of_example(const std::string& name) {
  const Outcome outcome = run_program({TACTUS_BIN_DIR "/example_" + name, "15"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

TEST(Examples, RunToTheEnd) {
  EXPECT_THAT(output_of_example("plain_loop"), testing::StartsWith("15 frames"));
  EXPECT_THAT(output_of_example("emulator"), testing::StartsWith("15 frames, 0.250 s emulated"));
  const DisplayServer server(kMutter);
  EXPECT_THAT(output_of_example("sdl_emulator"), testing::StartsWith("Resample audio from 4"));
  EXPECT_EQ(output_of_example("sdl_opengl"), "Display times: wp_presentation\n");
  EXPECT_EQ(output_of_example("threaded_vulkan"), "Display times: wp_presentation\n");
}

}  // namespace
}  // namespace tactus::test
