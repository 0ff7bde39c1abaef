#include "runtime/vulkan/chain.hpp"

#include <gtest/gtest.h>
#include <sys/mman.h>

namespace tactus::runtime {
namespace {

TEST(Chain, OurStructureIsTakenOutForACallUnlessTheChainIsReadOnly) {
  constexpr VkStructureType kOurs = VK_STRUCTURE_TYPE_PRESENT_ID_KHR;
  void* page = mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(page, MAP_FAILED);
  const VkBaseInStructure ours{kOurs, nullptr};
  auto* theirs = new (page) VkBaseInStructure{VK_STRUCTURE_TYPE_PRESENT_REGIONS_KHR, &ours};
  VkBaseInStructure head{VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, theirs};

  for (const bool writable : {true, false}) {
    ASSERT_EQ(mprotect(page, 4096, writable ? PROT_READ | PROT_WRITE : PROT_READ), 0);
    {
      Unlinked unlinked;
      EXPECT_EQ(unlinked.remove<void>(&head, kOurs), &ours);
      EXPECT_EQ(theirs->pNext, writable ? nullptr : &ours);
    }
    EXPECT_EQ(theirs->pNext, &ours);
  }
  munmap(page, 4096);
}

}  // namespace
}  // namespace tactus::runtime
