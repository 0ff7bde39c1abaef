#include <algorithm>
#include <map>
#include <numeric>

#include "samples.hpp"
#include "support/files.hpp"

namespace tactus::capture {
namespace {

std::vector<tactus::Run> real_capture(const std::string& name) {
  return read_capture(test::shared_capture(name));
}

TEST(RealCaptures, AreReadWholeOrRefusedForTheRightReason) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(test::shared_capture())) {
    if (!entry.is_regular_file()) continue;
    const std::string name = entry.path().string();
    SCOPED_TRACE(name);
    ++files;
    const std::string text = test::read_file(name);
    if (name.ends_with(".expected.json")) {
      EXPECT_THAT(refusal_of(text), HasSubstr("not a CapFrameX capture"));
    } else if (name.ends_with(".txt") || name.ends_with(".tsv")) {
      EXPECT_THAT(refusal_of(text), HasSubstr("is not a capture"));
    } else {
      std::size_t frames = 0;
      for (const auto& run : read_capture(name)) {
        frames += run.frames.size();
        EXPECT_EQ(run.skipped_rows, 0U);
        EXPECT_EQ(run.sampled, run.origin == "MangoHud" || run.origin == "MSI Afterburner");
        EXPECT_EQ(run.generation_evidence, "");
        EXPECT_THAT(run.delta_source, testing::Not(HasSubstr("markers")));
      }
      // Each row of the PresentMon family has one address.
      const std::size_t rows = text.size() - replaced(text, ",0x", ",0").size();
      EXPECT_TRUE(rows == 0 || frames == rows) << frames << " of " << rows;
    }
  }
  EXPECT_GT(files, 50U);
}

TEST(RealCaptures, NameTheirGameAndTool) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  const std::map<std::string, std::string> expected = {
      {"capframex-csv/re2-header-2019.csv", "re2.exe, CapFrameX"},
      {"capframex-json/amd-anon-1.8.6-cpugpu.json", "benchmark.exe, CapFrameX"},
      {"frameview/death-stranding-2021.csv", "ds.exe, FrameView"},
      {"ocat/metro-exodus.csv", "MetroExodus.exe, OCAT"},
      {"presentmon-v1/desktop-2016-blank-app.csv", "process 520, PresentMon 1.x"},
      {"presentmon-v1/desktop-2019-multiprocess.csv", "GRB.exe, PresentMon 1.x"},
      {"presentmon-v23/gold5.csv", "PresentBench.exe, PresentMon 2.x"}};
  for (const auto& [file, description] : expected) {
    const auto run = real_capture(file).front();
    EXPECT_EQ(run.name + ", " + run.origin, description);
  }
}

TEST(RealCaptures, GiveTheFrameRatesThatHeimdallPublished) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  const std::map<std::string, double> published = {
      {"capframex-json/amd-anon-1.8.6-cpugpu.json", 65.634865},
      {"presentmon-v1/amd-anon-200.csv", 219.383112},
      {"presentmon-v2/amd-anon-200.csv", 73.176379}};
  for (const auto& [file, fps] : published) {
    const auto times = frame_times(real_capture(file).front());
    EXPECT_NEAR(1000.0 * times.size() / std::reduce(times.begin(), times.end()), fps, 1e-5) << file;
  }
}

/// Each instant that both frames have, from their presents, to the files' rounding.
void expect_same_frame(const Frame& a, const Frame& b) {
  const auto instants = [](const Frame& f) {
    return std::array{f.start, f.present_end, f.displayed};
  };
  for (std::size_t i = 0; i < instants(a).size(); ++i) {
    if (!known(instants(a)[i]) || !known(instants(b)[i])) continue;
    EXPECT_NEAR(instants(a)[i] - a.present_begin, instants(b)[i] - b.present_begin, 1000) << i;
  }
  EXPECT_NEAR(a.stages[TACTUS_STAGE_GPU].work, b.stages[TACTUS_STAGE_GPU].work, 1000);
  EXPECT_EQ(a.fate, b.fate);
  EXPECT_EQ(a.presentation, b.presentation);
  EXPECT_EQ(a.sync, b.sync);
}

TEST(RealCaptures, GoldTracesGiveTheSameFramesFromThreeColumnSets) {
  TACTUS_SKIP_WITHOUT_CAPTURES();
  std::size_t compared = 0;
  for (int trace = 0; trace < 6; ++trace) {
    const auto set = [&](const char* name) {
      return real_capture(fmt::format("presentmon-{}/gold{}.csv", name, trace));
    };
    auto v1 = set("v1");
    std::erase_if(v1, [](const auto& run) { return run.frames.size() == 1; });
    const auto v2 = set("v2");
    auto v23 = set("v23");
    ASSERT_EQ(v1.size(), v2.size());
    ASSERT_EQ(v23.size(), v2.size());
    for (std::size_t chain = 0; chain < v2.size(); ++chain) {
      ASSERT_EQ(frame_times(v23[chain]), frame_times(v2[chain]));
      // Version 1 also has the last row or two, which 2 holds back until the next flip.
      ASSERT_GT(v1[chain].frames.size(), v2[chain].frames.size());
      for (std::size_t i = 0; i < v2[chain].frames.size(); ++i, ++compared) {
        SCOPED_TRACE(fmt::format("trace {}, chain {}, frame {}", trace, chain, i));
        const Frame& frame = v2[chain].frames[i];
        for (const auto* other : {&v1[chain], &v23[chain]}) {
          expect_same_frame(frame, other->frames[i]);
          ASSERT_NEAR(frame.present_begin - v2[chain].frames[0].present_begin,
                      other->frames[i].present_begin - other->frames[0].present_begin, 1000);
        }
      }
    }
  }
  EXPECT_GT(compared, 1400U);
}

}  // namespace
}  // namespace tactus::capture
