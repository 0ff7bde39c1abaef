#pragma once

#include <memory>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace tactus {

/// Call after reserving. Faulting in a long run 4 KB at a time costs as much as filling it.
template <typename T>
void prefer_large_pages([[maybe_unused]] std::vector<T>& items) {
#ifdef __linux__
  constexpr std::size_t kLargePage = 2 << 20;
  void* begin = items.data();
  std::size_t bytes = items.capacity() * sizeof(T);
  if (std::align(kLargePage, kLargePage, begin, bytes)) madvise(begin, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace tactus
