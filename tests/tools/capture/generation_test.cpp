#include "tools/capture/samples.hpp"

namespace tactus::capture {
namespace {

struct Pattern {
  std::vector<double> presents;  ///< Intervals that repeat, as do those of the flips.
  std::vector<double> flips;
  std::vector<double> ready;  ///< After each present.
  int sync_interval = 0;
  const char* multiplier = "NA";
};

tactus::Run run_of_patterns(const std::vector<Pattern>& patterns) {
  Lines lines = {
      "SyncInterval,TimeInSeconds,MsBetweenPresents,MsUntilRenderComplete,MsUntilDisplayed,Frame "
      "Gen Multiplier"};
  double present = 0;
  double flip = 40;
  for (const Pattern& pattern : patterns) {
    for (std::size_t row = 0; row < 120; ++row) {
      const auto at = [&](const std::vector<double>& values) {
        return values[row % values.size()];
      };
      present += at(pattern.presents);
      flip += at(pattern.flips);
      lines.push_back(fmt::format("{},{:.6f},{},{},{:.3f},{}", pattern.sync_interval, present / 1e3,
                                  at(pattern.presents), at(pattern.ready), flip - present,
                                  pattern.multiplier));
    }
  }
  return game_in(lines);
}

std::ptrdiff_t generated_in(const std::vector<Pattern>& patterns) {
  return std::ranges::count(run_of_patterns(patterns).frames, true, &Frame::generated);
}

TEST(Generation, IsFollowedAsItsMultiplierChangesAndAsItIsTurnedOff) {
  const Pattern doubled{{15.75, 0.25}, {8}, {5}};
  const Pattern off{{8}, {8}, {5}};
  const Pattern quadrupled{{31.25, 0.25, 0.25, 0.25}, {8}, {5}};
  EXPECT_EQ(generated_in({doubled}), 60);
  EXPECT_EQ(generated_in({doubled, off, quadrupled}), 60 + 90);
}

TEST(Generation, LeavesNoStartsToMeasureLatencyFrom) {
  const tactus::Run run = run_of_patterns({{{15.75, 0.25}, {8}, {5}}});
  EXPECT_TRUE(run.frames[0].generated);
  EXPECT_FALSE(run.frames[1].generated);
  for (const Frame& frame : run.frames) EXPECT_FALSE(known(frame.start));
}

TEST(Generation, IsTakenFromAStatedMultiplierWhereNothingElseShowsIt) {
  EXPECT_EQ(generated_in({{{8}, {8}, {5}, 0, "3"}}), 80);
  EXPECT_EQ(generated_in({{{8}, {8}, {5}, 0, "1"}}), 0);
}

TEST(Generation, IsNotAGameThatStuttersOrFillsAVsyncQueueInPairs) {
  EXPECT_EQ(generated_in({{{15.75, 0.25}, {15.75, 0.25}, {5}}}), 0);
  EXPECT_EQ(generated_in({{{12, 4}, {8}, {5}}}), 0);
  EXPECT_EQ(generated_in({{{15, 1}, {8}, {6, 11}, 1}}), 0);
}

}  // namespace
}  // namespace tactus::capture
