#include "tools/report/exports.hpp"

#include <gmock/gmock.h>
#include <csignal>

#include <algorithm>
#include <map>
#include <span>
#include <sstream>

#include "support/files.hpp"
#include "tools/analysis/runs.hpp"
#include "tools/report/output_file.hpp"

namespace tactus::report {
namespace {

std::string exported(Run run, void (*write)(const Document&, std::ostream&)) {
  Document document;
  document.add(std::move(run));
  std::ostringstream out;
  write(document, out);
  return out.str();
}

struct Trace {
  struct Span {
    Ns begin, end;
    std::string category;
    std::size_t frame;
  };

  explicit Trace(Run run) {
    const Json json = Json::parse(exported(std::move(run), write_trace));
    const auto ns = [](const Json& time) { return to_ns(time.get<double>() * 1e3); };
    for (const Json& event : json["traceEvents"]) {
      const int track = event["tid"];
      if (event["name"] == "thread_name") names[track] = event["args"]["name"];
      if (event.contains("cat")) ++counts[event["cat"]];
      if (event["ph"] == "s" || event["ph"] == "f")
        arrows[event["id"]].emplace_back(track, ns(event["ts"]));
      if (event["ph"] != "X") continue;
      spans[track].push_back({ns(event["ts"]), ns(event["ts"]) + ns(event["dur"]), event["cat"],
                              event["args"]["frame"]});
    }
  }

  std::string category_at(const std::pair<int, Ns>& point) {
    for (const Span& span : spans[point.first]) {
      if (span.begin <= point.second && point.second < span.end) return span.category;
    }
    return "";
  }

