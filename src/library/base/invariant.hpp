#pragma once

#include <cstdlib>

namespace tactus {

/// Stops a debug or sanitized build if something that must always hold does not. Other builds never
/// stop, whether or not they define NDEBUG, since they run inside other people's games.
constexpr void assert_invariant([[maybe_unused]] bool holds) {
#ifdef TACTUS_CHECK_INVARIANTS
  if (!holds) std::abort();
#endif
}

}  // namespace tactus
