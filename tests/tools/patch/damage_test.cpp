// Damaged files in memory. CI runs these under AddressSanitizer too.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <cstring>
#include <random>

#include "tools/patch/fixture.hpp"

namespace tactus::patch {
namespace {

// Holds bytes just before memory that cannot be read, which catches an overrun even inside LLVM
// and Capstone, where no sanitizer looks.
class Cliff {
 public:
  Cliff()
      : memory_(static_cast<uint8_t*>(
            ::mmap(nullptr, 2 * kSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    EXPECT_EQ(::mprotect(memory_, kSize, PROT_READ | PROT_WRITE), 0);
  }
  ~Cliff() { ::munmap(memory_, 2 * kSize); }

  ByteView place(ByteView bytes) {
    uint8_t* begin = memory_ + kSize - bytes.size();
    std::memcpy(begin, bytes.data(), bytes.size());
    return {begin, bytes.size()};
  }

 private:
  static constexpr size_t kSize = 1 << 20;
  uint8_t* memory_;
};

TEST(Damage, EveryTruncationIsRefusedAsOne) {
  const Bytes file = build_fixture();
  Cliff cliff;
  for (size_t size = 0; size < file.size(); ++size) {
    ASSERT_EQ(verdict(cliff.place(ByteView(file).first(size))), "truncated-file") << size;
  }
  EXPECT_EQ(verdict(cliff.place(file)), "accepted");
}

TEST(Damage, ChangedHeadersAndTablesAreRefused) {
  Bytes file = sign(build_fixture());
  const size_t signature = signature_offset(file);
  const size_t commands_end = 32 + file[20] + (file[21] << 8), tables = signature & ~size_t{0x3fff};
  Cliff cliff;
  for (size_t at = 0; at < file.size(); at += 3) {  // Reaches every 32-bit field.
    if (at >= commands_end && at < tables) continue;
    const uint8_t change = at % 2 ? 0xff : 0x04;
    file[at] ^= change;
    const std::string name = verdict(cliff.place(file));
    // No hash covers some of the signature's own fields.
    ASSERT_TRUE(at >= signature || name != "accepted") << at;
    file[at] ^= change;
  }
}

TEST(Damage, RandomInstructionsAreRefused) {
  const Bytes file = build_fixture();
  const size_t site = make_fix(file, Versions::kReviewedOnly).site_offset;
  std::mt19937 random(1);
  for (int i = 0; i < 500; ++i) {
    Bytes damaged = file;
    const size_t at = site - 4 * (random() % 20);
    put_big_endian(damaged, at, random());
    const std::string name = verdict(damaged);
    ASSERT_TRUE(name == "changed-control-flow" || name == "stale-signature") << i << ": " << name;
  }
}

}  // namespace
}  // namespace tactus::patch
