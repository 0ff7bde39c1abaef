// The fix of bytes in memory, against what the compiler makes of source that truncates.
#include <gmock/gmock.h>

#include <cstdlib>

#include "tools/patch/emulator.hpp"
#include "tools/patch/styles.hpp"

namespace tactus::patch {
namespace {

Bytes fixed(ByteView file) {
  return make_fix(file, Versions::kReviewedOnly).bytes;
}

void expect_doubled_rate(ByteView before, ByteView after) {
  EXPECT_NEAR(emulated_fps(before), 30, 0.01);
  EXPECT_NEAR(emulated_fps(after), 60, 0.01);
}

// Returns the fix, having checked it against a build from truncating source.
Fix expect_exact_fix(Recipe recipe) {
  const Bytes original = build_fixture(recipe);
  recipe.truncates = true;
  Fix fix = make_fix(original, Versions::kAny);
  EXPECT_THAT(differences(fix.bytes, build_fixture(recipe)), testing::IsEmpty());
  EXPECT_FALSE(fix.was_fixed_already);

  const std::vector<size_t> changed = differences(original, fix.bytes);
  EXPECT_EQ(changed.at(0), fix.site_offset + 2);
  EXPECT_GT(changed.at(1), signature_offset(original));
  EXPECT_LT(changed.back() - changed[1], sizeof(Digest));
  expect_doubled_rate(original, fix.bytes);
  return fix;
}

class AtEachLevel : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Patch, AtEachLevel, testing::Values("O0", "O1", "O2", "Oz"),
                         [](const auto& level) { return level.param; });

TEST_P(AtEachLevel, EqualsABuildThatTruncates) {
  expect_exact_fix({.optimisation = "-" + GetParam()});
}

TEST_P(AtEachLevel, FixesEachStyleOfSource) {
  for (const auto& [name, dequeue] : kStyles) {
    SCOPED_TRACE(name);
    const Bytes original = build_fixture({.dequeue = dequeue, .optimisation = "-" + GetParam()});
    try {
      const Bytes patched = fixed(original);
      expect_doubled_rate(original, patched);
      const Fix again = make_fix(patched, Versions::kReviewedOnly);
      EXPECT_TRUE(again.was_fixed_already && again.bytes == patched);
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
  }
}

TEST(Fix, FindsTheSiteOnALaterPage) {
  EXPECT_GT(expect_exact_fix({.compiler_flags = {"-DPADDING=40000"}}).site_offset, 40000);
}

TEST(Fix, HashesTheRightPageAtEitherSideOfABoundary) {
  const uint64_t site =
      make_fix(build_fixture({.compiler_flags = {"-DPADDING=8192"}}), Versions::kReviewedOnly)
          .site_offset;
  for (const uint64_t wanted : {32764, 32768}) {
    const std::string padding = "-DPADDING=" + std::to_string(8192 + wanted - site);
    EXPECT_EQ(expect_exact_fix({.compiler_flags = {padding}}).site_offset, wanted);
  }
}

TEST(Fix, AcceptsOtherWaysOfBuilding) {
  const Recipe recipes[] = {
      {.compiler_flags = {"-g", "-fstack-protector-all"}},
      {.compiler_flags = {"-fvisibility=hidden", "-ffixed-x9", "-ffixed-x10", "-ffixed-x20"}},
      {.optimisation = "-O0", .compiler_flags = {"-ftrapv", "-fomit-frame-pointer"}},
      {.linker_flags = {"-adhoc_codesign", "-no_fixup_chains"}},
      {.linker_flags = {"-adhoc_codesign", "-fixup_chains", "-dylib"}},
  };
  for (const Recipe& recipe : recipes) {
    EXPECT_EQ(verdict(build_fixture(recipe)), "accepted") << "recipe " << &recipe - recipes;
  }
}

TEST(Fix, RefreshesEachCodeDirectoryAndKeepsTheOtherBlobs) {
  const Signing signing{.page_bits = {12, 14}, .certificate = "not a real one"};
  Recipe recipe{.compiler_flags = {"-DPADDING=40000"}};
  const Fix fix = make_fix(sign(build_fixture(recipe), signing), Versions::kReviewedOnly);
  recipe.truncates = true;
  EXPECT_THAT(differences(fix.bytes, sign(build_fixture(recipe), signing)), testing::IsEmpty());
  EXPECT_TRUE(fix.has_certificate);
  EXPECT_FALSE(make_fix(sign(fix.bytes), Versions::kReviewedOnly).has_certificate);
}

const test::Arguments kAuthentication{"-fptrauth-returns", "-fptrauth-calls",
                                      "-fptrauth-auth-traps"};

// lld links arm64e code, but with the header and stubs of arm64.
TEST(Arm64e, FollowsAuthenticatedCode) {
  for (const char* level : {"-O0", "-O2"}) {
    const Fix fix = expect_exact_fix(
        {.optimisation = level, .architecture = "arm64e", .compiler_flags = kAuthentication});
    EXPECT_THAT(text_of(fix.bytes), testing::HasSubstr("\xff\x0f\x5f\xd6")) << "no retab";
  }
}

TEST(Arm64e, FixesWhatApplesLinkerWrites) {
  const char* linker = std::getenv("TACTUS_LD64");
  if (!linker) GTEST_SKIP() << "TACTUS_LD64 does not name an ld64, as .ci/steps/patch makes it";
  for (const char* level : {"-O0", "-O2"}) {
    const Fix fix = expect_exact_fix({.optimisation = level,
                                      .architecture = "arm64e",
                                      .system = "ios",  // This ld64 predates visionOS.
                                      .compiler_flags = kAuthentication,
                                      .linker = linker});
    EXPECT_EQ(fix.architecture, "arm64e");
    EXPECT_THAT(text_of(fix.bytes), testing::HasSubstr("__auth_stubs"));
  }
}

}  // namespace
}  // namespace tactus::patch
