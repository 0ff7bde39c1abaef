// Each file that the tool must not patch: the refusal's name, and that nothing is written.
#include <fmt/format.h>

#include "tools/patch/sandbox.hpp"

namespace tactus::patch {
namespace {

void expect_refused(ByteView file, const std::string& name, const std::string& detail = "") {
  SCOPED_TRACE(name + ": " + detail);
  Sandbox(file).expect_refusal(name, detail);
}

Bytes with_word(Bytes file, size_t offset, uint32_t big_endian_word) {
  put_big_endian(file, offset, big_endian_word);
  return file;
}

Bytes with_flipped_byte(Bytes file, size_t offset) {
  file.at(offset) ^= 0x10;
  return file;
}

TEST(Refuses, WhatIsNotAnArm64Program) {
  const Bytes file = build_fixture();
  expect_refused(bytes_of("#!/bin/sh\necho this is a script, and longer than a header\n"),
                 "not-mach-o");
  expect_refused(with_word(file, 0, 0x7f454c46), "not-mach-o");
  expect_refused(with_word(with_word(file, 0, 0xcafebabe), 4, 2), "unsupported-mach-o", "lipo");
  expect_refused(with_word(file, 0, 0xcefaedfe), "unsupported-mach-o", "32-bit");
  expect_refused(with_word(file, 4, 0x07000001), "unsupported-mach-o", "architecture");
  expect_refused(with_word(file, 12, 0x01000000), "unsupported-mach-o", "not a linked");
  expect_refused(with_word(file, 36, 0x04000000), "malformed-mach-o");
  expect_refused({}, "truncated-file");
  expect_refused(ByteView(file).first(file.size() - 1), "truncated-file");
}

TEST(Refuses, WhatIsNotAFileOfUsualSize) {
  const Sandbox box({});
  std::filesystem::resize_file(box.file, (256 << 20) + 1);
  box.expect_refusal("file-too-large");
  std::filesystem::remove(box.file);
  ASSERT_EQ(::mkfifo(box.file.c_str(), 0600), 0);
  box.expect_refusal("not-a-file");
}

TEST(Refuses, AnotherVersionUnlessTold) {
  expect_refused(build_fixture({.system = "ios"}), "wrong-version", "ios 26.4");
  expect_refused(build_fixture({.version = "26.4.1"}), "wrong-version", "visionOS 26.4.1");
  const Bytes older = build_fixture({.version = "26.3"});
  const Sandbox box(older);
  box.expect_refusal("wrong-version", "visionOS 26.3");
  EXPECT_EQ(box.run({"--any-version"}).status, 0);
  EXPECT_TRUE(box.holds(box.file, build_fixture({.truncates = true, .version = "26.3"})));
  EXPECT_EQ(box.run({"--restore"}).status, 0);
  EXPECT_TRUE(box.holds(box.file, older));
}

TEST(Refuses, MissingDuplicateOrPartedSymbols) {
  for (const std::string name : {"rt_v201_display_vsync_dequeue", "rt_v201_display_status"}) {
    expect_refused(build_fixture({.compiler_flags = {"-D" + name + "=renamed"}}), "missing-symbol",
                   name);
    const std::string twin = "__attribute__((used)) static void " + name + "(void) {}";
    expect_refused(build_fixture({.second_source = twin}), "duplicate-symbol", name);
  }
  expect_refused(build_fixture({.compiler_flags = {"-DINTERLOPER"}}), "symbols-not-adjacent");
}

struct Edit {
  const char* from;
  const char* to;
  const char* detail;
};

const Edit kChangedFlows[] = {
    {"late > 0", "1", "no branch skips"},
    {"late > 0", "late < 0", "no branch skips"},
    {"late > 0", "late >= 0", "no branch skips"},
    {"late > 0", "late > 1000", "no branch skips"},
    {"late > 0", "(u64)late > 0", "no branch skips"},
    {"late > 0", "(i64)d->count > 0", "no branch skips"},
    {"late > 0", "late > 0 || d->verbose", "without a positive lateness"},
    {"(double)late /", "(double)d->count /", "no branch skips"},
    {"(double)late /", "(double)late *", "not a converted lateness divided"},
    {"/ (double)d->period)", "/ (double)d->period + 0.5)", "not a converted lateness divided"},
    {"ROUND", "__builtin_floor", "no fcvtps"},
    {"(i64)ROUND", "(u64)ROUND", "no fcvtps"},
    {"/ (double)d->period", "/ (double)d->sequence", "does not advance the tick"},
    {"d->tick += n * d->period;", "", "does not advance the tick"},
    {"d->tick += n * d->period;", "d->tick += n;", "does not advance the tick"},
    {"d->tick += n * d->period;", "d->tick -= n * d->period;", "does not advance the tick"},
    {"d->tick += n *", "d->tick += (n + 1) *", "does not advance the tick"},
    {"d->tick += n *", "if (n < 1) n = 1; d->tick += n *", "does not advance the tick"},
    {"time() - d->tick", "time() + d->tick", "does not advance the tick"},
    {"mach_wait_until(d->tick)", "mach_wait_until(d->period)", "not for the advanced tick"},
    {"mach_wait_until(d->tick)", "usleep(d->tick)", "no call to _mach_wait_until"},
    {"d->sequence += n;", "d->sequence += n; return d->tick;", "no call to _mach_wait_until"},
    {"if (late > 0)", "if (late <= 0) return 0;", "does not skip to"},
    {"if (late > 0)", "while ((late = mach_absolute_time() - d->tick) > 0)", "in a loop"},
    {"d->count++;", "__asm__ volatile(\".long 0xffffffff\");", "is unknown"},
};

TEST(Refuses, ChangedControlFlow) {
  for (const Edit& edit : kChangedFlows) {
    for (const char* level : {"-O0", "-O2"}) {
      SCOPED_TRACE(std::string(edit.to) + " at " + level);
      const Recipe recipe{.dequeue = replaced(kPlainDequeue, edit.from, edit.to),
                          .optimisation = level};
      expect_refused(build_fixture(recipe), "changed-control-flow", edit.detail);
    }
  }
}

TEST(Refuses, ABranchToAnywhereButTheWait) {
  const Bytes file = build_fixture();
  size_t branch = make_fix(file, Versions::kReviewedOnly).site_offset;
  while (file.at(branch + 3) != 0x54) branch -= 4;
  const int distance = file[branch] >> 5 | file[branch + 1] << 3;  // In instructions.
  for (int wrong = 1; wrong <= distance + 2; ++wrong) {
    Bytes edited = file;
    edited[branch] = (file[branch] & 31) | wrong << 5;
    edited[branch + 1] = wrong >> 3;
    EXPECT_EQ(verdict(sign(edited)), wrong == distance ? "accepted" : "changed-control-flow")
        << wrong << " of " << distance;
  }
}

TEST(Refuses, AWaitThatIsNotImported) {
  expect_refused(build_fixture({.second_source = "int mach_wait_until(long t) { return 0; }"}),
                 "changed-control-flow", "does not import");
}

TEST(Refuses, TwoSites) {
  const std::string once = replaced(kPlainDequeue, "return d->tick;", "");
  for (const std::string& second : {once, replaced(once, "ROUND", "")}) {
    expect_refused(build_fixture({.dequeue = fmt::format("{{{}}} {} return 0;", once, second)}),
                   "duplicate-site");
  }
}

TEST(Refuses, AFunctionBeyondItsLimits) {
  std::string tangle;
  for (int i = 0; i < 40; ++i) tangle += "if (usleep(1)) usleep(2);";
  expect_refused(build_fixture({.dequeue = tangle + std::string(kPlainDequeue)}),
                 "changed-control-flow", "too many paths");
  const std::string filler = "__asm__ volatile(\".space 16384\");";
  expect_refused(build_fixture({.dequeue = filler + std::string(kPlainDequeue)}),
                 "changed-control-flow", "the limit is");
}

TEST(Refuses, AStaleSignature) {
  const Bytes file = sign(build_fixture(), {.page_bits = {12, 14}});
  const Fix fix = make_fix(file, Versions::kReviewedOnly);
  const std::string page = fmt::format("page {} ", fix.site_offset / 4096);
  expect_refused(with_flipped_byte(file, fix.site_offset + 2), "stale-signature", page);
  expect_refused(with_flipped_byte(fix.bytes, fix.site_offset + 2), "stale-signature", page);
  expect_refused(with_flipped_byte(file, 9000), "stale-signature", "page 2");
  const size_t entitlements = blob_offset(file, 2);
  expect_refused(with_flipped_byte(file, entitlements + 10), "stale-signature", "blob 5");
  // The last hash of the second CodeDirectory.
  expect_refused(with_flipped_byte(file, entitlements - 1), "stale-signature", "page");
}

TEST(Refuses, AMissingOrMalformedSignature) {
  expect_refused(build_fixture({.linker_flags = {"-no_adhoc_codesign"}}), "missing-signature");
  const Bytes file = sign(build_fixture());
  const size_t all = signature_offset(file), directory = blob_offset(file, 0);
  const std::tuple<size_t, uint32_t, const char*> faults[] = {
      {all, 0, "magic"},
      {all + 4, 0xffffffff, "out of bounds"},
      {all + 8, 0xffffffff, "blobs"},
      {all + 8, 0, "no CodeDirectory"},
      {all + 20, 0, "share"},
      {all + 24, directory - all, "share"},
      {directory, 0, "magic"},
      {directory + 4, 4, "shorter"},
      {directory + 16, 8, "misplaced"},
      {directory + 16, 0xfffffff0, "out of bounds"},
      {directory + 24, 0x08000000, "misplaced"},
      {directory + 28, 1, "does not cover"},
      {directory + 32, 256, "does not cover"},
      {directory + 36, 0x1402000c, "misplaced"},
  };
  for (const auto& [offset, word, detail] : faults) {
    expect_refused(with_word(file, offset, word), "malformed-signature", detail);
  }
}

TEST(Refuses, AnUnsupportedSignature) {
  const Bytes file = sign(build_fixture(), {.page_bits = {12, 12}});
  const std::tuple<size_t, uint32_t, const char*> features[] = {
      {8, 0x30000, "version"}, {36, 0x1401000c, "not SHA-256"}, {36, 0x20020000, "pages"},
      {44, 96, "scattered"},   {92, 96, "encryption"},
  };
  for (const size_t directory : {blob_offset(file, 0), blob_offset(file, 1)}) {
    for (const auto& [field, word, detail] : features) {
      expect_refused(with_word(file, directory + field, word), "unsupported-signature", detail);
    }
  }
  expect_refused(with_word(file, signature_offset(file) + 20, 0x2000), "unsupported-signature",
                 "slot");
}

}  // namespace
}  // namespace tactus::patch
