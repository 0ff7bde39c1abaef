#include "adapters/x11/present_queue.hpp"

#include <gmock/gmock.h>

#include <set>
#include <vector>

namespace tactus::test {
namespace {

/// The frame that each completion is matched to, or 0, with frames 1 to 5 presented at time 0.
std::vector<std::uint64_t> matched_frames(const std::vector<std::uint32_t>& serials, Ns now = 0,
                                          const std::set<std::uint32_t>& skipped = {}) {
  adapters::x11::PresentQueue queue;
  for (std::uint64_t frame = 1; frame <= 5; ++frame) queue.push({frame, 0});
  std::vector<std::uint64_t> frames;
  for (const std::uint32_t serial : serials) {
    const auto present = queue.complete(serial, skipped.contains(serial), now);
    frames.push_back(present ? present->frame : 0);
  }
  return frames;
}

TEST(X11PresentQueue, GoesByOrderWhateverTheSerials) {
  EXPECT_THAT(matched_frames({0, 0, 0}), testing::ElementsAre(1, 2, 3));
  EXPECT_THAT(matched_frames({7, 9, 40, 41, 42, 43}), testing::ElementsAre(1, 2, 3, 4, 5, 0));
}

TEST(X11PresentQueue, FallsBackIntoStepAfterAnOldSwapchainsCompletions) {
  EXPECT_THAT(matched_frames({500, 501, 1, 2, 3, 4}), testing::ElementsAre(1, 2, 0, 0, 3, 4));
}

TEST(X11PresentQueue, FollowsOneSwapchainAfterAnother) {
  EXPECT_THAT(matched_frames({1, 2, 1, 2, 3}), testing::ElementsAre(1, 2, 3, 4, 5));
}

TEST(X11PresentQueue, FindsASkippedPresentThatCompletesAheadOfItsTurn) {
  EXPECT_THAT(matched_frames({1, 3, 2, 4, 5}, 0, {3}), testing::ElementsAre(1, 3, 2, 4, 5));
  EXPECT_THAT(matched_frames({1, 3, 4, 2, 5}, 0, {3, 4}), testing::ElementsAre(1, 3, 4, 2, 5));
  EXPECT_THAT(matched_frames({1, 2, 3, 4}, 0, {2, 3}), testing::ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(matched_frames({10, 12, 14}, 0, {14}), testing::ElementsAre(1, 2, 3));
}

TEST(X11PresentQueue, GivesUpOnPresentsThatNeverCompleted) {
  EXPECT_THAT(matched_frames({1}, 2 * kSecond), testing::ElementsAre(5));
}

}  // namespace
}  // namespace tactus::test
