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

TEST(Budget, IsRefusedIfMalformed) {
  for (const char* text :
       {"", "frames", "frames<", "<4", "frames=4", "frames<<4", "frames<4ms", "frames<nan",
        "frames<4,5", "name==1", "latency_ms<4", "findings.none==0"}) {
    EXPECT_THROW(Budget{text}, std::invalid_argument) << text;
  }
  EXPECT_THAT([] { Budget("latency_ms.p98<4"); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("latency_ms.p99")));
}

}  // namespace
}  // namespace tactus::report
