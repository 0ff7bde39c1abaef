// What the tool does to a file and its backup.
#include <unistd.h>

#include <memory>

#include "tools/patch/commands.hpp"
#include "tools/patch/sandbox.hpp"

namespace tactus::patch {
namespace {

using testing::HasSubstr;

class Command : public testing::Test {
 protected:
  const Bytes original = build_fixture();
  const Bytes patched = make_fix(original, Versions::kReviewedOnly).bytes;
  const Sandbox box{original};
};

TEST_F(Command, PatchesAndRestoresAndPrintsBothHashes) {
  const auto hash = [&] { return test::run_program({"sha256sum", box.file}).out.substr(0, 64); };
  const std::string before = hash();
  const test::Outcome outcome = box.run();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, HasSubstr("before  " + before + "\n"));
  EXPECT_THAT(outcome.out, HasSubstr("after   " + hash() + "\n"));
  EXPECT_TRUE(box.holds(box.file, patched));
  EXPECT_TRUE(box.holds(box.backup, original));
  EXPECT_EQ(box.snapshot().size(), 2);

  const std::string backup = box.snapshot()["wakeboardd.bak"];
  EXPECT_EQ(box.run({"--restore"}).status, 0);
  EXPECT_TRUE(box.holds(box.file, original));
  EXPECT_EQ(box.run().status, 0);
  EXPECT_TRUE(box.holds(box.file, patched));
  EXPECT_EQ(box.snapshot()["wakeboardd.bak"], backup);
}

TEST_F(Command, DryAndRepeatedRunsWriteNothing) {
  const auto expect_idle = [&](const test::Arguments& flags, const std::string& saying) {
    const test::Outcome outcome = box.run_expecting_no_write(flags);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr(saying));
  };
  expect_idle({"--dry-run"}, describe_hash(sha256(patched)));
  box.run();
  expect_idle({}, "Already patched");
  box.run({"--restore"});
  expect_idle({"--restore"}, "Already the original");
  box.run();
  std::filesystem::remove(box.backup);
  expect_idle({}, "--restore will fail");
}

TEST_F(Command, KeepsModeAndOwner) {
  const bool root = ::geteuid() == 0;
  const uid_t user = root ? 1234 : ::geteuid();
  const gid_t group = root ? 5678 : ::getegid();
  ASSERT_EQ(::chown(box.file.c_str(), user, group), 0);
  ASSERT_EQ(::chmod(box.file.c_str(), 04551), 0);
  for (const test::Arguments& flags : {test::Arguments{}, {"--restore"}}) {
    ASSERT_EQ(box.run(flags).status, 0);
    for (const auto& path : {box.file, box.backup}) {
      struct stat status{};
      ASSERT_EQ(::stat(path.c_str(), &status), 0);
      EXPECT_EQ(std::tuple(status.st_uid, status.st_gid, status.st_mode & 07777),
                std::tuple(user, group, 04551U));
    }
  }
}

TEST_F(Command, PatchesWhatASymbolicLinkLeadsTo) {
  const Sandbox elsewhere({});
  std::filesystem::remove(elsewhere.file);
  std::filesystem::create_symlink(box.file, elsewhere.file);
  EXPECT_EQ(elsewhere.run_expecting_no_write().status, 0);
  EXPECT_TRUE(box.holds(box.file, patched));
  EXPECT_TRUE(box.holds(box.backup, original));
}

TEST_F(Command, NeverReplacesABackup) {
  test::write_file(box.backup, "something else");
  box.expect_refusal("foreign-backup");
  box.expect_refusal("foreign-backup", "", {"--dry-run"});
  std::filesystem::remove(box.backup);
  std::filesystem::create_symlink(box.file, box.backup);
  box.expect_refusal("not-a-file", "wakeboardd.bak");
}

TEST_F(Command, RestoresOnlyFromThisFilesOriginal) {
  box.expect_refusal("missing-backup", "", {"--restore"});
  test::write_file(box.file, text_of(patched));
  box.expect_refusal("missing-backup", "", {"--restore"});
  const Bytes cut_short(original.begin(), original.end() - 1);
  for (const Bytes& wrong : {build_fixture({.optimisation = "-O0"}), patched, cut_short}) {
    test::write_file(box.backup, text_of(wrong));
    box.expect_refusal("foreign-backup", "", {"--restore"});
  }
}

TEST_F(Command, SeveralRunsAtOncePatchItOnce) {
  std::vector<std::unique_ptr<test::Child>> runs(6);
  for (auto& run : runs) {
    run = std::make_unique<test::Child>(test::Arguments{TACTUS_BIN_DIR "/tactus-patch", box.file});
  }
  int patches = 0;
  for (const auto& run : runs) {
    const test::Outcome outcome = run->wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    patches += outcome.out.find("Patched:") != std::string::npos;
  }
  EXPECT_EQ(patches, 1);
  EXPECT_TRUE(box.holds(box.file, patched));
  EXPECT_TRUE(box.holds(box.backup, original));
}

TEST_F(Command, TellsWrongUsageFromFailure) {
  EXPECT_EQ(box.run_expecting_no_write({"--dry-run", "--restore"}).status, 2);
  EXPECT_EQ(test::run_program({TACTUS_BIN_DIR "/tactus-patch"}).status, 2);
  const test::Outcome absent =
      test::run_program({TACTUS_BIN_DIR "/tactus-patch", box.folder / "\x1b[2Jabsent"});
  EXPECT_EQ(absent.status, 1);
  EXPECT_THAT(absent.err, HasSubstr("\\x1b[2Jabsent\": No such file"));
}

TEST(Hashes, TheTwoInTheNoteAreNamed) {
  const auto describe = [](const std::string& hex) {
    Digest hash{};
    for (size_t i = 0; i < hash.size(); ++i) hash[i] = std::stoi(hex.substr(2 * i, 2), nullptr, 16);
    return describe_hash(hash);
  };
  EXPECT_THAT(describe("44e96dbda3c51af29fb1209211778f820b23727e1d362e864cdfc0455df734a5"),
              HasSubstr("the original wakeboardd"));
  EXPECT_THAT(describe("08929ba699ef14db5f4d24b4be381a75f89aeedd737446953843b18aeb900123"),
              HasSubstr("the patched wakeboardd"));
  EXPECT_EQ(describe(std::string(64, '0')), std::string(64, '0'));
}

}  // namespace
}  // namespace tactus::patch
