#include "tools/report/budget.hpp"

#include <gmock/gmock.h>

#include "tools/analysis/runs.hpp"
#include "tools/report/json.hpp"

namespace tactus::report {
namespace {

bool meets(const std::string& text) {
  static const Json run = to_json(Entry(test::run_of_frame_times(std::vector(100, 20.0))));
  const Budget budget(text);
  return budget.met_by(budget.value_in(run));
}

TEST(Budget, ComparesEveryWay) {
  for (const char* relation :
       {"<51", "<=50", "<=51", ">49", ">=50", ">=4.9e1", "==50", "!=49", " < 51 "}) {
    EXPECT_TRUE(meets(std::string("presented_fps") + relation)) << relation;
  }
  for (const char* relation : {"<50", "<=49", ">50", ">=51", "==49", "==51", "!=50"}) {
    EXPECT_FALSE(meets(std::string("presented_fps") + relation)) << relation;
  }
  EXPECT_TRUE(meets("frame_time_ms.p99<21"));
}

TEST(Budget, IsBrokenByAnUnknownValue) {
  for (const char* text :
       {"latency_ms.p99<40", "latency_ms.p99>=0", "missed_vblanks!=1", "findings.full-queue==0"}) {
    EXPECT_FALSE(meets(text)) << text;
  }
  EXPECT_TRUE(meets("findings.hitches==0"));
  EXPECT_TRUE(meets("faults==0"));
}

/// The breaches of a group of 40 and 50 fps, against a baseline of 50 fps.
std::size_t breaches_of(const std::string& text, const char* baseline = "old/run1.csv") {
  Document document;
  document.add(test::run_of_frame_times(std::vector(100, 20.0)), baseline);
  document.add(test::run_of_frame_times(std::vector(100, 20.0)), "new/run1.csv");
  document.add(test::run_of_frame_times(std::vector(100, 25.0)), "new/run2.csv");
  check_budgets({Budget(text)}, document);
  return document.breaches.size();
}

TEST(Budget, HoldsAGroupsMeanToItsBaseline) {
  for (const char* met : {">=baseline-10%", ">baseline-5.1", "<baseline", "<= baseline + 1%"}) {
    EXPECT_EQ(breaches_of(std::string("presented_fps") + met), 0) << met;
  }
  for (const char* broken : {">=baseline-9%", ">baseline-5", "==baseline"}) {
    EXPECT_EQ(breaches_of(std::string("presented_fps") + broken), 1) << broken;
  }
  EXPECT_EQ(breaches_of("verdict!=worse"), 0);
  EXPECT_EQ(breaches_of("verdict==within-noise"), 0);
  EXPECT_EQ(breaches_of("verdict==better"), 1);
}

TEST(Budget, IsBrokenWithoutALikeBaseline) {
  EXPECT_EQ(breaches_of("presented_fps>baseline-90%", "new/run3.csv"), 1);
  EXPECT_EQ(breaches_of("latency_ms.mean<baseline+90%"), 1);
  for (const std::string source : {"input to flip", "present to flip"}) {
    auto run = test::run_of_flips(std::vector(100, 16.0));
    Document document;
    run.latency_source = "input to flip";
    document.add(run, "old.csv");
    run.latency_source = source;
    document.add(run, "new.csv");
    check_budgets({Budget("latency_ms.mean<=baseline")}, document);
    EXPECT_EQ(document.breaches.empty(), source == "input to flip");
  }
}

TEST(Budget, IsRefusedIfMalformed) {
  for (const char* text :
       {"", "frames", "frames<", "<4", "frames=4", "frames<<4", "frames<4ms", "frames<nan",
        "frames<4,5", "name==1", "latency_ms<4", "findings.none==0", "frames<baseline3",
        "frames<baseline-", "frames<baseline-3%%", "frames<3%", "verdict<worse", "verdict==fine",
        "limit.cause==1"}) {
    EXPECT_THROW(Budget{text}, std::invalid_argument) << text;
  }
  EXPECT_THAT([] { Budget("latency_ms.p98<4"); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("latency_ms.p99")));
}

}  // namespace
}  // namespace tactus::report
