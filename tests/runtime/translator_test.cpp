// The layer under a stand-in for DXVK and vkd3d-proton.

#include "runtime/launched.hpp"

namespace tactus::test {
namespace {

using testing::HasSubstr;

const Arguments kDxvk{"DXVK", "dxvk-queue", "gpu"};
const Arguments kCap{"--fps", "50"};

class Direct3d : public Launched {
 protected:
  Direct3d() { environment["VK_LAYER_PATH"] = kBin / "../test-layers"; }

  /// By the stand-in's own count.
  double share_queued(const Arguments& display, const Arguments& options, const Arguments& kind) {
    environment["SDL_VIDEODRIVER"] = display == kOnMutter ? "wayland" : "x11";
    outcome = run(display + tactus_run(options) + Arguments{kBin / "layer_translator"} + kind +
                  Arguments{"100"});
    const std::size_t at = outcome.out.find("queued=");
    EXPECT_NE(at, std::string::npos) << outcome.err;
    return at != std::string::npos ? std::stod(outcome.out.substr(at + 7)) : 0.5;
  }

  /// On a busy machine a frame can be late for its turn, so it may take several runs.
  void expect_no_queue(const Arguments& display, const Arguments& options, const Arguments& kind) {
    EXPECT_TRUE(eventually([&] { return share_queued(display, options, kind) < 0.25; })) << kind[1];
    EXPECT_THAT(outcome.err, HasSubstr("in its Direct3D Present call"));
  }

  Outcome outcome;
};

TEST_F(Direct3d, VsyncLosesItsQueue) {
  EXPECT_GT(share_queued(kOnMutter, {"--observe"}, kDxvk), 0.75);
  expect_no_queue(kOnMutter, {}, kDxvk);
}

TEST_F(Direct3d, ACapHoldsTheGamesOwnThreadThroughEachKindOfWait) {
  for (const Arguments& kind : {kDxvk, Arguments{"DXVK", "dxvk-frame", "present"},
                                Arguments{"vkd3d", "vkd3d-swapchain", "gpu"},
                                Arguments{"vkd3d", "vkd3d-swapchain", "present"}}) {
    expect_no_queue(kOnXvfb, kCap, kind);
  }
}

TEST_F(Direct3d, NoOtherThreadOrEngineIsHeldAndNoGainIsClaimed) {
  for (const Arguments& kind :
       {Arguments{"vkd3d", "vkd3d_fence", "gpu"}, Arguments{"Other", "dxvk-queue", "gpu"}}) {
    EXPECT_GT(share_queued(kOnXvfb, kCap, kind), 0.75);
    EXPECT_THAT(outcome.err, HasSubstr("cannot tell whether it helped"));
  }
}

TEST_F(Direct3d, StandsAsideForDxvksOwnPacer) {
  environment["DXVK_CONFIG_FILE"] = write_file(folder / "dxvk.conf", "dxvk.latencySleep = True\n");
  EXPECT_GT(share_queued(kOnMutter, {}, kDxvk), 0.75);
  EXPECT_THAT(outcome.err, HasSubstr("own pacer or cap is on"));
  EXPECT_THAT(outcome.err, HasSubstr("The latency is unknown"));
}

}  // namespace
}  // namespace tactus::test
