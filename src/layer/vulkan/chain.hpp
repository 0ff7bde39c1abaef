#pragma once

#include <array>
#include <cstddef>

#include "feedback/vulkan/device.hpp"
#include "layer/vulkan/vendor.hpp"

namespace tactus::layer {

using feedback::vulkan::find_in_chain;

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

  /// `head` must be writable, and outlive this. Returns what it removed, or null. With no room to
  /// note the edit it leaves the structure in place, where drivers are bound to skip it.
  template <typename Structure>
  Structure* remove(void* head, VkStructureType type = kTypeOf<Structure>) {
    auto* link = static_cast<VkBaseInStructure*>(head);
    const auto* found = find_in_chain(link->pNext, type);
    if (found != nullptr && count_ < edits_.size()) {
      while (link->pNext != found) link = const_cast<VkBaseInStructure*>(link->pNext);
      edits_[count_++] = {link, found};
      link->pNext = found->pNext;
    }
    return reinterpret_cast<Structure*>(const_cast<VkBaseInStructure*>(found));
  }

 private:
  struct Edit {
    VkBaseInStructure* link;
    const VkBaseInStructure* next;
  };

  std::array<Edit, 16> edits_;
  std::size_t count_ = 0;
};

}  // namespace tactus::layer
