#include "runtime/frame_generation.hpp"

#include <gtest/gtest.h>

#include <string>

namespace tactus::runtime {
namespace {

/// Each letter is a present: after Work, after next to none, or after a poll and next to none.
/// Returns the indexes of the last round.
std::string indexes_of(FrameGeneration& generation, const std::string& presents, int rounds) {
  std::string indexes;
  for (; rounds > 0; --rounds) {
    indexes.clear();
    for (const char letter : presents) {
      const Ns work = letter == 'W' ? 4 * kMillisecond : 200 * kMicrosecond;
      indexes += std::to_string(generation.observe({.work = work, .polled = letter == 'p'}));
    }
  }
  return indexes;
}

TEST(FrameGeneration, FollowsARegularPatternOfWorkAsItComesAndGoes) {
  FrameGeneration generation;
  EXPECT_EQ(indexes_of(generation, "Wn", 15), "01");
  EXPECT_EQ(indexes_of(generation, "WWWn", 1), "0101");  // One preempted present changes nothing.
  EXPECT_EQ(indexes_of(generation, "Wnn", 15), "012");
  EXPECT_EQ(indexes_of(generation, "WW", 6), "00");
  EXPECT_EQ(generation.images(), 1U);
}

TEST(FrameGeneration, LightFramesThatAreIrregularOrReadInputAreFrames) {
  for (const char* presents : {"Wp", "WnWnn", "nn"}) {
    FrameGeneration generation;
    indexes_of(generation, presents, 100);
    EXPECT_EQ(generation.images(), 1U) << presents;
  }
}

TEST(FrameGeneration, CountsThePresentsForEachCallOfAHook) {
  FrameGeneration generation;
  for (const std::uint32_t images : {3, 1, 2}) {
    for (int frame = 0; frame < 40; ++frame) {
      generation.hook_called();
      for (std::uint32_t image = 0; image < images; ++image) {
        const std::uint32_t index = generation.observe({.has_hook = true});
        EXPECT_TRUE(frame < 32 || index == image);
      }
    }
    EXPECT_EQ(generation.images(), images);
  }
}

}  // namespace
}  // namespace tactus::runtime
