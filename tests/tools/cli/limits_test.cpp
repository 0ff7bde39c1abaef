// Inputs past each stated limit, with two gigabytes of address space.
#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"

namespace tactus::cli {
namespace {

struct Excess {
  const char* name;
  const char* line;
  const char* complaint;

  friend std::ostream& operator<<(std::ostream& out, const Excess& excess) {
    return out << excess.name;
  }
};

class Limits : public testing::TestWithParam<Excess> {};

TEST_P(Limits, AreRefusedUnderAMemoryCap) {
  const test::TempDir folder;
  const test::Outcome outcome = test::run_program(
      {"bash", "-c",
       std::string(R"(cd "$0"; PATH=$1:$PATH; ulimit -v 2000000; )") + GetParam().line,
       folder.path(), TACTUS_BIN_DIR});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr(GetParam().complaint));
}

constexpr Excess kExcesses[] = {
    {"EndlessRows", "yes 16.7 | tactus analyze -", "out of memory"},
    {"EndlessZeros", "tactus analyze /dev/zero", "is not text"},
    {"EndlessLine", "yes | tr -d '\\n' | tactus analyze -", "standard input"},
    {"EndlessTitle", "yes title | tactus analyze -", "standard input"},
    {"EndlessJson", R"(yes '{"Runs": [' | tactus analyze -)", "512 MB"},
    {"DeepJson",
     R"(yes '{"Runs": [' | head -n 9999 >a; yes ']}' | head -n 9999 >>a; tactus analyze a)",
     "deep"},
    {"SwapChains",
     "(echo Application,ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents; seq 20000 | "
     "sed 's/.*/a,&,0x1,1,16/') | tactus analyze -",
     "10000"},
    {"EndlessScenario", "yes '# comment' | tactus simulate /dev/stdin", "1 MB"},
    {"DeepScenario", "(printf 'a = '; yes '[' | head -n 99999) >a.toml; tactus simulate a.toml",
     "nest"},
    {"Frames", "tactus simulate --frames 19000000", "20000000"},
};

INSTANTIATE_TEST_SUITE_P(, Limits, testing::ValuesIn(kExcesses), testing::PrintToStringParamName());

}  // namespace
}  // namespace tactus::cli
