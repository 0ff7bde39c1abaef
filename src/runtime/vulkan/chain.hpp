#pragma once

#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cstddef>

#include "adapters/vulkan/device.hpp"
#include "runtime/vulkan/vendor.hpp"

namespace tactus::runtime {

using adapters::vulkan::find_in_chain;

/// Takes the structures of extensions that we provide out of pNext chains, and puts them back at
/// the end of its scope. Copying a chain instead would need the size of every structure there is.
class Unlinked {
 public:
  Unlinked() = default;
  ~Unlinked() {
    while (count_ > 0) {
      --count_;
      edits_[count_].link->pNext = edits_[count_].next;
    }
  }
  Unlinked(const Unlinked&) = delete;
  Unlinked& operator=(const Unlinked&) = delete;

  /// `head` must be writable, and outlive this. Returns what it removed, or null. If it cannot
  /// make or note the edit it leaves the structure in place, where drivers are bound to skip it.
  template <typename Structure>
  Structure* remove(void* head, VkStructureType type = kTypeOf<Structure>) {
    auto* link = static_cast<VkBaseInStructure*>(head);
    const auto* found = find_in_chain(link->pNext, type);
    if (found != nullptr && count_ < edits_.size()) {
      while (link->pNext != found) link = const_cast<VkBaseInStructure*>(link->pNext);
      if (link == head) link->pNext = found->pNext;
      if (link == head || try_to_relink(link, found->pNext)) edits_[count_++] = {link, found};
    }
    return reinterpret_cast<Structure*>(const_cast<VkBaseInStructure*>(found));
  }

 private:
  struct Edit {
    VkBaseInStructure* link;
    const VkBaseInStructure* next;
  };

  /// A game's chain may be in read-only memory, which the kernel refuses where a store would crash.
  static bool try_to_relink(VkBaseInStructure* link, const VkBaseInStructure* next) {
    const iovec from{static_cast<void*>(&next), sizeof(void*)};
    const iovec to{static_cast<void*>(&link->pNext), sizeof(void*)};
    return process_vm_writev(getpid(), &from, 1, &to, 1, 0) > 0;
  }

  std::array<Edit, 16> edits_;
  std::size_t count_ = 0;
};

}  // namespace tactus::runtime