  std::map<int, std::string> names;
  std::map<int, std::vector<Span>> spans;
  std::map<int, std::vector<std::pair<int, Ns>>> arrows;
  std::map<std::string, std::size_t> counts;
};

Run hitching_run(sim::Mode mode) {
  sim::Settings settings = test::light_game(mode);
  settings.frames = 40;
  settings.workload.hitches = {{.frame = 20, .ms = 150}};
  return sim::simulate(settings).run;
}

TEST(Trace, HasATrackForEachStageOnWhichWaitsAreNotWork) {
  const auto run = hitching_run(sim::Mode::kUnpaced);
  Trace trace(run);
  constexpr std::size_t kSettled = 8;  // A run leaves out waits for frames that came before it.
  std::map<std::string, Ns> work;
  for (const auto& [track, spans] : trace.spans) {
    for (std::size_t index = 0; index < spans.size(); ++index) {
      ASSERT_GE(spans[index].begin, index == 0 ? 0 : spans[index - 1].end);
      if (spans[index].category == "work" && spans[index].frame >= kSettled)
        work[trace.names[track]] += spans[index].end - spans[index].begin;
    }
  }
  for (int stage = 0; const char* name : {"Game", "Render", "Submit", "GPU"}) {
    Ns expected = 0;
    for (const Frame& frame : std::span(run.frames).subspan(kSettled))
      expected += frame.stages[stage].work;
    EXPECT_NEAR(work[name], expected, 200) << name;
    ++stage;
  }
}

TEST(Trace, JoinsEachWaitToItsCause) {
  for (const sim::Mode mode : {sim::Mode::kUnpaced, sim::Mode::kAdaptive}) {
    Trace trace(hitching_run(mode));
    ASSERT_GT(trace.counts["wait"], 40);
    EXPECT_GE(trace.arrows.size() + 12, trace.counts["wait"]);  // Some causes precede the run.
    for (const auto& [id, ends] : trace.arrows) {
      ASSERT_EQ(ends.size(), 2);
      EXPECT_LE(ends[0].second, ends[1].second);
      const std::array categories = {trace.category_at(ends[0]), trace.category_at(ends[1])};
      EXPECT_THAT(categories, testing::Contains("wait")) << id;
      EXPECT_THAT(categories, testing::Not(testing::Contains(""))) << id;
    }
  }
}

TEST(Trace, ShowsEveryVblankAsAHitOrAMiss) {
  const auto run = hitching_run(sim::Mode::kAdaptive);
  Trace trace(run);
  EXPECT_EQ(trace.counts["hit"], 40);
  EXPECT_GT(trace.counts["miss"], 5);
  EXPECT_EQ(trace.counts["miss"], analysis::measure(run).missed_vblanks);
}

TEST(Trace, MarksTearsAndNeedsNothingButFrameTimes) {
  sim::Settings settings = test::light_game(sim::Mode::kUnpaced);
  settings.frames = 20;
  settings.display.kind = TACTUS_DISPLAY_IMMEDIATE;
  const auto run = sim::simulate(settings).run;
  ASSERT_FALSE(run.scanouts.empty());
  EXPECT_EQ(Trace(run).counts["marker"], run.scanouts.size());
  EXPECT_EQ(Trace(test::run_of_frame_times({10, 20, 30})).counts["work"], 3);
}

TEST(Trace, GivesEachRunItsOwnThreadIds) {
  Document document;
  for (int run = 0; run < 12; ++run) document.add(test::run_of_flips({10, 20}));
  std::ostringstream out;
  write_trace(document, out);
  const Json trace = Json::parse(out.str());
  std::map<int, int> process_of;
  for (const Json& event : trace["traceEvents"]) {
    EXPECT_EQ(process_of.emplace(event["tid"], event["pid"]).first->second, event["pid"]);
  }
  EXPECT_EQ(process_of.size(), 12 * 3);
}

TEST(Csv, HasARowForEachFrameWithUnknownsLeftEmpty) {
  auto run = test::run_of_flips({10, 20.5});
  run.frames[1].delta = from_ms(20.25);
  run.name = "=a,\"b\"";
  EXPECT_EQ(exported(run, write_csv),
            std::string(kCsvHeader) + '\n' +
                R"("'=a,""b""",0,0.000000,20.5000,,5.0000,,10.0000,,,,,,,0,0,,,0
"'=a,""b""",1,0.020500,,20.5000,5.0000,-0.2500,20.2500,,,,,,,0,0,,,0
)");
}

TEST(Html, HoldsANameOnlyAsData) {
  auto run = test::run_of_frame_times({10, 20});
  run.name = "</script><blink>";
  EXPECT_THAT(exported(run, write_html), testing::Not(testing::HasSubstr("<blink")));
}

TEST(OutputFile, IsLeftAsItWasIfWritingFails) {
  const test::TempDir folder;
  const auto path = test::write_file(folder / "report.html", "old");
  const auto fail = [](std::ostream& out) {
    out << "half" << std::flush;
    throw std::runtime_error("disk full");
  };
  EXPECT_THROW(write_atomically(path, fail), std::runtime_error);
  EXPECT_EQ(test::read_file(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(OutputFile, IsWrittenThroughALink) {
  const test::TempDir folder;
  std::filesystem::create_symlink(test::write_file(folder / "real", "old"), folder / "link");
  write_atomically(folder / "link", [](std::ostream& out) { out << "new"; });
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "link"));
  EXPECT_EQ(test::read_file(folder / "real"), "new");

  std::filesystem::create_symlink("absent", folder / "dangling");
  EXPECT_TRUE(same_file(folder / "dangling", folder / "absent"));
  write_atomically(folder / "dangling", [](std::ostream& out) { out << "new"; });
  EXPECT_EQ(test::read_file(folder / "absent"), "new");
}

TEST(OutputFileDeathTest, ASignalLeavesNoPartOfAFile) {
  const test::TempDir folder;
  const auto interrupted = [](std::ostream& out) {
    out << "half" << std::flush;
    std::raise(SIGTERM);
  };
  EXPECT_EXIT(write_atomically(folder / "report.html", interrupted),
              testing::KilledBySignal(SIGTERM), "");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace tactus::report
