// strace kills the real tool, or reports a full disk to it, at each system call of its writing.
#include <fmt/format.h>

#include <sstream>

#include "tools/patch/sandbox.hpp"

namespace tactus::patch {
namespace {

struct SystemCall {
  std::string name;
  int occurrence = 0;  // Among the calls of that name, from 1.
  std::string line;
};

class Interruption : public testing::Test {
 protected:
  void SetUp() override {
    if (test::run_program({"strace", "true"}).status == 0) return;
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI needs a working strace";
    GTEST_SKIP() << "strace is absent or may not trace here";
  }

  // A folder as it is before a run with `flags`.
  std::unique_ptr<Sandbox> prepare(const test::Arguments& flags) const {
    auto box = std::make_unique<Sandbox>(flags.empty() ? original : patched);
    if (!flags.empty()) test::write_file(box->backup, text_of(original));
    return box;
  }

  // The calls on the folder and its files, from the first that writes.
  std::vector<SystemCall> writing_calls(const test::Arguments& flags) const {
    const auto box = prepare(flags);
    std::istringstream trace(box->run(flags, {"strace", "-y", "-s0"}).err);
    const std::string folder = box->folder.path().filename();
    std::map<std::string, int> seen;
    std::vector<SystemCall> calls;
    for (std::string line; std::getline(trace, line);) {
      const std::string name = line.substr(0, line.find('('));
      const int occurrence = ++seen[name];
      if (line.find(folder) != std::string::npos &&
          (!calls.empty() || name.starts_with("unlink"))) {
        calls.push_back({name, occurrence, line});
      }
    }
    return calls;
  }

  void interrupt_each_call(const test::Arguments& flags, const std::string& fault) const {
    const std::vector<SystemCall> calls = writing_calls(flags);
    ASSERT_GE(calls.size(), 10);
    for (const SystemCall& call : calls) {
      const bool kills = fault.starts_with("signal");
      if (!kills && (call.name == "close" || call.name.starts_with("unlink"))) continue;
      SCOPED_TRACE(call.line);
      const auto box = prepare(flags);
      const test::Outcome outcome = box->run(
          flags, {"strace", "-o/dev/null", "-etrace=" + call.name,
                  fmt::format("-einject={}:{}:when={}", call.name, fault, call.occurrence)});
      EXPECT_EQ(outcome.status, kills ? 128 + SIGKILL : 1);
      EXPECT_EQ(outcome.out, "");
      if (!kills) {
        EXPECT_THAT(outcome.err, testing::HasSubstr("No space left on device"));
      }
      expect_recoverable(*box);
    }
  }

  void expect_recoverable(const Sandbox& box) const {
    if (std::filesystem::exists(box.backup)) {
      EXPECT_TRUE(box.holds(box.backup, original));
      EXPECT_TRUE(box.holds(box.file, original) || box.holds(box.file, patched));
    } else {
      EXPECT_TRUE(box.holds(box.file, original));
    }
    EXPECT_EQ(box.run().status, 0);
    EXPECT_TRUE(box.holds(box.file, patched));
    EXPECT_EQ(box.run({"--restore"}).status, 0);
    EXPECT_TRUE(box.holds(box.file, original));
    EXPECT_EQ(box.snapshot().size(), 2) << "a temporary file is left";
  }

  const Bytes original = build_fixture();
  const Bytes patched = make_fix(original, Versions::kReviewedOnly).bytes;
};

TEST_F(Interruption, KillingAPatch) {
  interrupt_each_call({}, "signal=KILL");
}

TEST_F(Interruption, KillingARestore) {
  interrupt_each_call({"--restore"}, "signal=KILL");
}

TEST_F(Interruption, AFullDiskInAPatch) {
  interrupt_each_call({}, "error=ENOSPC");
}

TEST_F(Interruption, AFullDiskInARestore) {
  interrupt_each_call({"--restore"}, "error=ENOSPC");
}

TEST_F(Interruption, AWriteThatStopsHalfway) {
  const Sandbox box(original);
  const test::Outcome outcome = box.run({}, {"prlimit", "--fsize=5000"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr("File too large"));
  EXPECT_EQ(box.snapshot().size(), 1);
  expect_recoverable(box);
}

// This order is what makes a loss of power as harmless as a kill.
TEST_F(Interruption, EachStepIsFlushedBeforeTheNext) {
  std::vector<std::string> steps;
  for (const SystemCall& call : writing_calls({})) {
    const bool of_draft = call.line.find("tactus-tmp") != std::string::npos;
    if (call.name == "fsync") steps.emplace_back(of_draft ? "flush file" : "flush folder");
    for (const char* name : {"write", "link", "rename"}) {
      if (call.name.starts_with(name)) steps.emplace_back(name);
    }
  }
  EXPECT_THAT(steps, testing::ElementsAre("write", "flush file", "link", "flush folder", "write",
                                          "flush file", "rename", "flush folder"));
}

}  // namespace
}  // namespace tactus::patch
